/* Three real nodes on one PostgreSQL. */
#ifndef ONCEMORE_TESTS_CLUSTER_H
#define ONCEMORE_TESTS_CLUSTER_H

#include <unistd.h>

#include "tests/store/postgres/postgres.h"
#include "tests/support/check.h"
#include "tests/support/player.h"

enum { CLUSTER_NODES = 3, NODE_ADDRESS_SIZE = 32, CLUSTER_LEASE_MS = 3000 };

typedef struct cluster {
    test_postgres database;
    test_server nodes[CLUSTER_NODES];
    char addresses[CLUSTER_NODES][NODE_ADDRESS_SIZE];
} cluster;

/* cmocka's set-up and tear-down: of the database for a group, of the nodes for a test. */
int cluster_create(void **state);
int cluster_destroy(void **state);
int cluster_start_nodes(void **state);
int cluster_stop_nodes(void **state);

#define CLUSTER_TEST(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, cluster_start_nodes, cluster_stop_nodes)

#define AWAIT(condition)                                                                           \
    for (int64_t end_ms = link_now_ms() + PATIENCE_MS; !(condition); usleep(100000))               \
    assert_true(link_now_ms() < end_ms)

int64_t cluster_rooms_on(const cluster *self, int node);

/* The HTTP status of the node's /healthz. */
int cluster_health(const cluster *self, int node);

#endif
