#include "server/store/sqlite_tables.h"

/* A leased room's time of use is indexed, so it is not worth writing at every fold. */
enum { USE_PRECISION_MS = 60000 };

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
        sql_run(file, SQL_WRITE_ROOM,
                SQL_VALUES(code, used, sql_pack(&room->packs[0]), sql_pack(&room->packs[1]),
                           snapshot, sql_int(room->progress)));
        room->row_used_ms = room->used_ms;
    } else if (room->has_snapshot) {
        sql_run(file, SQL_WRITE_SNAPSHOT, SQL_VALUES(code, snapshot));
        sql_run(file, SQL_WRITE_PROGRESS, SQL_VALUES(code, sql_int(room->progress)));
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
    sql_run(file, SQL_BEGIN, NULL);
    sql_run(file, SQL_EMPTY_JOURNAL, NULL);
    sqlite_write_clock(file);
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
