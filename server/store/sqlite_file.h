/* A SQLite file that this server alone holds: its lock, its schema and its statements. */
#ifndef ONCEMORE_STORE_SQLITE_FILE_H
#define ONCEMORE_STORE_SQLITE_FILE_H

#include <sqlite3.h>
#include <sys/stat.h>

#include "server/store/journal.h"

enum { SQLITE_FILE_APPLICATION_ID = 0x4F6E4D6F }; /* "OnMo" */

typedef enum sql_name {
    SQL_BEGIN,
    SQL_COMMIT,
    SQL_READ_CLOCK,
    SQL_WRITE_CLOCK,
    SQL_READ_JOURNAL,
    SQL_APPEND_JOURNAL,
    SQL_EMPTY_JOURNAL,
    SQL_READ_ROOM,
    SQL_LIST_ROOMS,
    SQL_WRITE_ROOM,
    SQL_WRITE_SNAPSHOT,
    SQL_WRITE_PROGRESS,
    SQL_TOUCH_ROOM,
    SQL_DELETE_ROOM,
    SQL_READ_PACK,
    SQL_HAS_PACK,
    SQL_WRITE_PACK,
    SQL_READ_REPLAY,
    SQL_START_REPLAY,
    SQL_APPEND_REPLAY,
    SQL_END_REPLAY,
    SQL_DROP_UNFINISHED,
    SQL_READ_RECORD,
    SQL_WRITE_RECORD,
    SQL_DELETE_RECORD,
    SQL_LIST_RECORDS,
    SQL_USED_BYTES,
    SQL_OLD_ROOMS,
    SQL_NTH_LATEST_USE,
    SQL_SWEEP_REPLAYS,
    SQL_SWEEP_RECORDS,
    SQL_SWEEP_PACKS,
    SQL_COUNT,
} sql_name;

/* What tells a store's file from other stores, from its backups and from its own older copies. */
typedef struct file_mark {
    bool is_read;
    int64_t store, layout, clock_ms;
} file_mark;

typedef struct sqlite_file {
    sqlite3 *db;
    int lock;
    struct stat last_seen, log_last_seen; /* see sqlite_watch.h */
    file_mark last_mark;
    int64_t clock_offset_ms, stored_clock_ms;
    sqlite3_stmt *statements[SQL_COUNT];
    bool failed; /* stays set, and statements do nothing, until sql_settle */
    char reason[200];
} sqlite_file;

/* Also reads the journal. A file that is refused is left as it was. */
bool sqlite_file_open(sqlite_file *file, const char *path, journal *pending, buffer *problem);
void sqlite_file_close(sqlite_file *file);

/* Whether the first bytes of an open file mark it as a store. */
bool sqlite_is_store(int descriptor);
/* Whether they also show that a server has run on it, which tells a store from a backup. */
bool sqlite_was_served(int descriptor);
int sqlite_schema_version(void);

/* As the file itself has it, whatever its log holds. */
file_mark sqlite_read_mark(const char *path);

/* The store's clock, which runs only while a server does. */
int64_t sqlite_now_ms(const sqlite_file *file);
void sqlite_write_clock(sqlite_file *file);

/* Keeps the log to a quarter of the disk's free space. It can start over only once the file has
 * grown to take in what it holds, so a log that took the last space would stay full for ever. */
void sqlite_file_fit_log(sqlite_file *file);

/* Empties a long log, unless someone is reading it: a start after a crash must read it all. */
void sqlite_file_trim_log(sqlite_file *file);

/* Element n takes the schema from version n to n + 1; NULL ends the list. */
extern const char *const sqlite_migrations[];
extern const char *const sqlite_statements[SQL_COUNT];

typedef struct sql_value {
    int type; /* SQLITE_INTEGER and the like; 0 ends a list */
    int64_t integer;
    span bytes;
} sql_value;

sql_value sql_int(int64_t value);
sql_value sql_text(const char *text);
sql_value sql_blob(span bytes);
sql_value sql_hash(const uint8_t *hash);
sql_value sql_pack(const pack_name *pack);

/* A statement to step through with sql_next, which is false after the last row or a failure. */
sqlite3_stmt *sql_query(sqlite_file *file, sql_name name, const sql_value *values);
bool sql_next(sqlite_file *file, sqlite3_stmt *statement);
span sql_column(sqlite3_stmt *statement, int column);

/* Opens a transaction, unless one is open. */
void sql_begin(sqlite_file *file);

/* Runs a statement to its end and returns how many rows it gave. */
int sql_run(sqlite_file *file, sql_name name, const sql_value *values);

/* The first value of its last row, or 0. */
int64_t sql_number(sqlite_file *file, sql_name name, const sql_value *values);

#define SQL_VALUES(...) ((const sql_value[]){__VA_ARGS__, {0}})

/* Whether everything since the last call worked. If not, an open transaction is rolled back. */
bool sql_settle(sqlite_file *file);

/* Notes the connection's last error. */
void sql_fail(sqlite_file *file);

#endif
