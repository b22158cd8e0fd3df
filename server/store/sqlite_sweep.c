#include "server/store/sqlite_sweep.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

enum {
    SWEEP_ROWS = 128,
    SWEEP_PACKS = 4,
    TRIM_ROWS = 8,
    MAX_TRIMMED_ROWS = 1024,
    /* Deleting needs space too, so it starts this far from a full disk, or a quarter of the way. */
    HEADROOM_BYTES = 64 << 20,
    CLOCK_PRECISION_MS = 30000,
};

typedef struct sweep {
    sqlite_file *file;
    const journal *pending;
    const store_options *options;
    int64_t now_ms;
    sweep_counts counts;
} sweep;

/* Looks at up to `limit` rooms and returns how many. One that is in play counts as just used. */
static int remove_rooms(sweep *at, store_progress progress, int64_t before_ms, int limit,
                        int64_t *removed)
{
    char codes[SWEEP_ROWS][STORE_CODE_SIZE];
    int count = 0;
    sqlite3_stmt *rows = sql_query(
        at->file, SQL_OLD_ROOMS, SQL_VALUES(sql_int(progress), sql_int(before_ms), sql_int(limit)));
    while (sql_next(at->file, rows)) {
        span code = sql_column(rows, 0);
        snprintf(codes[count++], STORE_CODE_SIZE, "%.*s", (int)code.length, code.data);
    }
    for (int i = 0; i < count; i++) {
        if (journal_find(at->pending, codes[i])) {
            sql_run(at->file, SQL_TOUCH_ROOM, SQL_VALUES(sql_text(codes[i]), sql_int(at->now_ms)));
        } else {
            sql_run(at->file, SQL_DELETE_ROOM, SQL_VALUES(sql_text(codes[i])));
            ++*removed;
        }
    }
    return count;
}

static int remove_rows(sweep *at, sql_name name, int64_t before_ms, int limit, int64_t *removed)
{
    sql_run(at->file, name, SQL_VALUES(sql_int(before_ms), sql_int(limit)));
    int count = at->file->failed ? 0 : sqlite3_changes(at->file->db);
    *removed += count;
    return count;
}

/* Returns whether there is more to do. */
static bool expire(sweep *at)
{
    sweep_counts *counts = &at->counts;
    bool has_more = false;
    for (store_progress progress = backend_expiring_progress(at->options);
         progress <= STORE_UNPLAYED; progress++) {
        /* With next to no time to keep, rooms in play come up again and would never run out. */
        int64_t before = counts->expired_rooms;
        has_more |= remove_rooms(at, progress, at->now_ms - at->options->keep_rooms_ms, SWEEP_ROWS,
                                 &counts->expired_rooms) == SWEEP_ROWS &&
                    counts->expired_rooms > before;
    }
    has_more |= remove_rows(at, SQL_SWEEP_REPLAYS, at->now_ms - at->options->keep_replays_ms,
                            SWEEP_ROWS, &counts->expired_replays) == SWEEP_ROWS;
    has_more |= remove_rows(at, SQL_SWEEP_RECORDS, at->now_ms, SWEEP_ROWS,
                            &counts->expired_records) == SWEEP_ROWS;
    return has_more;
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

bool sqlite_is_past_cap(sqlite_file *file, const store_options *options)
{
    return options->max_bytes && sql_number(file, SQL_USED_BYTES, NULL) > options->max_bytes;
}

bool sqlite_is_short_of_space(sqlite_file *file, const store_options *options)
{
    int64_t possible = largest_possible_bytes(file);
    int64_t headroom = possible / 4 < HEADROOM_BYTES ? possible / 4 : HEADROOM_BYTES;
    return sql_number(file, SQL_USED_BYTES, NULL) > possible - headroom ||
           sqlite_is_past_cap(file, options);
}

/* False if nothing is left that may go. */
static bool drop_least_valued(sweep *at)
{
    sweep_counts *counts = &at->counts;
    int64_t spared_since_ms =
        sql_number(at->file, SQL_NTH_LATEST_USE,
                   SQL_VALUES(sql_int(STORE_UNPLAYED), sql_int(SPARED_UNPLAYED_ROOMS)));
    return remove_rooms(at, STORE_UNPLAYED, spared_since_ms, TRIM_ROWS, &counts->dropped_rooms) ||
           remove_rows(at, SQL_SWEEP_REPLAYS, INT64_MAX, TRIM_ROWS, &counts->dropped_replays) ||
           remove_rooms(at, STORE_UNPLAYED, at->now_ms, TRIM_ROWS, &counts->dropped_rooms);
}

/* Returns whether there is more to do. */
static bool make_space(sweep *at)
{
    for (int rows = 0; rows < MAX_TRIMMED_ROWS; rows += TRIM_ROWS)
        if (!sqlite_is_short_of_space(at->file, at->options) || !drop_least_valued(at))
            return false;
    return true;
}

sweep_result sqlite_sweep(sqlite_file *file, const journal *pending, const store_options *options,
                          sweep_counts *swept)
{
    sweep at = {file, pending, options, sqlite_now_ms(file), *swept};
    sql_run(file, SQL_BEGIN, NULL);
    if (at.now_ms - file->stored_clock_ms > CLOCK_PRECISION_MS)
        sqlite_write_clock(file);
    bool has_more = expire(&at);
    has_more |= make_space(&at);
    /* A pack that only the journal names would go too. */
    if (!pending->bytes) {
        sql_run(file, SQL_SWEEP_PACKS, SQL_VALUES(sql_int(SWEEP_PACKS)));
        has_more |= sqlite3_changes(file->db) == SWEEP_PACKS;
    }
    sql_run(file, SQL_COMMIT, NULL);
    if (!sql_settle(file))
        return SWEEP_FAILED;
    *swept = at.counts;
    return has_more ? SWEEP_MORE : SWEEP_DONE;
}
