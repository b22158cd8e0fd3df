/* Opening a file. Nothing is written until every reason to refuse it has been ruled out. */
#include "server/store/sqlite_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/text/alloc.h"
#include "server/store/backend.h"

enum {
    HEADER_BYTES = 100,
    HEADER_WRITE_VERSION_AT = 18,
    WRITE_VERSION_WITH_LOG = 2,
    HEADER_APPLICATION_ID_AT = 68,
    /* A server that was just killed may need a moment to let go. */
    LOCK_TRIES = 100,
    LOCK_RETRY_US = 10000,
    BUSY_TIMEOUT_MS = 1000,
    /* A larger file is only sampled, so that start-up does not grow with it. */
    MAX_FULLY_CHECKED_BYTES = 4 << 20,
    LONG_LOG_BYTES = 1 << 20,
    PAGE_BYTES = 4096,
    MIN_LOG_PAGES = 16,
    MAX_LOG_PAGES = 1000, /* as SQLite has it by default */
    PRIVATE_MODE = 0600,
};

/* The last statement reads, which makes the log exist, so that it can be watched from the start. */
static const char settings[] = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                               "PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY;"
                               "PRAGMA journal_size_limit = 16777216; PRAGMA user_version;";

/* Walks down the edges of the tables and indexes that every version of the schema has. */
static const char samples[] =
    "SELECT min(rowid) FROM rooms; SELECT max(rowid) FROM rooms; SELECT max(code) FROM rooms;"
    "SELECT max(pack) FROM rooms;"
    "SELECT max(battle_pack) FROM rooms; SELECT max(rowid) FROM packs; SELECT max(hash) FROM packs;"
    "SELECT min(rowid) FROM replays; SELECT max(rowid) FROM replays; SELECT max(id) FROM replays;"
    "SELECT max(pack) FROM replays; SELECT max(room) FROM replays WHERE room IS NOT NULL;"
    "SELECT min(ended_ms) FROM replays WHERE ended_ms IS NOT NULL;"
    "SELECT min(rowid) FROM replay_parts; SELECT max(rowid) FROM replay_parts;"
    "SELECT max(replay) FROM replay_parts;";

typedef struct opening {
    sqlite_file *file;
    const char *path;
    char real_path[PATH_MAX];
    off_t size;
    buffer *problem;
} opening;

static bool refuse(const opening *at, const char *reason)
{
    buffer_add_format(at->problem, "cannot use the store %s: %s", at->path, reason);
    return false;
}

static bool refuse_corrupt(const opening *at)
{
    return refuse(at, "the file is corrupt; it was left untouched, so restore a backup or move it "
                      "away");
}

static bool refuse_for_last_error(const opening *at)
{
    int code = sqlite3_errcode(at->file->db);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        return refuse_corrupt(at);
    sql_fail(at->file);
    return refuse(at, at->file->reason);
}

static bool execute(const opening *at, const char *sql)
{
    return sqlite3_exec(at->file->db, sql, NULL, NULL, NULL) == SQLITE_OK ||
           refuse_for_last_error(at);
}

/* flock is apart from SQLite's own locks, so backups may read, and it dies with its process. */
static bool lock_file(opening *at)
{
    int lock = at->file->lock = open(at->path, O_RDWR | O_CREAT | O_CLOEXEC, PRIVATE_MODE);
    if (lock < 0 || !realpath(at->path, at->real_path))
        return refuse(at, strerror(errno));
    for (int tries = 1; flock(lock, LOCK_EX | LOCK_NB) != 0; tries++) {
        if (errno != EWOULDBLOCK)
            return refuse(at, strerror(errno));
        if (tries == LOCK_TRIES)
            return refuse(at, "it is in use by another server; stop that one or pick another --db");
        usleep(LOCK_RETRY_US);
    }
    struct stat status;
    if (fstat(lock, &status) != 0 || !S_ISREG(status.st_mode))
        return refuse(at, "it is not a regular file");
    at->size = status.st_size;
    return true;
}

static bool read_header(int descriptor, unsigned char header[HEADER_BYTES])
{
    static const char magic[] = "SQLite format 3";
    return pread(descriptor, header, HEADER_BYTES, 0) == HEADER_BYTES &&
           memcmp(header, magic, sizeof magic) == 0;
}

