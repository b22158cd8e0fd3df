/* A node's second session, for the queries that read many rows. It holds no lease. */
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "server/log/log.h"
#include "server/store/backend.h"
#include "server/store/postgres_link.h"

enum { RECONNECT_MS = 250, TRIM_PAUSE_MS = 250, FULL_PAUSE_MS = 5000 };

typedef struct lister {
    backend base;
    store_options options;
    char *advertise;
    pg_link link;
    int64_t connect_at_ms;
} lister;

/* NULL after a failure. */
static const PGresult *ask(lister *self, pg_name name, const pg_values *values)
{
    /* Nothing shows that an idle connection has broken until it is used. */
    if (self->link.connection) {
        pg_send(&self->link, name, values);
        if (pg_exchange(&self->link))
            return pg_next(&self->link);
        if (self->link.failure != PG_BROKEN)
            return NULL;
    }
    if (backend_steady_ms() < self->connect_at_ms)
        return NULL;
    if (!pg_connect(&self->link, false)) {
        self->connect_at_ms = backend_steady_ms() + RECONNECT_MS;
        return NULL;
    }
    pg_send(&self->link, name, values);
    return pg_exchange(&self->link) ? pg_next(&self->link) : NULL;
}

static store_job *run(backend *base, store_job *job)
{
    lister *self = (lister *)base;
    static const pg_name names[] = {[STORE_LIST] = PG_LIST,
                                    [STORE_LIST_RECORDS] = PG_LIST_RECORDS,
                                    [STORE_LIST_ROOMS] = PG_LIST_ROOMS};
    const PGresult *rows = ask(self, names[job->kind],
                               &(pg_values){.code = job->code,
                                            .text = self->advertise,
                                            .kind = job->record.kind,
                                            .status = job->record.status,
                                            .version = job->bookmark,
                                            .number = job->page_start,
                                            .limit = job_page_size(job)});
    job->status = rows ? STORE_OK : STORE_FAILED;
    for (int row = 0; rows && row < PQntuples(rows); row++) {
        span first = pg_field(rows, row, 0), second = pg_field(rows, row, 1);
        if (job->kind == STORE_LIST_RECORDS) {
            job_list_record(job, row, pg_number_at(rows, row, 2), first, second);
        } else if (job->kind == STORE_LIST_ROOMS) {
            job_list_room(job, row, first, second);
        } else {
            binary_put_span(&job->found, first);
            binary_put_span(&job->found, second);
        }
    }
    return job->next;
}

static void plan_trim(lister *self)
{
    int64_t pause_ms = backend_sweep_interval_ms(&self->options);
    if (self->base.full && pause_ms > FULL_PAUSE_MS)
        pause_ms = FULL_PAUSE_MS;
    self->base.maintain_at_ms = backend_steady_ms() + pause_ms;
}

typedef enum trim_result { TRIM_FAILED, TRIM_MORE, TRIM_ENOUGH, TRIM_IN_VAIN } trim_result;

static trim_result drop_least_valued(lister *self)
{
    const PGresult *used = ask(self, PG_USED_BYTES, &(pg_values){0});
    if (!used)
        return TRIM_FAILED;
    int64_t excess = pg_number(used, 0) - self->options.max_bytes;
    if (excess <= 0)
        return TRIM_ENOUGH;
    sweep_counts *swept = &self->base.swept;
    const struct {
        pg_name name;
        int64_t spared, *removed;
    } steps[] = {{PG_TRIM_ROOMS, SPARED_UNPLAYED_ROOMS, &swept->dropped_rooms},
                 {PG_TRIM_REPLAYS, 0, &swept->dropped_replays},
                 {PG_TRIM_ROOMS, 0, &swept->dropped_rooms}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const PGresult *trimmed =
            ask(self, steps[i].name,
                &(pg_values){.number = excess, .status = STORE_UNPLAYED, .limit = steps[i].spared});
        if (!trimmed)
            return TRIM_FAILED;
        *steps[i].removed += pg_rows_changed(trimmed);
        if (pg_rows_changed(trimmed))
            return TRIM_MORE;
    }
    return TRIM_IN_VAIN;
}

static void trim(backend *base)
{
    lister *self = (lister *)base;
    trim_result result = self->options.max_bytes ? drop_least_valued(self) : TRIM_ENOUGH;
    if (result == TRIM_MORE) {
        base->maintain_at_ms = backend_steady_ms() + TRIM_PAUSE_MS;
        return;
    }
    if (result == TRIM_FAILED)
        LOG(LOG_WARNING, "store_sweep_failed", "reason", self->link.reason);
    else
        backend_set_full(base, result == TRIM_IN_VAIN);
    plan_trim(self);
}

static void close_lister(backend *base)
{
    lister *self = (lister *)base;
    pg_free(&self->link);
    free(self->advertise);
    free(self);
}

backend *postgres_open_lister(const store_options *options)
{
    lister *self = alloc_zeroed(1, sizeof *self);
    self->base = (backend){.run = run, .maintain = trim, .close = close_lister, .healthy = true};
    self->options = *options;
    const char *advertise = options->advertise ? options->advertise : "";
    self->advertise = alloc_copy(advertise, strlen(advertise));
    pg_init(&self->link, options->location);
    return &self->base;
}
