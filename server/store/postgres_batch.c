#include "server/store/postgres_batch.h"

#include <stdio.h>

#include "server/store/backend.h"

enum { MAX_BATCH_JOBS = 512, MAX_BATCH_BYTES = 1 << 20, MAX_BATCH_READS = 32 };
enum { MAX_JOB_STATEMENTS = 7 };

typedef struct plan {
    pg_name names[MAX_JOB_STATEMENTS];
    size_t count;
} plan;

static bool has_snapshot(const store_job *job)
{
    return job->kind == STORE_CREATE || job->kind == STORE_SAVE;
}

void pg_batch_choose(pg_batch *batch, store_job *jobs)
{
    size_t count = 0, bytes = 0, reads = 0;
    batch->first = jobs;
    for (; jobs && count < MAX_BATCH_JOBS && bytes < MAX_BATCH_BYTES && reads < MAX_BATCH_READS;
         jobs = jobs->next) {
        count++;
        if (has_snapshot(jobs))
            bytes += jobs->snapshot.length + (jobs->replay_id[0] ? jobs->replay_part.length : 0);
        if (job_writes_record(jobs))
            bytes += jobs->record.bytes.length;
        reads += jobs->kind == STORE_READ_REPLAY || jobs->kind == STORE_READ_PACK;
    }
    batch->end = jobs;
}

static void add(plan *steps, pg_name name)
{
    steps->names[steps->count++] = name;
}

static void plan_replay(plan *steps, const store_job *job)
{
    if (!job->replay_offset) {
        add(steps, PG_DROP_UNFINISHED);
        add(steps, PG_START_REPLAY);
    }
    if (job->replay_part.length)
        add(steps, PG_APPEND_REPLAY);
    if (job->replay_ends)
        add(steps, PG_END_REPLAY);
}

static plan plan_job(const store_job *job)
{
    /* Lists go to the lister. */
    static const plan plans[] = {
        [STORE_CREATE] = {{PG_CREATE}, 1},
        [STORE_SAVE] = {{PG_SAVE}, 1},
        [STORE_LOAD] = {{PG_REMOVE_DEAD_OWNER, PG_TAKE, PG_OWNER}, 3},
        [STORE_RELEASE] = {{PG_RELEASE}, 1},
        [STORE_DELETE] = {{PG_DELETE}, 1},
        [STORE_READ_REPLAY] = {{PG_READ_REPLAY}, 1},
        [STORE_READ_PACK] = {{PG_READ_PACK}, 1},
        [STORE_READ_RECORD] = {{PG_READ_RECORD}, 1},
    };
    plan steps = {.count = 0};
    bool has_record = job_writes_record(job);
    pg_name record_write = job->record.version ? PG_WRITE_RECORD : PG_DELETE_RECORD;
    if (has_record)
        add(&steps, PG_JUDGE_RECORD);
    /* A record is written while its room is held: before that goes, or after it is made. */
    if (has_record && !has_snapshot(job))
        add(&steps, record_write);
    for (size_t i = 0; i < plans[job->kind].count; i++)
        add(&steps, plans[job->kind].names[i]);
    if (has_snapshot(job) && job->replay_id[0])
        plan_replay(&steps, job);
    if (has_record && has_snapshot(job))
        add(&steps, record_write);
    return steps;
}

static span hash_of(const store_pack *pack)
{
    return (span){(const char *)pack->hash, sizeof pack->hash};
}

static span hash_if_present(const store_pack *pack)
{
    return pack->text.length ? hash_of(pack) : (span){0};
}

/* Text in no encoding would fail the whole batch, and can name nothing that is stored. */
static const char *ascii_or_empty(const char *text)
{
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at > 0x7F)
            return "";
    return text;
}

static pg_values values_for(const pg_batch *batch, const store_job *job, pg_name name)
{
    pg_values values = {.node = batch->node,
                        .code = ascii_or_empty(job->code),
                        .lease = job->lease,
                        .text = ascii_or_empty(job->replay_id)};
    if (job_writes_record(job) || job->kind == STORE_READ_RECORD) {
        values.kind = ascii_or_empty(job->record.kind);
        values.key = ascii_or_empty(job->record.key);
    }
    if (job->kind == STORE_WRITE_RECORD)
        values.code = NULL;
    if (name == PG_JUDGE_RECORD) {
        values.version = job->record.expected_version;
    } else if (name == PG_WRITE_RECORD) {
        values.version = job->record.version;
        values.status = job->record.status;
        values.number = job->record.stays_with_room ? PG_KEEP_WITH_ROOM : job->record.keep_ms;
        values.bytes = job->record.bytes.length ? job->record.bytes : (span){"", 0};
    } else if (name == PG_CREATE || name == PG_SAVE) {
        values.bytes = job->snapshot.length ? job->snapshot : (span){"", 0};
        values.status = job->progress;
        values.pack = hash_if_present(&job->packs[0]);
        values.battle_pack = hash_if_present(&job->packs[1]);
        values.listing = job->listing.length ? job->listing : (span){0};
    } else if (name == PG_APPEND_REPLAY) {
        values.bytes = job->replay_part;
        values.number = (int64_t)job->replay_offset;
    } else if (name == PG_READ_PACK) {
        values.pack = hash_of(&job->packs[0]);
    } else if (name == PG_REMOVE_DEAD_OWNER) {
        values.number = batch->may_adopt;
    }
    return values;
}