/* By hand, because SQLite would repair another program's file merely on reading it. */
bool sqlite_is_store(int descriptor)
{
    unsigned char header[HEADER_BYTES];
    if (!read_header(descriptor, header))
        return false;
    uint32_t id = 0;
    for (size_t i = 0; i < sizeof id; i++)
        id = id << 8 | header[HEADER_APPLICATION_ID_AT + i];
    return id == SQLITE_FILE_APPLICATION_ID;
}

bool sqlite_was_served(int descriptor)
{
    unsigned char header[HEADER_BYTES];
    return read_header(descriptor, header) &&
           header[HEADER_WRITE_VERSION_AT] == WRITE_VERSION_WITH_LOG;
}

file_mark sqlite_read_mark(const char *path)
{
    buffer uri = {0};
    buffer_add_text(&uri, "file:");
    for (const char *at = path; *at; at++)
        buffer_add_format(&uri, "%%%02X", (unsigned char)*at);
    buffer_add_text(&uri, "?immutable=1");
    sqlite3 *db;
    sqlite3_stmt *row = NULL;
    file_mark mark = {0};
    /* In the middle of a checkpoint the file is shorter than its header says, which SQLite
     * overlooks only with a writable schema. */
    if (!sqlite3_open_v2(buffer_text(&uri), &db, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL) &&
        !sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL) &&
        !sqlite3_prepare_v2(
            db, "SELECT store, schema_version, now_ms FROM clock, pragma_schema_version", -1, &row,
            NULL) &&
        sqlite3_step(row) == SQLITE_ROW)
        mark = (file_mark){true, sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                           sqlite3_column_int64(row, 2)};
    sqlite3_finalize(row);
    sqlite3_close(db);
    buffer_free(&uri);
    return mark;
}

static bool check_header(const opening *at)
{
    unsigned char header[HEADER_BYTES];
    if (!at->size || sqlite_is_store(at->file->lock))
        return true;
    return refuse(at, read_header(at->file->lock, header)
                          ? "it is another program's database; it was left untouched"
                          : "the file is corrupt or not a database; it was left untouched");
}

static void name_companion(const opening *at, const char *suffix, char path[PATH_MAX + 8])
{
    snprintf(path, PATH_MAX + 8, "%s%s", at->real_path, suffix);
}

static bool connect_file(const opening *at)
{
    sqlite3 **db = &at->file->db;
    if (sqlite3_open_v2(at->real_path, db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL))
        return refuse_for_last_error(at);
    sqlite3_busy_timeout(*db, BUSY_TIMEOUT_MS);
    /* Closing would move a log that a crash left into the file, even after a refusal. */
    char log_path[PATH_MAX + 8];
    name_companion(at, "-wal", log_path);
    sqlite3_db_config(*db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, access(log_path, F_OK) == 0, NULL);
    return true;
}

static bool read_number(const opening *at, const char *sql, int *number)
{
    sqlite3_stmt *statement;
    bool has_row = sqlite3_prepare_v2(at->file->db, sql, -1, &statement, NULL) == SQLITE_OK &&
                   sqlite3_step(statement) == SQLITE_ROW;
    if (has_row)
        *number = sqlite3_column_int(statement, 0);
    else
        refuse_for_last_error(at);
    sqlite3_finalize(statement);
    return has_row;
}

int sqlite_schema_version(void)
{
    int version = 0;
    while (sqlite_migrations[version])
        version++;
    return version;
}

static bool check_version(const opening *at, int *version)
{
    int known = sqlite_schema_version();
    if (!read_number(at, "PRAGMA user_version", version))
        return false;
    if (*version <= known)
        return *version >= 0 ||
               refuse(at, "its schema has no known version; it was left untouched");
    char reason[160];
    snprintf(reason, sizeof reason,
             "its schema is version %d, newer than this program's %d; it was left untouched, so "
             "upgrade oncemore",
             *version, known);
    return refuse(at, reason);
}

static bool check_pages(const opening *at)
{
    int is_sound = true;
    if (at->size && at->size <= MAX_FULLY_CHECKED_BYTES &&
        !read_number(at, "SELECT quick_check = 'ok' FROM pragma_quick_check", &is_sound))
        return false;
    return is_sound || refuse_corrupt(at);
}

