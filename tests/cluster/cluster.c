#include "tests/cluster/cluster.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"

int cluster_create(void **state)
{
    cluster *self = *state = alloc_zeroed(1, sizeof *self);
    test_postgres_create(&self->database);
    return 0;
}

int cluster_destroy(void **state)
{
    cluster *self = *state;
    test_postgres_destroy(&self->database);
    free(self);
    return 0;
}

int cluster_start_nodes(void **state)
{
    cluster *self = *state;
    if (!self->database.pid)
        test_postgres_start(&self->database);
    test_postgres_empty(&self->database);
    char lease[16];
    snprintf(lease, sizeof lease, "%d", CLUSTER_LEASE_MS);
    for (int i = 0; i < CLUSTER_NODES; i++) {
        self->nodes[i] = SERVE("--db", self->database.url, "--test-mode", "--lease-ms", lease);
        snprintf(self->addresses[i], NODE_ADDRESS_SIZE, "127.0.0.1:%d",
                 (int)self->nodes[i].child.address.port);
    }
    return 0;
}

int cluster_stop_nodes(void **state)
{
    cluster *self = *state;
    for (test_server *node = self->nodes; node < self->nodes + CLUSTER_NODES; node++) {
        if (!node->child.pid)
            continue;
        kill(node->child.pid, SIGCONT);
        server_stop(node);
    }
    return 0;
}

int64_t cluster_rooms_on(const cluster *self, int node)
{
    char sql[200];
    snprintf(sql, sizeof sql,
             "SELECT count(*) FROM oncemore_rooms JOIN oncemore_nodes ON id = node"
             " WHERE address = '%s'",
             self->addresses[node]);
    return test_postgres_query(&self->database, sql);
}

int cluster_health(const cluster *self, int node)
{
    buffer body = {0};
    int status = server_get(&self->nodes[node], "/healthz", &body);
    buffer_free(&body);
    return status;
}
