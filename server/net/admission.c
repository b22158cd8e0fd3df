/* The limits on connections. Game clients need a place. Sockets are allowed beyond the places, so
 * that a full server still serves its page and its health, and can say that it is full. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <uthash.h>

#include "common/text/alloc.h"
#include "server/log/log.h"
#include "server/net/internal.h"

enum { SPARE_SOCKETS = 1024, SPARE_ADDRESS_SOCKETS = 32, OTHER_FILES = 64 };

typedef struct address_use {
    client_address address;
    int sockets, places;
    UT_hash_handle hh;
} address_use;

static rlim_t raise_file_limit(rlim_t wanted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return wanted;
    struct rlimit raised = {limit.rlim_max < wanted ? limit.rlim_max : wanted, limit.rlim_max};
    if (limit.rlim_cur < wanted && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        return raised.rlim_cur;
    return limit.rlim_cur < wanted ? limit.rlim_cur : wanted;
}

void admission_set_limits(net *net)
{
    net->max_places = net->options.max_connections;
    rlim_t files = raise_file_limit((rlim_t)net->max_places + SPARE_SOCKETS + OTHER_FILES);
    net->max_sockets = (int)(files > 2 * OTHER_FILES ? files - OTHER_FILES : files / 2);
    int spare = net->max_sockets / 8 < SPARE_SOCKETS ? net->max_sockets / 8 : SPARE_SOCKETS;
    if (net->max_places <= net->max_sockets - spare)
        return;
    net->max_places = net->max_sockets - spare;
    char places[INT_TEXT_BYTES];
    snprintf(places, sizeof places, "%d", net->max_places);
    LOG(LOG_WARNING, "connections_capped", "connections", places, "reason",
        "the hard limit on open files (ulimit -Hn) allows no more");
}

static void count_address(connection *connection)
{
    net *net = connection->net;
    if (connection->address_use || !net->options.max_address_connections)
        return;
    address_use *use;
    HASH_FIND_STR(net->addresses, connection->address.text, use);
    if (!use) {
        use = alloc_zeroed(1, sizeof *use);
        use->address = connection->address;
        HASH_ADD_STR(net->addresses, address.text, use);
    }
    use->sockets++;
    connection->address_use = use;
}

bool admit_socket(connection *connection)
{
    net *net = connection->net;
    if (++net->sockets > net->max_sockets)
        return false;
    if (net->options.trust_proxy)
        return true; /* whose it is shows only in its request */
    count_address(connection);
    const address_use *use = connection->address_use;
    if (use && (use->sockets - SPARE_ADDRESS_SOCKETS) / 2 > net->options.max_address_connections)
        return false;
    admit_player(connection); /* places go in order of arrival, also to those who are silent */
    return true;
}

bool admit_player(connection *connection)
{
    net *net = connection->net;
    if (connection->has_place)
        return true;
    count_address(connection);
    address_use *use = connection->address_use;
    if (net->places >= net->max_places ||
        (use && use->places >= net->options.max_address_connections))
        return false;
    connection->has_place = true;
    net->places++;
    if (use)
        use->places++;
    return true;
}

void admission_free_place(connection *connection)
{
    if (!connection->has_place)
        return;
    connection->has_place = false;
    connection->net->places--;
    if (connection->address_use)
        connection->address_use->places--;
}

void admission_forget_address(connection *connection)
{
    admission_free_place(connection);
    address_use *use = connection->address_use;
    connection->address_use = NULL;
    if (use && !--use->sockets) {
        HASH_DEL(connection->net->addresses, use);
        free(use);
    }
}

void admission_leave(connection *connection)
{
    admission_forget_address(connection);
    connection->net->sockets--;
}
