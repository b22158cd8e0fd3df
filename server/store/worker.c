#include "server/store/worker.h"

#include <stdlib.h>

#include "common/text/alloc.h"

/* A commit costs as much CPU as several moves do. So on the heels of a batch that shows load, the
 * next one gathers jobs for as long as they keep coming, within bounds. A quiet store never waits.
 */
enum { BUSY_BATCH_JOBS = 4, BUSY_FOR_MS = 4, LINGER_STEP_MS = 2, MAX_LINGER_STEPS = 4 };
enum { BUSY_STREAK_JOBS = 16, AMPLE_BATCH_JOBS = 256, NS_PER_MS = 1000000 };

struct worker {
    backend *back;
    uv_thread_t thread;
    uv_async_t *wake;
    void (*leases_lost)(void *context);
    void *context;
    size_t streak_jobs;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t has_work;
    job_queue waiting;
    worker_news news;
    bool stopping;
};

static void announce_lost_leases(store_job *notice)
{
    worker *self = notice->owner;
    free(notice);
    if (self->leases_lost)
        self->leases_lost(self->context);
}

static void publish(worker *self, job_queue answered)
{
    if (self->back->leases_lost) {
        store_job *notice = alloc_zeroed(1, sizeof *notice);
        notice->done = announce_lost_leases;
        notice->owner = self;
        queue_add(&answered, notice);
        self->back->leases_lost = false;
    }
    uv_mutex_lock(&self->lock);
    bool is_news = answered.first || self->news.healthy != self->back->healthy ||
                   self->news.full != self->back->full ||
                   self->news.leased_until_ms != self->back->leased_until_ms;
    queue_join(&self->news.answered, answered);
    self->news.healthy = self->back->healthy;
    self->news.full = self->back->full;
    if (!self->back->healthy)
        memcpy(self->news.problem, self->back->problem, sizeof self->news.problem);
    self->news.leased_until_ms = self->back->leased_until_ms;
    uv_mutex_unlock(&self->lock);
    if (is_news)
        uv_async_send(self->wake);
}

static void maintain_if_due(worker *self)
{
    if (backend_steady_ms() < self->back->maintain_at_ms)
        return;
    self->back->maintain(self->back);
    backend_log_sweep(self->back);
    publish(self, (job_queue){0});
}

static void run_batch(worker *self, store_job *jobs)
{
    while (jobs) {
        store_job *left = self->back->run(self->back, jobs);
        job_queue answered = {0};
        while (jobs != left) {
            store_job *job = jobs;
            jobs = job->next;
            queue_add(&answered, job);
        }
        publish(self, answered);
        /* Also within a long queue, but never while a back end is in the middle of a batch. */
        if (jobs && answered.first)
            maintain_if_due(self);
    }
}

/* Waits for jobs or for the time of upkeep. False once the worker is to stop. */
static bool wait_for_work(worker *self, job_queue *jobs)
{
    uv_mutex_lock(&self->lock);
    int64_t wait_ms = self->back->maintain_at_ms - backend_steady_ms();
    if (!self->waiting.first && !self->stopping && wait_ms > 0)
        (void)uv_cond_timedwait(&self->has_work, &self->lock, (uint64_t)wait_ms * NS_PER_MS);
    *jobs = queue_take(&self->waiting);
    bool goes_on = jobs->first || !self->stopping;
    uv_mutex_unlock(&self->lock);
    return goes_on;
}

static void linger(worker *self, job_queue *jobs)
{
    for (int step = 0; step < MAX_LINGER_STEPS && jobs->count < AMPLE_BATCH_JOBS; step++) {
        uv_sleep(LINGER_STEP_MS);
        uv_mutex_lock(&self->lock);
        job_queue more = queue_take(&self->waiting);
        uv_mutex_unlock(&self->lock);
        if (!more.first)
            return;
        queue_join(jobs, more);
    }
}

/* A fast disk keeps batches small under any load; there it shows as a queue that never empties. */
static bool shows_load(worker *self, size_t batch_jobs)
{
    uv_mutex_lock(&self->lock);
    self->streak_jobs = self->waiting.first ? self->streak_jobs + batch_jobs : 0;
    uv_mutex_unlock(&self->lock);
    if (batch_jobs < BUSY_BATCH_JOBS && self->streak_jobs < BUSY_STREAK_JOBS)
        return false;
    self->streak_jobs = 0;
    return true;
}

static void work(void *argument)
{
    worker *self = argument;
    maintain_if_due(self);
    int64_t busy_until_ms = 0;
    for (job_queue jobs; wait_for_work(self, &jobs);) {
        if (jobs.first && backend_steady_ms() < busy_until_ms)
            linger(self, &jobs);
        run_batch(self, jobs.first);
        if (shows_load(self, jobs.count))
            busy_until_ms = backend_steady_ms() + BUSY_FOR_MS;
        maintain_if_due(self);
    }
    backend_close(self->back);
    uv_mutex_lock(&self->lock);
    self->news.stopped = true;
    uv_mutex_unlock(&self->lock);
    uv_async_send(self->wake);
}

worker *worker_start(backend *back, uv_async_t *wake, const store_options *options)
{
    worker *self = alloc_zeroed(1, sizeof *self);
    *self = (worker){.back = back,
                     .wake = wake,
                     .leases_lost = options->leases_lost,
                     .context = options->context,
                     .news.healthy = back->healthy};
    if (uv_mutex_init(&self->lock) == 0 && uv_cond_init(&self->has_work) == 0 &&
        uv_thread_create(&self->thread, work, self) == 0)
        return self;
    backend_close(back);
    free(self);
    return NULL;
}

void worker_hand_over(worker *self, job_queue jobs)
{
    uv_mutex_lock(&self->lock);
    queue_join(&self->waiting, jobs);
    uv_mutex_unlock(&self->lock);
    uv_cond_signal(&self->has_work);
}

worker_news worker_collect(worker *self)
{
    uv_mutex_lock(&self->lock);
    worker_news news = self->news;
    self->news.answered = (job_queue){0};
    uv_mutex_unlock(&self->lock);
    return news;
}

void worker_stop(worker *self)
{
    uv_mutex_lock(&self->lock);
    self->stopping = true;
    uv_mutex_unlock(&self->lock);
    uv_cond_signal(&self->has_work);
}

void worker_free(worker *self)
{
    uv_thread_join(&self->thread);
    uv_cond_destroy(&self->has_work);
    uv_mutex_destroy(&self->lock);
    free(self);
}

bool worker_owns(const worker *self, const store_job *job)
{
    return job->owner == self;
}
