/* The default store. One server holds the file, so leases live in memory and a load never writes.
 */
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/store/backend.h"
#include "server/store/sqlite_tables.h"

enum {
    MAX_BATCH_BYTES = 1 << 20,
    /* A fold costs by the room, so the journal may grow with the number of rooms in it. */
    FOLD_MIN_BYTES = 1 << 20,
    FOLD_BYTES_PER_ROOM = 8 << 10,
    FOLD_MAX_BYTES = 24 << 20,
    FOLD_MAX_ROOMS = 16384,
    MAX_JOURNAL_BYTES = 2 * FOLD_MAX_BYTES, /* reached only while folds fail */
    QUIET_MS = 1000,
    RETRY_MS = 1000,
    SWEEP_PAUSE_MS = 20,
    PROBE_BYTES = 64 << 10,
};

typedef struct sqlite_store {
    backend base;
    store_options options;
    sqlite_file file;
    journal pending;
    buffer row;
    uint64_t last_lease;
    int64_t last_job_ms, sweep_at_ms, retry_at_ms;
} sqlite_store;

static void note_failure(sqlite_store *self)
{
    backend_fail(&self->base, self->file.reason);
    self->retry_at_ms = backend_steady_ms() + RETRY_MS;
}

static bool append_row(sqlite_store *self)
{
    sql_run(&self->file, SQL_APPEND_JOURNAL, SQL_VALUES(sql_blob(buffer_span(&self->row))));
    if (!sqlite3_get_autocommit(self->file.db))
        sql_run(&self->file, SQL_COMMIT, NULL);
    return sql_settle(&self->file) && journal_apply(&self->pending, buffer_span(&self->row));
}

static bool append_padding(sqlite_store *self, size_t length)
{
    journal_put_start(&self->row, backend_calendar_ms());
    journal_put_padding(&self->row, length);
    return append_row(self);
}

static store_status status_of_read(sqlite_store *self, bool found)
{
    if (sql_settle(&self->file))
        return found ? STORE_OK : STORE_NOT_FOUND;
    note_failure(self);
    return STORE_FAILED;
}

/* Joins the first column of all rows. */
static bool read_rows(sqlite_store *self, sql_name name, const sql_value *values, buffer *out)
{
    bool found = false;
    for (sqlite3_stmt *rows = sql_query(&self->file, name, values); sql_next(&self->file, rows);) {
        span bytes = sql_column(rows, 0);
        buffer_add(out, bytes.data, bytes.length);
        found = true;
    }
    return found;
}

static store_status read_replay(sqlite_store *self, store_job *job)
{
    const replay_tail *tail = journal_find_finished(&self->pending, job->replay_id);
    bool found =
        read_rows(self, SQL_READ_REPLAY,
                  SQL_VALUES(sql_text(job->replay_id), sql_int(tail != NULL)), &job->found);
    if (tail)
        buffer_add(&job->found, tail->bytes.data, tail->bytes.length);
    return status_of_read(self, found || tail);
}

static store_status read_pack(sqlite_store *self, store_job *job)
{
    return status_of_read(self, read_rows(self, SQL_READ_PACK,
                                          SQL_VALUES(sql_hash(job->packs[0].hash)), &job->found));
}

static bool read_row(sqlite_store *self, live_room *room, buffer *snapshot)
{
    bool found = false;
    sqlite3_stmt *rows = sql_query(&self->file, SQL_READ_ROOM, SQL_VALUES(sql_text(room->code)));
    for (; sql_next(&self->file, rows); found = true) {
        span bytes = sql_column(rows, 0);
        if (snapshot && !room->has_snapshot)
            buffer_add(snapshot, bytes.data, bytes.length);
        for (int i = 0; i < STORE_ROOM_PACKS && !room->has_packs; i++) {
            span hash = sql_column(rows, i + 1);
            room->packs[i].present = hash.length == STORE_PACK_HASH_BYTES;
            if (room->packs[i].present)
                memcpy(room->packs[i].hash, hash.data, hash.length);
        }
    }
    return found;
}

