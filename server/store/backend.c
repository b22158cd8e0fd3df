#include "server/store/backend.h"

#include <stdio.h>
#include <time.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "server/log/log.h"

enum { SWEEP_SOONEST_MS = 1000, SWEEP_LATEST_MS = 60000, SWEEP_LOG_PAUSE_MS = 10000 };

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

void backend_set_full(backend *self, bool full)
{
    if (full && !self->full)
        LOG(LOG_ERROR, "store_full", "reason", "nothing is left to drop, so no room can be made");
    else if (self->full && !full)
        log_write(LOG_INFO, "store_has_space", NULL, 0);
    self->full = full;
}

static void log_sweep(backend *self)
{
    const sweep_counts *swept = &self->swept;
    const struct {
        const char *name;
        int64_t count;
    } all[] = {{"expired_rooms", swept->expired_rooms},
               {"expired_replays", swept->expired_replays},
               {"expired_records", swept->expired_records},
               {"dropped_rooms", swept->dropped_rooms},
               {"dropped_replays", swept->dropped_replays}};
    char numbers[COUNT_OF(all)][INT_TEXT_BYTES];
    const char *fields[2 * COUNT_OF(all)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (!all[i].count)
            continue;
        *format_int(numbers[i], all[i].count) = '\0';
        fields[count++] = all[i].name;
        fields[count++] = numbers[i];
    }
    if (!count)
        return;
    log_write(LOG_INFO, "store_swept", fields, count);
    self->swept = (sweep_counts){0};
    self->log_sweep_at_ms = backend_steady_ms() + SWEEP_LOG_PAUSE_MS;
}

void backend_log_sweep(backend *self)
{
    if (backend_steady_ms() >= self->log_sweep_at_ms)
        log_sweep(self);
}

void backend_close(backend *self)
{
    log_sweep(self);
    self->close(self);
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

void job_list_record(store_job *job, int index, int64_t number, span key, span bytes)
{
    job->has_more = index >= job_page_size(job);
    if (job->has_more)
        return;
    job->bookmark = number;
    binary_put_span(&job->found, key);
    binary_put_span(&job->found, bytes);
}

void job_list_room(store_job *job, int index, span code, span snapshot)
{
    job_list_record(job, index, 0, code, snapshot);
    if (!job->has_more)
        snprintf(job->code, sizeof job->code, "%.*s", (int)code.length, code.data);
}

bool record_expects(const store_record *record, int64_t stored_version)
{
    return record->expected_version == STORE_ANY_VERSION ||
           record->expected_version == stored_version;
}

int64_t record_expiry_ms(const store_record *record, int64_t now_ms)
{
    return record->keep_ms && !record->stays_with_room ? now_ms + record->keep_ms : INT64_MAX;
}

int64_t backend_steady_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

store_progress backend_expiring_progress(const store_options *options)
{
    return options->expires_winners ? STORE_HAS_WON : STORE_HAS_PLAYED;
}

int64_t backend_sweep_interval_ms(const store_options *options)
{
    int64_t shortest = options->keep_rooms_ms < options->keep_replays_ms ? options->keep_rooms_ms
                                                                         : options->keep_replays_ms;
    if (shortest < SWEEP_SOONEST_MS)
        return SWEEP_SOONEST_MS;
    return shortest < SWEEP_LATEST_MS ? shortest : SWEEP_LATEST_MS;
}
