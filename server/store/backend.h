/* What memory, SQLite and PostgreSQL each give to the queue. One thread at a time calls it. */
#ifndef ONCEMORE_STORE_BACKEND_H
#define ONCEMORE_STORE_BACKEND_H

#include "server/store/store.h"

enum {
    BACKEND_PROBLEM_SIZE = 200,
    /* So many of the latest unplayed rooms outlast the replays: their hosts may only be reloading
     * the page, and a store that is kept at its cap by replays is always short of space. */
    SPARED_UNPLAYED_ROOMS = 100,
};

/* What was removed since the last line in the log. */
typedef struct sweep_counts {
    int64_t expired_rooms, expired_replays, expired_records, dropped_rooms, dropped_replays;
} sweep_counts;

typedef struct backend backend;
struct backend {
    /* Answers some of the jobs, from the first on, and returns the first that is left. */
    store_job *(*run)(backend *self, store_job *jobs);
    /* Upkeep, due at `maintain_at_ms`. NULL where nothing ever waits, so that no thread is needed.
     */
    void (*maintain)(backend *self);
    void (*close)(backend *self);

    /* On the steady clock. The second is 0 where no other node can take a room. */
    int64_t maintain_at_ms, leased_until_ms;
    bool healthy;
    bool full; /* past its cap with nothing left to drop */
    sweep_counts swept;
    int64_t log_sweep_at_ms;
    char problem[BACKEND_PROBLEM_SIZE];
    bool leases_lost; /* raised by the back end, lowered by whoever passes the news on */
};

backend *memory_open(const store_options *options);
backend *sqlite_open(const store_options *options, buffer *problem);
backend *postgres_open(const store_options *options, buffer *problem);
/* A second session, for the work that must not hold up a commit: lists, and the cap on size. */
backend *postgres_open_lister(const store_options *options);

/* Each logs only a change of health. */
void backend_fail(backend *self, const char *reason);
void backend_recover(backend *self);
void backend_set_full(backend *self, bool full);

/* Logs what `swept` holds, unless that was done a moment ago. Closing logs it in any case. */
void backend_log_sweep(backend *self);
void backend_close(backend *self);

bool job_writes_room(const store_job *job);
bool job_writes_record(const store_job *job);
int job_page_size(const store_job *job);

/* Adds entry `index` to a list of records. One entry more than fits shows that there are more. */
void job_list_record(store_job *job, int index, int64_t number, span key, span bytes);
void job_list_room(store_job *job, int index, span code, span snapshot);

/* Whether a write may replace the stored version, which is 0 if there is no record. */
bool record_expects(const store_record *record, int64_t stored_version);
int64_t record_expiry_ms(const store_record *record, int64_t now_ms);

int64_t backend_steady_ms(void);

/* Rooms expire if their store_progress is this number or a higher one. */
store_progress backend_expiring_progress(const store_options *options);

/* How long to wait after a sweep that left nothing to remove. */
int64_t backend_sweep_interval_ms(const store_options *options);

#endif