/* Also learns the room's packs. `snapshot` may be NULL. */
static store_status read_room(sqlite_store *self, live_room *room, buffer *snapshot)
{
    if (room->deleted)
        return STORE_NOT_FOUND;
    if (snapshot && room->has_snapshot)
        buffer_add(snapshot, room->snapshot.data, room->snapshot.length);
    return status_of_read(self, room->has_packs || read_row(self, room, snapshot));
}

/* STORE_OK for a job that writes means only that it may. */
static store_status judge(sqlite_store *self, live_room *room, store_job *job, int64_t now_ms)
{
    if (job->kind == STORE_CREATE) {
        store_status read = read_room(self, room, NULL);
        if (read == STORE_FAILED)
            return read;
        return read == STORE_OK ? STORE_EXISTS : STORE_OK;
    }
    if (job->kind == STORE_LOAD) {
        store_status read = read_room(self, room, &job->found);
        if (read == STORE_OK)
            job->lease = room->lease = ++self->last_lease;
        return read;
    }
    if (!room->lease || room->lease != job->lease)
        return STORE_LOST;
    if (job->kind == STORE_RELEASE) {
        room->lease = 0;
        journal_touch(&self->pending, room, now_ms);
    }
    return STORE_OK;
}

static bool is_staged(const store_job *job)
{
    return job->status == STORE_OK &&
           (job->kind == STORE_CREATE || job->kind == STORE_SAVE || job->kind == STORE_DELETE);
}

/* A pack that the room already names is in the table; any other may have been swept. */
static void write_new_packs(sqlite_store *self, const live_room *room, const store_job *job)
{
    sqlite_file *file = &self->file;
    for (size_t i = 0; i < STORE_ROOM_PACKS; i++) {
        const store_pack *pack = &job->packs[i];
        if (!pack->text.length || journal_same_pack(&room->packs[i], pack) ||
            sql_run(file, SQL_HAS_PACK, SQL_VALUES(sql_hash(pack->hash))))
            continue;
        if (sqlite3_get_autocommit(file->db))
            sql_run(file, SQL_BEGIN, NULL);
        sql_run(file, SQL_WRITE_PACK, SQL_VALUES(sql_hash(pack->hash), sql_blob(pack->text)));
    }
}

static bool commit(sqlite_store *self, store_job *jobs, const store_job *end)
{
    if (self->pending.bytes > MAX_JOURNAL_BYTES)
        return false;
    for (store_job *job = jobs; job != end; job = job->next)
        if (is_staged(job) && job->kind != STORE_DELETE)
            write_new_packs(self, job->held, job);
    if (append_row(self)) {
        backend_recover(&self->base);
        return true;
    }
    note_failure(self);
    /* If only the sync failed, the commit lies whole in the log, where recovery after a crash would
     * find it. The next write lands on top of it. */
    append_padding(self, 0);
    return false;
}

static void conclude(sqlite_store *self, store_job *job, bool stored)
{
    live_room *room = job->held;
    room->staged = false;
    if (!stored)
        job->status = STORE_FAILED;
    else if (job->kind == STORE_CREATE)
        job->lease = room->lease = ++self->last_lease;
    else if (job->kind == STORE_DELETE)
        room->lease = 0;
    journal_forget_if_idle(&self->pending, room);
}

/* Returns the first job that must wait for the next batch. */
static store_job *stage(sqlite_store *self, store_job *job, bool *writes)
{
    int64_t now_ms = backend_calendar_ms();
    journal_put_start(&self->row, now_ms);
    for (; job && self->row.length < MAX_BATCH_BYTES; job = job->next) {
        if (job->kind == STORE_LIST || job->kind == STORE_READ_REPLAY ||
            job->kind == STORE_READ_PACK)
            continue;
        live_room *room = journal_find_or_add(&self->pending, job->code);
        if (room->staged)
            break;
        job->status = judge(self, room, job, now_ms);
        if (is_staged(job)) {
            job->held = room;
            journal_put_job(&self->row, room, job);
            room->staged = *writes = true;
        } else {
            journal_forget_if_idle(&self->pending, room);
        }
    }
    return job;
}

