/* What memory, SQLite and PostgreSQL each give to the queue. One thread at a time calls it. */
#ifndef ONCEMORE_STORE_BACKEND_H
#define ONCEMORE_STORE_BACKEND_H

#include "server/store/store.h"

enum { BACKEND_PROBLEM_SIZE = 200 };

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

bool job_writes_room(const store_job *job);
bool job_writes_record(const store_job *job);
int job_page_size(const store_job *job);

/* Whether a write may replace the stored version, which is 0 if there is no record. */
bool record_expects(const store_record *record, int64_t stored_version);

int64_t backend_steady_ms(void);
int64_t backend_calendar_ms(void);

/* How long to wait after a sweep that left nothing to remove. */
int64_t backend_sweep_interval_ms(const store_options *options);

#endif
