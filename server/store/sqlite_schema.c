/* A migration never changes once it is released. */
#include "server/store/sqlite_file.h"

const char *const sqlite_migrations[] = {
    "CREATE TABLE journal (number INTEGER PRIMARY KEY, entries BLOB NOT NULL);"
    "CREATE TABLE packs (hash BLOB PRIMARY KEY, text BLOB NOT NULL);"
    "CREATE TABLE rooms (code TEXT PRIMARY KEY, used_ms INTEGER NOT NULL,"
    "  pack BLOB, battle_pack BLOB, snapshot BLOB NOT NULL);"
    "CREATE INDEX rooms_by_use ON rooms (used_ms);"
    "CREATE INDEX rooms_by_pack ON rooms (pack);"
    "CREATE INDEX rooms_by_battle_pack ON rooms (battle_pack);"
    /* A replay has a room until it ends. */
    "CREATE TABLE replays (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,"
    "  room TEXT, ended_ms INTEGER, pack BLOB);"
    "CREATE INDEX replays_by_room ON replays (room) WHERE room IS NOT NULL;"
    "CREATE INDEX replays_by_end ON replays (ended_ms) WHERE ended_ms IS NOT NULL;"
    "CREATE INDEX replays_by_pack ON replays (pack);"
    "CREATE TABLE replay_parts (replay INTEGER NOT NULL, start INTEGER NOT NULL,"
    "  bytes BLOB NOT NULL, PRIMARY KEY (replay, start));"
    "CREATE TRIGGER replay_deleted AFTER DELETE ON replays BEGIN"
    "  DELETE FROM replay_parts WHERE replay = old.number; END;"
    "CREATE TRIGGER room_deleted AFTER DELETE ON rooms BEGIN"
    "  DELETE FROM replays WHERE room = old.code; END;",

    /* Version 0.2 made this table without raising the schema's version, so it may exist. */
    /* A write replaces the row, so `number` is the order of writing. */
    "CREATE TABLE IF NOT EXISTS records (number INTEGER PRIMARY KEY, kind TEXT NOT NULL,"
    "  key TEXT NOT NULL, version INTEGER NOT NULL, stage INTEGER NOT NULL,"
    "  expires_ms INTEGER NOT NULL, bytes BLOB NOT NULL, UNIQUE (kind, key));"
    "CREATE INDEX IF NOT EXISTS records_by_stage ON records (kind, stage);"
    "CREATE INDEX IF NOT EXISTS records_by_expiry ON records (expires_ms);",

    /* From here on, every time is on the store's clock, which runs only while a server does. It
     * starts where the calendar stood when the store was last used. */
    "CREATE TABLE clock (store INTEGER NOT NULL, now_ms INTEGER NOT NULL);"
    "INSERT INTO clock VALUES (random(), min(strftime('%s') * 1000, max("
    "  coalesce((SELECT max(used_ms) FROM rooms), 0),"
    "  coalesce((SELECT max(ended_ms) FROM replays WHERE ended_ms IS NOT NULL), 0))));"
    "ALTER TABLE rooms ADD COLUMN progress INTEGER NOT NULL DEFAULT 0;"
    "DROP INDEX rooms_by_use;"
    "CREATE INDEX rooms_by_progress ON rooms (progress, used_ms);"
    "ALTER TABLE records RENAME COLUMN stage TO status;"
    "ALTER TABLE records ADD COLUMN room TEXT;"
    "CREATE INDEX records_by_room ON records (room) WHERE room IS NOT NULL;"
    "CREATE TRIGGER room_deleted_with_records AFTER DELETE ON rooms BEGIN"
    "  DELETE FROM records WHERE room = old.code; END;",
    NULL,
};

