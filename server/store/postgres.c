/* The store that several nodes share. A node's leases last as long as its row, which each of its
 * transactions locks and renews first, and which another node deletes to adopt its rooms. */
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/log/log.h"
#include "server/store/backend.h"
#include "server/store/postgres_batch.h"

enum {
    DEFAULT_LEASE_MS = 7000,
    HEARTBEATS_IN_A_LEASE = 7,
    LONGEST_HEARTBEAT_MS = 1000, /* the store's clock stops after 2 s without one */
    RECONNECT_MS = 250,
    SETTLE_MS = 6000,
    MAX_TRIES = 3,
    /* After an outage every lease has run out. The other nodes get this long to come back. */
    ADOPTION_GRACE_MS = 3000,
    DEAD_NODE_KEEP_MS = 600000,
    SWEEP_PAUSE_MS = 50,
    MAX_RELEASES_AT_ONCE = 512,
};

typedef struct held_lease {
    char code[STORE_CODE_SIZE];
    uint64_t lease;
} held_lease;

typedef struct postgres {
    backend base;
    store_options options;
    char *advertise;
    pg_link link;
    pg_batch batch;
    bool registered;
    int tries;
    int64_t batch_number;
    int64_t settle_by_ms; /* 0 unless the outcome of the batch's COMMIT is unknown */
    int64_t renewal_sent_ms, connect_at_ms, adopt_at_ms, sweep_at_ms;
    buffer owed_releases; /* held_lease: the rooms that this node forgot without letting go */
} postgres;

typedef enum outcome { COMMITTED, NOT_COMMITTED, WORTH_A_RETRY, UNSETTLED, UNKNOWABLE } outcome;

static void send_as_node(postgres *self, pg_name name, int64_t number)
{
    pg_send(&self->link, name,
            &(pg_values){.node = self->batch.node,
                         .text = self->advertise,
                         .number = number,
                         .limit = self->options.lease_ms});
}

static void send_renewal(postgres *self)
{
    self->renewal_sent_ms = backend_steady_ms();
    send_as_node(self, PG_RENEW, self->batch_number);
}

/* The lease is counted from the asking, since the node may have been frozen before the answer. */
static void note_renewal(postgres *self)
{
    self->base.leased_until_ms = self->renewal_sent_ms + self->options.lease_ms;
    backend_recover(&self->base);
}

static void choose_identity(postgres *self)
{
    uint64_t bits = uv_hrtime();
    (void)uv_random(NULL, NULL, &bits, sizeof bits, 0, NULL);
    self->batch.node = (int64_t)(bits >> 1);
    self->registered = false;
}

static void start_afresh(postgres *self)
{
    LOG(LOG_WARNING, "leases_lost", "address", self->advertise);
    self->base.leases_lost = true;
    self->owed_releases.length = 0;
    choose_identity(self);
}

static void note_failure(postgres *self)
{
    backend_fail(&self->base, self->link.reason);
    self->connect_at_ms = backend_steady_ms() + RECONNECT_MS;
}

static bool introduce(postgres *self)
{
    send_as_node(self, PG_NAME_SESSION, 0);
    send_as_node(self, PG_END_OWN_SESSIONS, 0);
    if (!self->registered)
        send_as_node(self, PG_ADD_NODE, 0);
    if (!pg_exchange(&self->link))
        return false;
    self->registered = true;
    return true;
}

static bool be_connected(postgres *self)
{
    if (self->link.connection && self->registered)
        return true;
    if (backend_steady_ms() < self->connect_at_ms)
        return false;
    if (!(self->link.connection || pg_connect(&self->link, false)) || !introduce(self)) {
        note_failure(self);
        return false;
    }
    if (!self->base.healthy)
        self->adopt_at_ms = backend_steady_ms() + ADOPTION_GRACE_MS;
    return true;
}

static outcome judge_failure(postgres *self)
{
    pg_failure failure = self->link.failure;
    if (failure == PG_REVOKED)
        start_afresh(self);
    if (failure != PG_TIMED_OUT && failure != PG_REFUSED)
        return WORTH_A_RETRY;
    note_failure(self);
    return NOT_COMMITTED;
}

