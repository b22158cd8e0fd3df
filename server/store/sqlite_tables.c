#include "server/store/sqlite_tables.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

#include "server/store/backend.h"

enum {
    SWEEP_ROWS = 128,
    SWEEP_PACKS = 4,
    TRIM_REPLAYS = 8,
    MAX_TRIMMED_REPLAYS = 1024,
    /* Deleting needs space too, so it starts this far from a full disk, or a quarter of the way. */
    HEADROOM_BYTES = 64 << 20,
    /* A leased room's time of use is indexed, so it is not worth writing at every fold. */
    USE_PRECISION_MS = 60000,
};

static void fold_tail(sqlite_file *file, const replay_tail *tail, const char *code)
{
    sql_value id = sql_text(tail->id);
    if (!tail->start)
        sql_run(file, SQL_START_REPLAY, SQL_VALUES(id, sql_text(code), sql_pack(&tail->pack)));
    sql_run(file, SQL_APPEND_REPLAY,
            SQL_VALUES(id, sql_int(tail->start), sql_blob(buffer_span(&tail->bytes))));
}

static void fold_room(sqlite_file *file, live_room *room)
{
    sql_value code = sql_text(room->code), used = sql_int(room->used_ms);
    sql_value snapshot = sql_blob(buffer_span(&room->snapshot));
    if (room->deleted) {
        sql_run(file, SQL_DELETE_ROOM, SQL_VALUES(code));
        return;
    }
    if (room->has_packs) {
        sql_run(
            file, SQL_WRITE_ROOM,
            SQL_VALUES(code, used, sql_pack(&room->packs[0]), sql_pack(&room->packs[1]), snapshot));
        room->row_used_ms = room->used_ms;
    } else if (room->has_snapshot) {
        sql_run(file, SQL_WRITE_SNAPSHOT, SQL_VALUES(code, snapshot));
    }
    if (!room->has_packs &&
        (!room->lease || room->used_ms - room->row_used_ms > USE_PRECISION_MS)) {
        sql_run(file, SQL_TOUCH_ROOM, SQL_VALUES(code, used));
        room->row_used_ms = room->used_ms;
    }
    if (room->drops_replays)
        sql_run(file, SQL_DROP_UNFINISHED,
                SQL_VALUES(code, sql_text(room->tail ? room->tail->id : "")));
    if (room->tail)
        fold_tail(file, room->tail, room->code);
}

bool sqlite_fold(sqlite_file *file, journal *pending)
{
    if (!pending->dirty && !pending->bytes)
        return true;
    sql_run(file, SQL_BEGIN, NULL);
    sql_run(file, SQL_EMPTY_JOURNAL, NULL);
    /* Before the rooms, which take their unfinished replays with them. */
    for (const replay_tail *tail = pending->finished; tail; tail = tail->hh.next) {
        fold_tail(file, tail, "");
        sql_run(file, SQL_END_REPLAY, SQL_VALUES(sql_text(tail->id), sql_int(tail->ended_ms)));
    }
    for (live_room *room = pending->dirty; room; room = room->next_dirty)
        fold_room(file, room);
    sql_run(file, SQL_COMMIT, NULL);
    if (!sql_settle(file))
        return false;
    journal_clear(pending);
    return true;
}

/* Returns whether the slice was full. */
static bool sweep_rooms(sqlite_file *file, const journal *pending, int64_t now_ms, int64_t keep_ms)
{
    char codes[SWEEP_ROWS][STORE_CODE_SIZE];
    size_t count = 0;
    sqlite3_stmt *rows = sql_query(file, SQL_EXPIRED_ROOMS,
                                   SQL_VALUES(sql_int(now_ms - keep_ms), sql_int(SWEEP_ROWS)));
    while (sql_next(file, rows)) {
        span code = sql_column(rows, 0);
        snprintf(codes[count++], STORE_CODE_SIZE, "%.*s", (int)code.length, code.data);
    }
    size_t leased = 0;
    for (size_t i = 0; i < count; i++) {
        if (journal_find(pending, codes[i])) {
            sql_run(file, SQL_TOUCH_ROOM, SQL_VALUES(sql_text(codes[i]), sql_int(now_ms)));
            leased++;
        } else {
            sql_run(file, SQL_DELETE_ROOM, SQL_VALUES(sql_text(codes[i])));
        }
    }
    /* With next to no time to keep, leased rooms expire again at once and would never run out. */
    return count == SWEEP_ROWS && leased < count;
}

int64_t sqlite_used_bytes(sqlite_file *file)
{
    int64_t bytes = 0;
    for (sqlite3_stmt *rows = sql_query(file, SQL_USED_BYTES, NULL); sql_next(file, rows);)
        bytes = sqlite3_column_int64(rows, 0);
    return bytes;
}

static int64_t largest_possible_bytes(const sqlite_file *file)
{
    struct statvfs disk;
    struct rlimit limit;
    uint64_t bytes = INT64_MAX;
    if (fstatvfs(file->lock, &disk) == 0 && disk.f_blocks)
        bytes = (uint64_t)file->last_seen.st_size + (uint64_t)disk.f_bavail * disk.f_frsize;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < bytes)
        bytes = limit.rlim_cur;
    return (int64_t)bytes;
}

bool sqlite_is_short_of_space(sqlite_file *file, const store_options *options)
{
    int64_t used = sqlite_used_bytes(file), possible = largest_possible_bytes(file);
    int64_t headroom = possible / 4 < HEADROOM_BYTES ? possible / 4 : HEADROOM_BYTES;
    return used > possible - headroom || (options->max_bytes && used > options->max_bytes);
}

/* Returns whether the slice was full. */
static bool delete_slice(sqlite_file *file, sql_name name, int64_t before_ms, int rows)
{
    sql_run(file, name, SQL_VALUES(sql_int(before_ms), sql_int(rows)));
    return sqlite3_changes(file->db) == rows;
}

/* Returns whether there is more to do. */
static bool make_space(sqlite_file *file, const store_options *options)
{
    for (int rows = 0; rows < MAX_TRIMMED_REPLAYS; rows += TRIM_REPLAYS)
        if (!sqlite_is_short_of_space(file, options) ||
            !delete_slice(file, SQL_SWEEP_REPLAYS, INT64_MAX, TRIM_REPLAYS))
            return false;
    return true;
}

sweep_result sqlite_sweep(sqlite_file *file, const journal *pending, const store_options *options)
{
    int64_t now_ms = backend_calendar_ms();
    sql_run(file, SQL_BEGIN, NULL);
    bool has_more = sweep_rooms(file, pending, now_ms, options->keep_rooms_ms);
    has_more |=
        delete_slice(file, SQL_SWEEP_REPLAYS, now_ms - options->keep_replays_ms, SWEEP_ROWS);
    has_more |= delete_slice(file, SQL_SWEEP_RECORDS, now_ms, SWEEP_ROWS);
    has_more |= make_space(file, options);
    /* A pack that only the journal names would go too. */
    if (!pending->bytes) {
        sql_run(file, SQL_SWEEP_PACKS, SQL_VALUES(sql_int(SWEEP_PACKS)));
        has_more |= sqlite3_changes(file->db) == SWEEP_PACKS;
    }
    sql_run(file, SQL_COMMIT, NULL);
    if (!sql_settle(file))
        return SWEEP_FAILED;
    return has_more ? SWEEP_MORE : SWEEP_DONE;
}