static void make_private(const opening *at)
{
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char path[PATH_MAX + 8];
        name_companion(at, suffixes[i], path);
        (void)chmod(path, PRIVATE_MODE);
    }
}

/* A new file gets its schema before it gets a log, so that its own header says whose it is. */
static bool migrate(const opening *at, int version)
{
    if (!sqlite_migrations[version])
        return true;
    buffer sql = {0};
    buffer_add_text(&sql, "BEGIN IMMEDIATE;");
    while (sqlite_migrations[version])
        buffer_add_text(&sql, sqlite_migrations[version++]);
    buffer_add_format(&sql, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT;",
                      SQLITE_FILE_APPLICATION_ID, version);
    bool migrated = execute(at, buffer_text(&sql));
    buffer_free(&sql);
    return migrated;
}

static bool read_journal(const opening *at, journal *pending)
{
    bool is_sound = true;
    sqlite3_stmt *rows = sql_query(at->file, SQL_READ_JOURNAL, NULL);
    while (sql_next(at->file, rows))
        is_sound = is_sound && journal_apply(pending, sql_column(rows, 0));
    if (at->file->failed)
        return refuse_for_last_error(at);
    return is_sound ||
           refuse(at, "its journal cannot be read; it was left untouched, so restore a backup");
}

int64_t sqlite_now_ms(const sqlite_file *file)
{
    return backend_steady_ms() + file->clock_offset_ms;
}

void sqlite_write_clock(sqlite_file *file)
{
    file->stored_clock_ms = sqlite_now_ms(file);
    sql_run(file, SQL_WRITE_CLOCK, SQL_VALUES(sql_int(file->stored_clock_ms)));
}

static bool start_clock(const opening *at, const journal *pending)
{
    sqlite_file *file = at->file;
    file->stored_clock_ms = sql_number(file, SQL_READ_CLOCK, NULL);
    int64_t now_ms =
        pending->last_row_ms > file->stored_clock_ms ? pending->last_row_ms : file->stored_clock_ms;
    file->clock_offset_ms = now_ms - backend_steady_ms();
    return !file->failed || refuse_for_last_error(at);
}

bool sqlite_file_open(sqlite_file *file, const char *path, journal *pending, buffer *problem)
{
    opening at = {.file = file, .path = path, .problem = problem};
    int version = 0;
    if (lock_file(&at) && check_header(&at) && connect_file(&at) && check_version(&at, &version) &&
        check_pages(&at) && (!version || (execute(&at, samples) && read_journal(&at, pending))) &&
        migrate(&at, version) && start_clock(&at, pending) && execute(&at, settings)) {
        /* A migration must reach the file itself, where its mark is read. */
        sqlite3_wal_checkpoint_v2(file->db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
        make_private(&at);
        sqlite3_db_config(file->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
        return true;
    }
    sqlite_file_close(file);
    return false;
}

void sqlite_file_fit_log(sqlite_file *file)
{
    struct statvfs disk;
    if (fstatvfs(file->lock, &disk) != 0 || !disk.f_blocks)
        return;
    uint64_t pages = (uint64_t)disk.f_bavail * disk.f_frsize / 4 / PAGE_BYTES;
    if (pages < MIN_LOG_PAGES)
        pages = MIN_LOG_PAGES;
    sqlite3_wal_autocheckpoint(file->db, pages < MAX_LOG_PAGES ? (int)pages : MAX_LOG_PAGES);
}

void sqlite_file_trim_log(sqlite_file *file)
{
    struct stat status;
    if (stat(sqlite3_filename_wal(sqlite3_db_filename(file->db, "main")), &status) != 0 ||
        status.st_size < LONG_LOG_BYTES)
        return;
    sqlite3_busy_timeout(file->db, 0);
    sqlite3_wal_checkpoint_v2(file->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(file->db, BUSY_TIMEOUT_MS);
}

void sqlite_file_close(sqlite_file *file)
{
    for (size_t i = 0; i < SQL_COUNT; i++)
        sqlite3_finalize(file->statements[i]);
    sqlite3_close(file->db);
    /* Last, since closing any descriptor of a file drops all of SQLite's locks on it. */
    if (file->lock >= 0)
        close(file->lock);
}
