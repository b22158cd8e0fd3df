/* Jobs in order, linked through their `next`. A zeroed queue is an empty one. */
#ifndef ONCEMORE_STORE_QUEUE_H
#define ONCEMORE_STORE_QUEUE_H

#include "server/store/job.h"

typedef struct job_queue {
    store_job *first, *last;
    size_t count;
} job_queue;

static inline job_queue queue_take(job_queue *queue)
{
    job_queue taken = *queue;
    *queue = (job_queue){0};
    return taken;
}

static inline void queue_join(job_queue *queue, job_queue more)
{
    if (!more.first)
        return;
    *(queue->last ? &queue->last->next : &queue->first) = more.first;
    queue->last = more.last;
    queue->count += more.count;
}

static inline void queue_add(job_queue *queue, store_job *job)
{
    job->next = NULL;
    queue_join(queue, (job_queue){job, job, 1});
}

#endif
