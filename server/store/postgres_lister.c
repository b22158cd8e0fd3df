/* A node's second session, for the queries that read many rows. It holds no lease. */
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "server/log/log.h"
#include "server/store/backend.h"
#include "server/store/postgres_link.h"

enum { RECONNECT_MS = 250, TRIM_PAUSE_MS = 250 };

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
    const PGresult *rows = ask(self, job->kind == STORE_LIST ? PG_LIST : PG_LIST_RECORDS,
                               &(pg_values){.text = self->advertise,
                                            .kind = job->record.kind,
                                            .stage = job->record.stage,
                                            .number = job->page_start,
                                            .limit = job_page_size(job)});
    job->status = rows ? STORE_OK : STORE_FAILED;
    for (int row = 0; rows && row < PQntuples(rows); row++) {
        binary_put_span(&job->found, pg_field(rows, row, 0));
        binary_put_span(&job->found, pg_field(rows, row, 1));
    }
    return job->next;
}

static void plan_trim(lister *self)
{
    self->base.tend_at_ms = backend_steady_ms() + backend_sweep_interval_ms(&self->options);
}

static void trim(backend *base)
{
    lister *self = (lister *)base;
    plan_trim(self);
    if (!self->options.max_bytes)
        return;
    const PGresult *trimmed =
        ask(self, PG_TRIM_REPLAYS, &(pg_values){.number = self->options.max_bytes});
    if (!trimmed)
        LOG(LOG_WARNING, "store_sweep_failed", "reason", self->link.reason);
    else if (pg_rows_changed(trimmed) == PG_SWEEP_ROWS)
        base->tend_at_ms = backend_steady_ms() + TRIM_PAUSE_MS;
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
    self->base = (backend){.run = run, .tend = trim, .close = close_lister, .healthy = true};
    self->options = *options;
    const char *advertise = options->advertise ? options->advertise : "";
    self->advertise = alloc_copy(advertise, strlen(advertise));
    pg_init(&self->link, options->location);
    plan_trim(self);
    return &self->base;
}
