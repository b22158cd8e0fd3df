/* The store as the loop sees it: jobs gather during an iteration and move on together at its end.
 */
#include "server/store/store.h"

#include <assert.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/prefetch.h"
#include "server/store/worker.h"

struct store {
    backend *direct; /* memory answers on the loop's thread; the others have a worker */
    worker *worker;
    worker *lister; /* where lists would hold up commits; else NULL */
    uv_check_t flush;
    uv_idle_t hurry; /* keeps the loop from sleeping while jobs wait for `flush` */
    uv_async_t wake;
    int open_handles;

    job_queue gathered;
    size_t unanswered;
    int64_t leased_until_ms;
    bool healthy, full;
    char problem[BACKEND_PROBLEM_SIZE];

    enum { OPEN, DRAINING, STOPPING } phase;
    void (*closed)(void *context);
    void *closed_context;
};

static void answer(store *self, store_job *jobs)
{
    while (jobs) {
        store_job *job = jobs;
        jobs = job->next;
        prefetch(jobs, sizeof *jobs);
        if (!self->worker || !worker_owns(self->worker, job))
            self->unanswered--;
        job->done(job);
    }
}

static void on_handle_closed(uv_handle_t *handle)
{
    store *self = handle->data;
    if (--self->open_handles)
        return;
    /* What came too late for the back end still gets its answer, which is STORE_FAILED. */
    while (self->gathered.first)
        answer(self, queue_take(&self->gathered).first);
    void (*closed)(void *context) = self->closed;
    void *context = self->closed_context;
    free(self);
    if (closed)
        closed(context);
}

static void close_handles(store *self)
{
    uv_handle_t *handles[] = {(uv_handle_t *)&self->flush, (uv_handle_t *)&self->hurry,
                              (uv_handle_t *)&self->wake};
    self->open_handles = COUNT_OF(handles);
    for (size_t i = 0; i < COUNT_OF(handles); i++)
        uv_close(handles[i], on_handle_closed);
}

static void stop_if_drained(store *self)
{
    if (self->phase != DRAINING || self->unanswered)
        return;
    self->phase = STOPPING;
    if (self->lister)
        worker_stop(self->lister);
    if (self->worker) {
        worker_stop(self->worker);
    } else {
        backend_close(self->direct);
        close_handles(self);
    }
}

static void on_flush(uv_check_t *handle)
{
    store *self = handle->data;
    uv_check_stop(&self->flush);
    uv_idle_stop(&self->hurry);
    job_queue lists = {0}, others = {0}, refused = {0};
    for (store_job *job = queue_take(&self->gathered).first, *next; job; job = next) {
        next = job->next;
        bool is_list = job->kind == STORE_LIST || job->kind == STORE_LIST_RECORDS ||
                       job->kind == STORE_LIST_ROOMS;
        if (job->kind == STORE_CREATE && self->full) {
            job->status = STORE_FULL;
            queue_add(&refused, job);
        } else {
            queue_add(is_list && self->lister ? &lists : &others, job);
        }
    }
    if (lists.first)
        worker_hand_over(self->lister, lists);
    if (self->direct) {
        for (store_job *left = others.first; left;)
            left = self->direct->run(self->direct, left);
        self->full = self->direct->full;
        answer(self, others.first);
    } else if (others.first) {
        worker_hand_over(self->worker, others);
    }
    answer(self, refused.first);
    stop_if_drained(self);
}

static void on_hurry(uv_idle_t *handle)
{
    (void)handle;
}

static void on_wake(uv_async_t *handle)
{
    store *self = handle->data;
    worker_news news = worker_collect(self->worker);
    worker_news lists =
        self->lister ? worker_collect(self->lister) : (worker_news){.stopped = true};
    self->healthy = news.healthy;
    self->full = news.full || lists.full;
    memcpy(self->problem, news.problem, sizeof self->problem);
    answer(self, news.answered.first);
    /* Only now, since one of the answers may be that the leases before this one were lost. */
    self->leased_until_ms = news.leased_until_ms;
    answer(self, lists.answered.first);
    stop_if_drained(self);
    if (!news.stopped || !lists.stopped)
        return;
    worker_free(self->worker);
    if (self->lister)
        worker_free(self->lister);
    self->worker = self->lister = NULL;
    close_handles(self);
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_postgres(const char *location)
{
    return starts_with(location, "postgresql://") || starts_with(location, "postgres://");
}

bool store_is_shared(const char *location)
{
    return is_postgres(location);
}

/* Such as postgres:/me:secret@host, me:secret@host or "host=h password=secret". */
static bool is_mistaken_url(const char *location)
{
    if (strstr(location, "://") || (strcasestr(location, "password") && strchr(location, '=')))
        return true;
    const char *colon = strchr(location, ':');
    bool is_surely_a_path = *location == '/' || *location == '.';
    return colon && !is_surely_a_path &&
           (strchr(colon, '@') || strncasecmp(location, "postg", strlen("postg")) == 0);
}

const char *store_describe(const char *location)
{
    if (strcmp(location, "none") == 0)
        return "memory";
    if (is_postgres(location))
        return "PostgreSQL";
    return is_mistaken_url(location) ? "an unknown URL" : location;
}

static backend *open_backend(const store_options *options, buffer *problem)
{
    if (strcmp(options->location, "none") == 0)
        return memory_open(options);
    if (is_postgres(options->location))
        return postgres_open(options, problem);
    if (*options->location && !is_mistaken_url(options->location))
        return sqlite_open(options, problem);
    buffer_add_text(problem, "the store must be a file's path, a postgresql:// URL or none; put ./ "
                             "before a file's name that looks like a URL");
    return NULL;
}

store *store_open(uv_loop_t *loop, const store_options *options, buffer *problem)
{
    backend *back = open_backend(options, problem);
    if (!back)
        return NULL;
    store *self = alloc_zeroed(1, sizeof *self);
    self->healthy = back->healthy;
    uv_check_init(loop, &self->flush);
    uv_idle_init(loop, &self->hurry);
    uv_async_init(loop, &self->wake, on_wake);
    self->flush.data = self->hurry.data = self->wake.data = self;
    if (back->maintain)
        self->worker = worker_start(back, &self->wake, options);
    else
        self->direct = back;
    if (self->worker && is_postgres(options->location)) {
        self->lister = worker_start(postgres_open_lister(options), &self->wake, options);
        assert(self->lister); /* like running out of memory: the first thread is already at work */
    }
    if (self->worker || self->direct)
        return self;
    buffer_add_text(problem, "cannot start the store's thread");
    close_handles(self);
    return NULL;
}

void store_submit(store *self, store_job *job)
{
    job->status = STORE_FAILED;
    job->found.length = 0;
    job->has_more = false;
    if (!self->gathered.first && self->phase != STOPPING) {
        uv_check_start(&self->flush, on_flush);
        uv_idle_start(&self->hurry, on_hurry);
    }
    queue_add(&self->gathered, job);
    self->unanswered++;
}

bool store_is_healthy(const store *self)
{
    return self->healthy;
}

bool store_is_full(const store *self)
{
    return self->full;
}

const char *store_problem(const store *self)
{
    if (!self->healthy)
        return self->problem;
    return self->full ? "the store is full, so no new room can be made; raise --max-store-mb, or "
                        "delete rooms and results"
                      : "";
}

bool store_doubts_leases(const store *self)
{
    return self->healthy && self->leased_until_ms && backend_steady_ms() >= self->leased_until_ms;
}

void store_close(store *self, void (*closed)(void *context), void *context)
{
    self->phase = DRAINING;
    self->closed = closed;
    self->closed_context = context;
    stop_if_drained(self);
}