static void send_pack_if_new(pg_batch *batch, pg_link *link, const store_pack *pack)
{
    if (!pack->text.length)
        return;
    for (size_t i = 0; i < batch->packs_learned && i < PG_KNOWN_PACKS; i++)
        if (memcmp(batch->known_packs[i], pack->hash, sizeof pack->hash) == 0)
            return;
    memcpy(batch->known_packs[batch->packs_learned++ % PG_KNOWN_PACKS], pack->hash,
           sizeof pack->hash);
    pg_send(link, PG_WRITE_PACK, &(pg_values){.pack = hash_of(pack), .bytes = pack->text});
    batch->packs_sent++;
}

void pg_batch_send(pg_batch *batch, pg_link *link)
{
    batch->packs_sent = 0;
    for (const store_job *job = batch->first; job != batch->end; job = job->next)
        for (size_t i = 0; has_snapshot(job) && i < STORE_ROOM_PACKS; i++)
            send_pack_if_new(batch, link, &job->packs[i]);
    for (store_job *job = batch->first; job != batch->end; job = job->next) {
        if (job->kind == STORE_CREATE || job->kind == STORE_LOAD)
            job->lease = ++batch->last_lease;
        plan steps = plan_job(job);
        for (size_t i = 0; i < steps.count; i++) {
            pg_values values = values_for(batch, job, steps.names[i]);
            pg_send(link, steps.names[i], &values);
        }
    }
}

static store_status read_found(store_job *job, const PGresult *result)
{
    if (!PQntuples(result))
        return STORE_NOT_FOUND;
    span bytes = pg_field(result, 0, 0);
    buffer_add(&job->found, bytes.data, bytes.length);
    return STORE_OK;
}

static store_status read_load(store_job *job, const PGresult *taken, const PGresult *owner)
{
    if (PQntuples(taken) || !PQntuples(owner))
        return read_found(job, taken);
    /* Its owner let go between the two statements. */
    if (PQgetisnull(owner, 0, 0))
        return STORE_FAILED;
    span address = pg_field(owner, 0, 0);
    snprintf(job->address, sizeof job->address, "%.*s", (int)address.length, address.data);
    return STORE_MOVED;
}

static store_status read_record(store_job *job, const PGresult *result)
{
    if (PQntuples(result)) {
        job->record.version = pg_number(result, 1);
        job->record.status = (int)pg_number(result, 2);
    }
    return read_found(job, result);
}

static store_status read_job(store_job *job, const PGresult *const *results)
{
    job->found.length = 0;
    if (job_writes_record(job)) {
        if (!pg_number(results[0], 0))
            return STORE_CONFLICT;
        results += has_snapshot(job) ? 1 : 2;
    }
    switch (job->kind) {
    case STORE_CREATE:
        return pg_rows_changed(results[0]) ? STORE_OK : STORE_EXISTS;
    case STORE_LOAD:
        return read_load(job, results[1], results[2]);
    case STORE_READ_REPLAY:
    case STORE_READ_PACK:
        return read_found(job, results[0]);
    case STORE_READ_RECORD:
        return read_record(job, results[0]);
    case STORE_WRITE_RECORD:
        return STORE_OK;
    default:
        return pg_rows_changed(results[0]) ? STORE_OK : STORE_LOST;
    }
}

void pg_batch_read(pg_batch *batch, pg_link *link)
{
    for (size_t i = 0; i < batch->packs_sent; i++)
        pg_next(link);
    for (store_job *job = batch->first; job != batch->end; job = job->next) {
        const PGresult *results[MAX_JOB_STATEMENTS] = {0};
        for (size_t i = 0, count = plan_job(job).count; i < count; i++)
            results[i] = pg_next(link);
        job->status = read_job(job, results);
    }
}