static bool is_journal_full(const journal *pending)
{
    return pending->bytes > FOLD_MAX_BYTES || pending->dirty_count > FOLD_MAX_ROOMS ||
           pending->bytes > FOLD_MIN_BYTES + pending->dirty_count * FOLD_BYTES_PER_ROOM;
}

static int64_t fold_at_ms(const sqlite_store *self)
{
    if (is_journal_full(&self->pending))
        return 0;
    return self->pending.dirty || self->pending.bytes ? self->last_job_ms + QUIET_MS : INT64_MAX;
}

static void plan_upkeep(sqlite_store *self)
{
    int64_t at_ms = fold_at_ms(self) < self->sweep_at_ms ? fold_at_ms(self) : self->sweep_at_ms;
    if (!self->base.healthy || at_ms < self->retry_at_ms)
        at_ms = self->retry_at_ms;
    self->base.tend_at_ms = at_ms;
}

static store_job *run(backend *base, store_job *jobs)
{
    sqlite_store *self = (sqlite_store *)base;
    bool writes = false;
    store_job *end = stage(self, jobs, &writes);
    bool stored = writes && commit(self, jobs, end);
    for (store_job *job = jobs; job != end; job = job->next) {
        if (is_staged(job))
            conclude(self, job, stored);
        else if (job->kind == STORE_READ_REPLAY)
            job->status = read_replay(self, job);
        else if (job->kind == STORE_READ_PACK)
            job->status = read_pack(self, job);
        else if (job->kind == STORE_LIST)
            job->status = STORE_OK;
    }
    self->last_job_ms = backend_steady_ms();
    plan_upkeep(self);
    return end;
}

/* A checkpoint lets the log start over, which may be all the space that is needed. */
static bool probe(sqlite_store *self)
{
    sqlite3_wal_checkpoint_v2(self->file.db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    return sqlite_fold(&self->file, &self->pending) && append_padding(self, PROBE_BYTES);
}

static bool sweep(sqlite_store *self)
{
    if (!sqlite_fold(&self->file, &self->pending))
        return false;
    sweep_result result = sqlite_sweep(&self->file, &self->pending, &self->options);
    self->sweep_at_ms = backend_steady_ms();
    self->sweep_at_ms +=
        result == SWEEP_MORE ? SWEEP_PAUSE_MS : backend_sweep_interval_ms(&self->options);
    return result != SWEEP_FAILED;
}

static void tend(backend *base)
{
    sqlite_store *self = (sqlite_store *)base;
    bool worked;
    if (!base->healthy)
        worked = probe(self);
    else if (backend_steady_ms() >= self->sweep_at_ms)
        worked = sweep(self);
    else
        worked = sqlite_fold(&self->file, &self->pending);
    if (worked)
        backend_recover(base);
    else
        note_failure(self);
    if (worked && backend_steady_ms() >= self->last_job_ms + QUIET_MS)
        sqlite_file_trim_log(&self->file);
    plan_upkeep(self);
}

static void free_store(sqlite_store *self)
{
    journal_free_all(&self->pending);
    buffer_free(&self->row);
    free(self);
}

static void close_store(backend *base)
{
    sqlite_store *self = (sqlite_store *)base;
    int64_t now_ms = backend_calendar_ms();
    for (live_room *room = self->pending.rooms; room; room = room->hh.next) {
        if (room->lease)
            journal_touch(&self->pending, room, now_ms);
        room->lease = 0;
    }
    if (!sqlite_fold(&self->file, &self->pending))
        note_failure(self);
    sqlite_file_close(&self->file);
    free_store(self);
}

backend *sqlite_open(const store_options *options, buffer *problem)
{
    sqlite_store *self = alloc_zeroed(1, sizeof *self);
    self->base = (backend){.run = run, .tend = tend, .close = close_store, .healthy = true};
    self->options = *options;
    if (sqlite_file_open(&self->file, options->location, &self->pending, problem))
        return &self->base;
    free_store(self);
    return NULL;
}
