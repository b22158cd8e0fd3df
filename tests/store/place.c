#include "tests/store/place.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/text/alloc.h"
#include "server/log/log.h"

static place *new_place(void **state)
{
    log_configure(LOG_NOTHING, false);
    return *state = alloc_zeroed(1, sizeof(place));
}

int place_in_memory(void **state)
{
    *new_place(state) = (place){.kind = IN_MEMORY, .location = "none"};
    return 0;
}

int place_in_sqlite(void **state)
{
    place *where = new_place(state);
    *where = (place){.kind = IN_SQLITE, .folder = "/tmp/oncemore-store-XXXXXX"};
    assert_non_null(mkdtemp(where->folder));
    snprintf(where->location, sizeof where->location, "%s/rooms.db", where->folder);
    return 0;
}

int place_in_postgres(void **state)
{
    place *where = new_place(state);
    where->kind = IN_POSTGRES;
    test_postgres_create(&where->database);
    memcpy(where->location, where->database.url, sizeof where->location);
    return 0;
}

int place_remove(void **state)
{
    place *where = *state;
    if (where->kind == IN_SQLITE)
        test_remove_folder(where->folder);
    if (where->kind == IN_POSTGRES)
        test_postgres_destroy(&where->database);
    free(where);
    return 0;
}

int place_empty(void **state)
{
    const place *where = *state;
    if (where->kind == IN_POSTGRES)
        test_postgres_empty(&where->database);
    if (where->kind != IN_SQLITE)
        return 0;
    test_remove_folder(where->folder);
    return mkdir(where->folder, 0700);
}

static int keep_value(void *value, int count, char **columns, char **names)
{
    (void)count, (void)names;
    *(int64_t *)value = columns[0] ? strtoll(columns[0], NULL, 10) : 0;
    return 0;
}

int64_t query_file(const char *path, const char *sql)
{
    sqlite3 *db;
    int64_t value = 0;
    assert_int_equal(sqlite3_open(path, &db), SQLITE_OK);
    sqlite3_busy_timeout(db, 30000);
    if (sqlite3_exec(db, sql, keep_value, &value, NULL) != SQLITE_OK)
        fail_msg("%s: %s", sql, sqlite3_errmsg(db));
    sqlite3_close(db);
    return value;
}

int64_t count_rows(const place *where, const char *table)
{
    char sql[100];
    snprintf(sql, sizeof sql, "SELECT count(*) FROM %s%s",
             where->kind == IN_POSTGRES ? "oncemore_" : "", table);
    return where->kind == IN_POSTGRES ? test_postgres_query(&where->database, sql)
                                      : query_file(where->location, sql);
}
