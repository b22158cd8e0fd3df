/* What memory, SQLite and PostgreSQL each give to the queue. One thread at a time calls it. */
#ifndef ONCEMORE_STORE_BACKEND_H
#define ONCEMORE_STORE_BACKEND_H

#include "server/store/store.h"

typedef struct backend backend;
struct backend {
    /* Answers some of the jobs, from the first on, and returns the first that is left. */
    store_job *(*run)(backend *self, store_job *jobs);
    /* Upkeep, due at `tend_at_ms`. NULL where nothing ever waits, so that no thread is needed. */
    void (*tend)(backend *self);
    void (*close)(backend *self);

    /* On the steady clock. The second is 0 where no other node can take a room. */
    int64_t tend_at_ms, leased_until_ms;
    bool healthy;
    bool leases_lost; /* raised by the back end, lowered by whoever passes the news on */
};

backend *memory_open(const store_options *options);
backend *sqlite_open(const store_options *options, buffer *problem);
backend *postgres_open(const store_options *options, buffer *problem);

/* Each logs only a change of health. */
void backend_fail(backend *self, const char *reason);
void backend_recover(backend *self);

int64_t backend_steady_ms(void);
int64_t backend_calendar_ms(void);

/* How long to wait after a sweep that left nothing to remove. */
int64_t backend_sweep_interval_ms(const store_options *options);

#endif