/* COMMIT travels alone, after the results are in: until it is sent, a failure is a certain one. */
static outcome transact(postgres *self)
{
    if (!be_connected(self))
        return NOT_COMMITTED;
    self->batch.may_adopt = backend_steady_ms() >= self->adopt_at_ms;
    pg_send_text(&self->link, "BEGIN");
    self->batch_number++;
    send_renewal(self);
    pg_batch_send(&self->batch, &self->link);
    if (!pg_exchange(&self->link))
        return judge_failure(self);
    pg_next(&self->link);
    pg_next(&self->link);
    pg_batch_read(&self->batch, &self->link);
    pg_send_text(&self->link, "COMMIT");
    if (pg_exchange(&self->link))
        return COMMITTED;
    self->settle_by_ms = backend_steady_ms() + SETTLE_MS;
    return UNSETTLED;
}

/* The node's row holds the number of its last batch that was committed. */
static outcome settle(postgres *self)
{
    if (be_connected(self)) {
        send_as_node(self, PG_LAST_BATCH, 0);
        if (pg_exchange(&self->link)) {
            const PGresult *row = pg_next(&self->link);
            if (PQntuples(row))
                return pg_number(row, 0) == self->batch_number ? COMMITTED : WORTH_A_RETRY;
            start_afresh(self);
            return UNKNOWABLE;
        }
        note_failure(self);
    }
    if (backend_steady_ms() >= self->settle_by_ms)
        return UNKNOWABLE;
    uv_sleep(RECONNECT_MS);
    return UNSETTLED;
}

static void owe_release(postgres *self, const store_job *job)
{
    held_lease owed = {.lease = job->lease};
    memcpy(owed.code, job->code, sizeof owed.code);
    buffer_add(&self->owed_releases, &owed, sizeof owed);
}

static void fail_batch(postgres *self, bool is_certain)
{
    for (store_job *job = self->batch.first; job != self->batch.end; job = job->next) {
        bool writes = job_writes_room(job);
        job->status = (writes || job_writes_record(job)) && !is_certain ? STORE_LOST : STORE_FAILED;
        job->found.length = 0;
        if (job->kind == STORE_RELEASE || (!is_certain && (writes || job->kind == STORE_LOAD)))
            owe_release(self, job);
    }
}

/* Answering no job lets the worker pass on the news, of health or of leases, and call again. */
static store_job *run(backend *base, store_job *jobs)
{
    postgres *self = (postgres *)base;
    pg_batch_choose(&self->batch, jobs);
    outcome result = self->settle_by_ms ? settle(self) : transact(self);
    if (result == UNSETTLED)
        return jobs;
    self->settle_by_ms = 0;
    if (result != COMMITTED)
        self->batch.packs_learned = 0;
    if (result == WORTH_A_RETRY && ++self->tries < MAX_TRIES)
        return jobs;
    self->tries = 0;
    if (result == WORTH_A_RETRY)
        note_failure(self);
    if (result == COMMITTED)
        note_renewal(self);
    else
        fail_batch(self, result != UNKNOWABLE);
    return self->batch.end;
}

static bool beat(postgres *self)
{
    send_renewal(self);
    send_as_node(self, PG_TICK, 0);
    send_as_node(self, PG_END_STUCK_SESSIONS, 0);
    size_t count = self->owed_releases.length / sizeof(held_lease);
    if (count > MAX_RELEASES_AT_ONCE)
        count = MAX_RELEASES_AT_ONCE;
    for (size_t i = 0; i < count; i++) {
        const held_lease *owed = (const held_lease *)self->owed_releases.data + i;
        pg_send(&self->link, PG_RELEASE,
                &(pg_values){.node = self->batch.node, .code = owed->code, .lease = owed->lease});
    }
    if (!pg_exchange(&self->link))
        return false;
    buffer_drop_front(&self->owed_releases, count * sizeof(held_lease));
    return true;
}

