/* Where a test's store lives. Each test starts with nothing stored there. */
#ifndef ONCEMORE_TESTS_STORE_PLACE_H
#define ONCEMORE_TESTS_STORE_PLACE_H

#include "tests/store/node.h"
#include "tests/store/postgres/postgres.h"

typedef struct place {
    enum { IN_MEMORY, IN_SQLITE, IN_POSTGRES } kind;
    char location[TEST_POSTGRES_URL_SIZE];
    char folder[64];
    test_postgres database;
} place;

/* cmocka's set-up and tear-down of a group. */
int place_in_memory(void **state);
int place_in_sqlite(void **state);
int place_in_postgres(void **state);
int place_remove(void **state);

int place_empty(void **state);
#define PLACE_TEST(test) cmocka_unit_test_setup(test, place_empty)

/* Runs statements on a SQLite file and returns the last value that they give, or 0. */
int64_t query_file(const char *path, const char *sql);

int64_t count_rows(const place *where, const char *table);

#endif
