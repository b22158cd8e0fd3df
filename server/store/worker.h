/* The thread on which a back end waits for its disk or its network. */
#ifndef ONCEMORE_STORE_WORKER_H
#define ONCEMORE_STORE_WORKER_H

#include "server/store/backend.h"
#include "server/store/queue.h"

typedef struct worker worker;

typedef struct worker_news {
    /* The loss of the leases has its place among the answers, as a job of the worker's own. */
    job_queue answered;
    int64_t leased_until_ms;
    bool healthy, full, stopped;
    char problem[BACKEND_PROBLEM_SIZE]; /* counts while it is not healthy */
} worker_news;

/* Takes the back end over, and signals `wake` whenever there is news. NULL if no thread starts. */
worker *worker_start(backend *back, uv_async_t *wake, const store_options *options);

void worker_hand_over(worker *self, job_queue jobs);
worker_news worker_collect(worker *self);

/* Closes the back end after the jobs handed over. Free the worker once the news says `stopped`. */
void worker_stop(worker *self);
void worker_free(worker *self);

/* Whether an answered job is the worker's own, which nobody submitted. */
bool worker_owns(const worker *self, const store_job *job);

#endif
