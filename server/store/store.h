/* The store: memory, SQLite or PostgreSQL behind one queue of jobs. */
#ifndef ONCEMORE_STORE_STORE_H
#define ONCEMORE_STORE_STORE_H

#include <uv.h>

#include "server/store/job.h"

typedef struct store store;

typedef struct store_options {
    const char *location;                   /* "none", a file's path or a postgresql:// URL */
    const char *advertise;                  /* where clients reach this node */
    int64_t keep_rooms_ms, keep_replays_ms; /* of the time that a server has run on the store */
    bool expires_winners;                   /* `keep_rooms_ms` also covers parties that have won */
    int64_t max_bytes; /* past it unplayed rooms and old replays go; 0 for no limit */
    int64_t lease_ms;  /* how long a dead node keeps its rooms; 0 for the default */
    /* On the loop's thread: this node's leases ran out, so every room that it held is lost. */
    void (*leases_lost)(void *context);
    void *context;
} store_options;

/* NULL, with a one-line reason in `problem`, if the store cannot be used. */
store *store_open(uv_loop_t *loop, const store_options *options, buffer *problem);

/* What to call a location in a message: a URL may hold a password, so it is never shown. */
const char *store_describe(const char *location);

/* True where several nodes may share the store. */
bool store_is_shared(const char *location);

void store_submit(store *store, store_job *job);

/* False while the last write or probe failed; it recovers by itself. */
bool store_is_healthy(const store *store);

/* True while new rooms are refused for lack of space. The rooms that exist play on. */
bool store_is_full(const store *store);

/* Why it is failing or full, in a line that holds no secret; "" while it is neither. */
const char *store_problem(const store *store);

/* True for a moment after the process was frozen for longer than a lease lasts: until the store
 * has renewed the leases, reported them lost, or failed. */
bool store_doubts_leases(const store *store);

/* Finishes the jobs submitted, and those that their `done` submits, gives up every lease, frees the
 * store and then calls `closed`. */
void store_close(store *store, void (*closed)(void *context), void *context);

#endif
