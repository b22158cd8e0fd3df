/* The default store. One server holds the file, so leases live in memory and a load never writes.
 */
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/store/backend.h"
#include "server/store/sqlite_records.h"
#include "server/store/sqlite_sweep.h"
#include "server/store/sqlite_tables.h"
#include "server/store/sqlite_watch.h"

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
    WATCH_MS = 500,
    MAX_BATCH_RECORDS = 64,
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
    int64_t last_job_ms, sweep_at_ms, watch_at_ms;
    int64_t retry_at_ms; /* 0 unless something has failed since the last upkeep */
} sqlite_store;

/* Further failures do not put the retry off, or players who keep trying would prevent it. */
static void fail(sqlite_store *self, const char *reason)
{
    backend_fail(&self->base, reason);
    if (!self->retry_at_ms)
        self->retry_at_ms = backend_steady_ms() + RETRY_MS;
}

static void note_failure(sqlite_store *self)
{
    fail(self, self->file.reason);
}

static bool has_its_files(sqlite_store *self)
{
    const char *tampering = sqlite_find_tampering(&self->file);
    if (tampering)
        fail(self, tampering);
    return !tampering;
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
    journal_put_start(&self->row, sqlite_now_ms(&self->file));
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
            return STORE_FAILED;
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

static store_status judge_record(sqlite_store *self, const store_record *record)
{
    int64_t version = sqlite_record_version(&self->file, record);
    if (status_of_read(self, true) != STORE_OK)
        return STORE_FAILED;
    return record_expects(record, version) ? STORE_OK : STORE_CONFLICT;
}

static bool is_admitted(const store_job *job)
{
    return job->status == STORE_OK && (job_writes_room(job) || job_writes_record(job));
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
        sql_begin(file);
        sql_run(file, SQL_WRITE_PACK, SQL_VALUES(sql_hash(pack->hash), sql_blob(pack->text)));
    }
}

static bool commit(sqlite_store *self, store_job *jobs, const store_job *end)
{
    if (self->pending.bytes > MAX_JOURNAL_BYTES)
        return false;
    for (store_job *job = jobs; job != end; job = job->next) {
        if (!is_admitted(job))
            continue;
        if (job->kind == STORE_CREATE || job->kind == STORE_SAVE)
            write_new_packs(self, job->held, job);
        if (job_writes_record(job))
            sqlite_write_record(&self->file, job);
    }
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
    if (!stored)
        job->status = STORE_FAILED;
    if (!job_writes_room(job))
        return;
    live_room *room = job->held;
    room->in_batch = false;
    if (stored && job->kind == STORE_CREATE)
        job->lease = room->lease = ++self->last_lease;
    else if (stored && job->kind == STORE_DELETE)
        room->lease = 0;
    journal_forget_if_idle(&self->pending, room);
}

typedef struct batch {
    const store_job *first;
    const store_record *records[MAX_BATCH_RECORDS];
    int record_count;
    bool writes;
} batch;

/* A record is judged by what is committed, so a batch writes each one once. */
static bool has_place_for(const batch *batch, const store_record *record)
{
    for (int i = 0; i < batch->record_count; i++)
        if (strcmp(batch->records[i]->key, record->key) == 0)
            return false;
    return batch->record_count < MAX_BATCH_RECORDS;
}

static bool names_a_room(const store_job *job)
{
    return job_writes_room(job) || job->kind == STORE_LOAD || job->kind == STORE_RELEASE;
}

/* False if the job must wait for the next batch. */
static bool admit(sqlite_store *self, batch *batch, store_job *job, int64_t now_ms)
{
    if (job->kind == STORE_LIST_ROOMS && job != batch->first)
        return false;
    if (job_writes_record(job) && !has_place_for(batch, &job->record))
        return false;
    live_room *room = names_a_room(job) ? journal_find_or_add(&self->pending, job->code) : NULL;
    if (room && room->in_batch)
        return false;
    job->status = job_writes_record(job) ? judge_record(self, &job->record) : STORE_OK;
    if (room && job->status == STORE_OK)
        job->status = judge(self, room, job, now_ms);
    batch->writes |= is_admitted(job);
    if (is_admitted(job) && job_writes_record(job))
        batch->records[batch->record_count++] = &job->record;
    if (room && is_admitted(job)) {
        job->held = room;
        journal_put_job(&self->row, room, job);
        room->in_batch = true;
    } else if (room) {
        journal_forget_if_idle(&self->pending, room);
    }
    return true;
}

static store_status list_rooms(sqlite_store *self, store_job *job)
{
    char after[STORE_CODE_SIZE];
    memcpy(after, job->code, sizeof after);
    sqlite3_stmt *rows = sql_query(&self->file, SQL_LIST_ROOMS,
                                   SQL_VALUES(sql_text(after), sql_int(job_page_size(job) + 1)));
    for (int i = 0; sql_next(&self->file, rows); i++)
        job_list_room(job, i, sql_column(rows, 0), sql_column(rows, 1));
    return status_of_read(self, true);
}

