#include "server/store/backend.h"

#include <stdio.h>
#include <time.h>

#include "server/log/log.h"

enum { SWEEP_SOONEST_MS = 1000, SWEEP_LATEST_MS = 60000 };

void backend_fail(backend *self, const char *reason)
{
    if (self->healthy)
        LOG(LOG_ERROR, "store_failed", "reason", reason);
    self->healthy = false;
    snprintf(self->problem, sizeof self->problem, "%s", reason);
}

void backend_recover(backend *self)
{
    if (!self->healthy)
        log_write(LOG_INFO, "store_recovered", NULL, 0);
    self->healthy = true;
}

bool job_writes_room(const store_job *job)
{
    return job->kind == STORE_CREATE || job->kind == STORE_SAVE || job->kind == STORE_DELETE;
}

bool job_writes_record(const store_job *job)
{
    return job->kind == STORE_WRITE_RECORD || (job->record.kind[0] && job_writes_room(job));
}

int job_page_size(const store_job *job)
{
    return job->page_size && job->page_size < STORE_MAX_LISTED ? job->page_size : STORE_MAX_LISTED;
}

bool record_expects(const store_record *record, int64_t stored_version)
{
    return record->expected_version == STORE_ANY_VERSION ||
           record->expected_version == stored_version;
}

static int64_t read_clock_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t backend_steady_ms(void)
{
    return read_clock_ms(CLOCK_MONOTONIC);
}

int64_t backend_calendar_ms(void)
{
    /* The coarse clock never needs a system call. */
    return read_clock_ms(CLOCK_REALTIME_COARSE);
}

int64_t backend_sweep_interval_ms(const store_options *options)
{
    int64_t shortest = options->keep_rooms_ms < options->keep_replays_ms ? options->keep_rooms_ms
                                                                         : options->keep_replays_ms;
    if (shortest < SWEEP_SOONEST_MS)
        return SWEEP_SOONEST_MS;
    return shortest < SWEEP_LATEST_MS ? shortest : SWEEP_LATEST_MS;
}