const char *const sqlite_statements[SQL_COUNT] = {
    [SQL_BEGIN] = "BEGIN IMMEDIATE",
    [SQL_COMMIT] = "COMMIT",
    [SQL_READ_CLOCK] = "SELECT now_ms FROM clock",
    [SQL_WRITE_CLOCK] = "UPDATE clock SET now_ms = ?1",
    [SQL_READ_JOURNAL] = "SELECT entries FROM journal ORDER BY number",
    [SQL_APPEND_JOURNAL] = "INSERT INTO journal (entries) VALUES (?1)",
    [SQL_EMPTY_JOURNAL] = "DELETE FROM journal",

    [SQL_READ_ROOM] = "SELECT snapshot, pack, battle_pack FROM rooms WHERE code = ?1",
    [SQL_LIST_ROOMS] = "SELECT code, snapshot FROM rooms WHERE code > ?1 ORDER BY code LIMIT ?2",
    [SQL_WRITE_ROOM] = ("INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
                        " ON CONFLICT (code) DO UPDATE SET used_ms = ?2, pack = ?3,"
                        " battle_pack = ?4, snapshot = ?5, progress = ?6"),
    [SQL_WRITE_SNAPSHOT] = "UPDATE rooms SET snapshot = ?2 WHERE code = ?1",
    /* Apart from the snapshot, since setting an indexed column costs even if it stays the same. */
    [SQL_WRITE_PROGRESS] = "UPDATE rooms SET progress = ?2 WHERE code = ?1 AND progress <> ?2",
    [SQL_TOUCH_ROOM] = "UPDATE rooms SET used_ms = ?2 WHERE code = ?1",
    [SQL_DELETE_ROOM] = "DELETE FROM rooms WHERE code = ?1",

    [SQL_READ_PACK] = "SELECT text FROM packs WHERE hash = ?1",
    [SQL_HAS_PACK] = "SELECT 1 FROM packs WHERE hash = ?1",
    [SQL_WRITE_PACK] = "INSERT INTO packs VALUES (?1, ?2)",

    /* ?2: also if the tables do not know yet that it ended. */
    [SQL_READ_REPLAY] = ("SELECT bytes FROM replays JOIN replay_parts ON replay = number"
                         " WHERE id = ?1 AND (?2 OR ended_ms IS NOT NULL) ORDER BY start"),
    [SQL_START_REPLAY] = "INSERT OR IGNORE INTO replays (id, room, pack) VALUES (?1, ?2, ?3)",
    [SQL_APPEND_REPLAY] = ("INSERT OR IGNORE INTO replay_parts"
                           " VALUES ((SELECT number FROM replays WHERE id = ?1), ?2, ?3)"),
    [SQL_END_REPLAY] = "UPDATE replays SET room = NULL, ended_ms = ?2 WHERE id = ?1",
    [SQL_DROP_UNFINISHED] = "DELETE FROM replays WHERE room = ?1 AND id <> ?2",

    [SQL_READ_RECORD] = ("SELECT bytes, version, status FROM records"
                         " WHERE kind = ?1 AND key = ?2 AND expires_ms > ?3"),
    [SQL_WRITE_RECORD] = "REPLACE INTO records VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)",
    [SQL_DELETE_RECORD] = "DELETE FROM records WHERE kind = ?1 AND key = ?2",
    [SQL_LIST_RECORDS] = ("SELECT key, bytes, number FROM records INDEXED BY records_by_stage"
                          " WHERE kind = ?1 AND status = ?2 AND expires_ms > ?3 AND number > ?6"
                          " ORDER BY number LIMIT ?4 OFFSET ?5"),

    [SQL_USED_BYTES] = ("SELECT (page_count - freelist_count) * page_size"
                        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"),
    [SQL_OLD_ROOMS] = ("SELECT code FROM rooms WHERE progress = ?1 AND used_ms < ?2"
                       " ORDER BY used_ms LIMIT ?3"),
    [SQL_NTH_LATEST_USE] = ("SELECT used_ms FROM rooms WHERE progress = ?1"
                            " ORDER BY used_ms DESC LIMIT 1 OFFSET ?2 - 1"),
    [SQL_SWEEP_REPLAYS] = ("DELETE FROM replays WHERE number IN"
                           " (SELECT number FROM replays WHERE ended_ms < ?1"
                           " ORDER BY ended_ms LIMIT ?2)"),
    [SQL_SWEEP_RECORDS] = ("DELETE FROM records WHERE number IN"
                           " (SELECT number FROM records WHERE expires_ms <= ?1 LIMIT ?2)"),
    [SQL_SWEEP_PACKS] = ("DELETE FROM packs WHERE hash IN (SELECT hash FROM packs"
                         " WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE pack = hash)"
                         " AND NOT EXISTS (SELECT 1 FROM rooms WHERE battle_pack = hash)"
                         " AND NOT EXISTS (SELECT 1 FROM replays WHERE pack = hash) LIMIT ?1)"),
};