static void answer_if_read(sqlite_store *self, store_job *job)
{
    if (job->kind == STORE_READ_REPLAY) {
        job->status = read_replay(self, job);
    } else if (job->kind == STORE_READ_PACK) {
        job->status = read_pack(self, job);
    } else if (job->kind == STORE_READ_RECORD) {
        job->status = status_of_read(self, sqlite_read_record(&self->file, job));
    } else if (job->kind == STORE_LIST_ROOMS) {
        job->status = list_rooms(self, job);
    } else if (job->kind == STORE_LIST_RECORDS) {
        sqlite_list_records(&self->file, job);
        job->status = status_of_read(self, true);
    }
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

static int64_t earlier(int64_t one_ms, int64_t other_ms)
{
    return one_ms < other_ms ? one_ms : other_ms;
}

static void plan_upkeep(sqlite_store *self)
{
    int64_t at_ms = earlier(fold_at_ms(self), earlier(self->sweep_at_ms, self->watch_at_ms));
    self->base.maintain_at_ms = self->retry_at_ms ? self->retry_at_ms : at_ms;
}

static store_job *run(backend *base, store_job *jobs)
{
    sqlite_store *self = (sqlite_store *)base;
    bool is_intact = has_its_files(self);
    /* A list of rooms reads the tables alone. If the fold fails, they are a little behind. */
    if (jobs->kind == STORE_LIST_ROOMS && is_intact && self->pending.dirty)
        sqlite_fold(&self->file, &self->pending);
    int64_t now_ms = sqlite_now_ms(&self->file);
    journal_put_start(&self->row, now_ms);
    batch batch = {.first = jobs};
    store_job *end = jobs;
    while (end && self->row.length < MAX_BATCH_BYTES && admit(self, &batch, end, now_ms))
        end = end->next;
    bool stored = batch.writes && is_intact && commit(self, jobs, end);
    if (is_intact)
        sqlite_note_files(&self->file);
    for (store_job *job = jobs; job != end; job = job->next) {
        if (is_admitted(job))
            conclude(self, job, stored);
        else
            answer_if_read(self, job);
    }
    self->last_job_ms = backend_steady_ms();
    plan_upkeep(self);
    return end;
}

static bool sweep(sqlite_store *self)
{
    sweep_result result =
        sqlite_sweep(&self->file, &self->pending, &self->options, &self->base.swept);
    self->sweep_at_ms = backend_steady_ms();
    self->sweep_at_ms +=
        result == SWEEP_MORE ? SWEEP_PAUSE_MS : backend_sweep_interval_ms(&self->options);
    if (result == SWEEP_DONE)
        backend_set_full(&self->base, sqlite_is_past_cap(&self->file, &self->options));
    return result != SWEEP_FAILED && sql_settle(&self->file);
}

/* A checkpoint lets the log start over, and a sweep frees pages: either may be space enough. */
static bool try_to_recover(sqlite_store *self)
{
    sqlite3_wal_checkpoint_v2(self->file.db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    sweep(self);
    return sqlite_fold(&self->file, &self->pending) && append_padding(self, PROBE_BYTES);
}

static bool keep_up(sqlite_store *self, int64_t now_ms)
{
    self->watch_at_ms = now_ms + WATCH_MS;
    if (now_ms < self->sweep_at_ms && now_ms < fold_at_ms(self))
        return true;
    if ((self->pending.dirty || self->pending.bytes) && !sqlite_fold(&self->file, &self->pending))
        return false;
    if ((now_ms >= self->sweep_at_ms || self->base.full ||
         sqlite_is_short_of_space(&self->file, &self->options)) &&
        !sweep(self))
        return false;
    if (backend_steady_ms() >= self->last_job_ms + QUIET_MS)
        sqlite_file_trim_log(&self->file);
    return sql_settle(&self->file);
}

static void maintain(backend *base)
{
    sqlite_store *self = (sqlite_store *)base;
    /* A small write that worked meanwhile does not show that there is space again. */
    bool has_failed = self->retry_at_ms;
    self->retry_at_ms = 0;
    sqlite_file_fit_log(&self->file);
    if (has_its_files(self)) {
        if (has_failed ? try_to_recover(self) : keep_up(self, backend_steady_ms()))
            backend_recover(base);
        else
            note_failure(self);
        sqlite_note_files(&self->file);
    }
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
    int64_t now_ms = sqlite_now_ms(&self->file);
    for (live_room *room = self->pending.rooms; room; room = room->hh.next) {
        if (room->lease)
            journal_touch(&self->pending, room, now_ms);
        room->lease = 0;
    }
    if (sqlite_was_overwritten(&self->file))
        sqlite3_db_config(self->file.db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    else if (!sqlite_fold(&self->file, &self->pending))
        note_failure(self);
    sqlite_file_close(&self->file);
    free_store(self);
}

backend *sqlite_open(const store_options *options, buffer *problem)
{
    sqlite_store *self = alloc_zeroed(1, sizeof *self);
    self->base = (backend){.run = run, .maintain = maintain, .close = close_store, .healthy = true};
    self->options = *options;
    if (!sqlite_file_open(&self->file, options->location, &self->pending, problem)) {
        free_store(self);
        return NULL;
    }
    sqlite_note_files(&self->file);
    return &self->base;
}
