/* A PostgreSQL server of a test's own, in a temporary folder and on a socket there. */
#ifndef ONCEMORE_TESTS_POSTGRES_H
#define ONCEMORE_TESTS_POSTGRES_H

#include <stdint.h>
#include <sys/types.h>

enum {
    TEST_POSTGRES_PORT = 5432,
    TEST_POSTGRES_URL_SIZE = 160
}; /* the port only names the socket */

typedef struct test_postgres {
    char folder[64];
    char url[TEST_POSTGRES_URL_SIZE];
    pid_t pid;
} test_postgres;

void test_postgres_create(test_postgres *database);
void test_postgres_create_standby(test_postgres *standby, const test_postgres *primary);
void test_postgres_destroy(test_postgres *database);

/* SIGINT is PostgreSQL's fast shutdown, and SIGQUIT a crash. */
void test_postgres_stop(test_postgres *database, int signal_number);
void test_postgres_start(test_postgres *database);

/* Drops every table. */
void test_postgres_empty(const test_postgres *database);

/* The first value that the statements give, as a number; 0 if there is none. */
int64_t test_postgres_query(const test_postgres *database, const char *sql);

void test_postgres_format_url(const test_postgres *database, int port, char *url);

/* Removes a folder and all that is in it. */
void test_remove_folder(const char *path);

#endif
