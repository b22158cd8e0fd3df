/* Stands between a node and a test's PostgreSQL, and fails as a network would. */
#ifndef ONCEMORE_TESTS_POSTGRES_PROXY_H
#define ONCEMORE_TESTS_POSTGRES_PROXY_H

#include "tests/store/postgres/postgres.h"

typedef struct test_proxy test_proxy;

typedef enum proxy_mode {
    PROXY_PASS,
    PROXY_FREEZE, /* connections stay open, and nothing moves */
    PROXY_REFUSE,
} proxy_mode;

typedef enum proxy_fault {
    PROXY_LOSE_COMMIT,     /* cuts the connection in place of passing COMMIT on */
    PROXY_LOSE_ANSWER,     /* cuts it in place of passing COMMIT's answer back */
    PROXY_STALL_COMMIT,    /* the node's side is cut; the server's stays open, awaiting COMMIT */
    PROXY_STALL_STATEMENTS /* likewise, before the server has the end of the statements */
} proxy_fault;

test_proxy *test_proxy_start(const test_postgres *database);
void test_proxy_stop(test_proxy *proxy);
const char *test_proxy_url(const test_proxy *proxy);

void test_proxy_set_mode(test_proxy *proxy, proxy_mode mode);

/* Strikes once, at the first transaction that holds `marker`, and then goes into mode `after`. */
void test_proxy_arm(test_proxy *proxy, const char *marker, proxy_fault fault, proxy_mode after);
int test_proxy_strikes(test_proxy *proxy);

#endif