/* Returns whether more may be left. Each step is a transaction of its own. */
static bool sweep_step(postgres *self, pg_name name, pg_values values, int64_t *removed)
{
    if (!self->link.connection)
        return false;
    pg_send(&self->link, name, &values);
    if (!pg_exchange(&self->link)) {
        LOG(LOG_WARNING, "store_sweep_failed", "reason", self->link.reason);
        return false;
    }
    int count = pg_rows_changed(pg_next(&self->link));
    *removed += count;
    return count == PG_SWEEP_ROWS;
}

static bool sweep(postgres *self)
{
    const store_options *options = &self->options;
    sweep_counts *swept = &self->base.swept;
    int64_t uncounted = 0;
    bool has_more =
        sweep_step(self, PG_SWEEP_NODES, (pg_values){.number = DEAD_NODE_KEEP_MS}, &uncounted);
    for (store_progress progress = backend_expiring_progress(options); progress <= STORE_UNPLAYED;
         progress++)
        has_more |= sweep_step(self, PG_SWEEP_ROOMS,
                               (pg_values){.number = options->keep_rooms_ms, .status = progress},
                               &swept->expired_rooms);
    has_more |= sweep_step(self, PG_SWEEP_REPLAYS, (pg_values){.number = options->keep_replays_ms},
                           &swept->expired_replays);
    has_more |= sweep_step(self, PG_SWEEP_RECORDS, (pg_values){0}, &swept->expired_records);
    has_more |= sweep_step(self, PG_SWEEP_PACKS, (pg_values){0}, &uncounted);
    return has_more;
}

static void maintain(backend *base)
{
    postgres *self = (postgres *)base;
    outcome result = WORTH_A_RETRY;
    for (int tries = 0; result == WORTH_A_RETRY && tries < MAX_TRIES; tries++) {
        if (be_connected(self))
            result = beat(self) ? COMMITTED : judge_failure(self);
        else
            result = NOT_COMMITTED;
    }
    if (result == WORTH_A_RETRY)
        note_failure(self);
    int64_t now_ms = backend_steady_ms();
    int64_t pause_ms = self->options.lease_ms / HEARTBEATS_IN_A_LEASE;
    base->maintain_at_ms =
        now_ms + (pause_ms < LONGEST_HEARTBEAT_MS ? pause_ms : LONGEST_HEARTBEAT_MS);
    if (result != COMMITTED)
        return;
    note_renewal(self);
    if (now_ms < self->sweep_at_ms || now_ms < self->adopt_at_ms)
        return;
    if (sweep(self))
        base->maintain_at_ms = backend_steady_ms() + SWEEP_PAUSE_MS;
    else
        self->sweep_at_ms = now_ms + backend_sweep_interval_ms(&self->options);
}

static void free_store(postgres *self)
{
    pg_free(&self->link);
    buffer_free(&self->owed_releases);
    free(self->advertise);
    free(self);
}

static void close_store(backend *base)
{
    postgres *self = (postgres *)base;
    for (int tries = 0; tries < MAX_TRIES && be_connected(self); tries++) {
        send_as_node(self, PG_REMOVE_NODE, 0);
        if (pg_exchange(&self->link) || judge_failure(self) != WORTH_A_RETRY)
            break;
    }
    free_store(self);
}

/* A node that has this address and no connection was this one before a restart. */
static bool remove_predecessor(postgres *self)
{
    send_as_node(self, PG_REMOVE_PREDECESSOR, 0);
    return pg_exchange(&self->link);
}

backend *postgres_open(const store_options *options, buffer *problem)
{
    postgres *self = alloc_zeroed(1, sizeof *self);
    self->base = (backend){.run = run, .maintain = maintain, .close = close_store, .healthy = true};
    self->options = *options;
    if (!options->lease_ms)
        self->options.lease_ms = DEFAULT_LEASE_MS;
    const char *advertise = options->advertise ? options->advertise : "";
    self->advertise = alloc_copy(advertise, strlen(advertise));
    choose_identity(self);
    if (pg_init(&self->link, options->location) && pg_connect(&self->link, true) &&
        introduce(self) && remove_predecessor(self))
        return &self->base;
    buffer_add_format(problem, "cannot use the PostgreSQL store: %s", self->link.reason);
    free_store(self);
    return NULL;
}
