#include "tests/store/postgres/proxy.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/text/alloc.h"
#include "tests/support/check.h"

enum { PROXY_PORT = TEST_POSTGRES_PORT + 1, MAX_PAIRS = 64, POLL_MS = 10, SYNC_MESSAGE_BYTES = 5 };
enum { NODE, SERVER };

typedef struct pair {
    int ends[2]; /* -1 once closed */
    bool marked, loses_answer;
} pair;

struct test_proxy {
    char url[TEST_POSTGRES_URL_SIZE];
    struct sockaddr_un own_address, server_address;
    int listener;
    pthread_t thread;
    pair pairs[MAX_PAIRS];

    _Atomic(proxy_mode) mode, after;
    _Atomic(proxy_fault) fault;
    _Atomic(const char *) marker;
    atomic_int strikes;
    atomic_bool stopping;
};

static void close_end(pair *link, int end)
{
    if (link->ends[end] >= 0)
        close(link->ends[end]);
    link->ends[end] = -1;
}

static void cut(pair *link)
{
    close_end(link, NODE);
    close_end(link, SERVER);
}

static void accept_node(test_proxy *proxy)
{
    pair fresh = {.ends = {accept4(proxy->listener, NULL, NULL, SOCK_CLOEXEC),
                           socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)}};
    if (proxy->mode != PROXY_REFUSE &&
        connect(fresh.ends[SERVER], (struct sockaddr *)&proxy->server_address,
                sizeof proxy->server_address) == 0)
        for (pair *link = proxy->pairs; link < proxy->pairs + MAX_PAIRS; link++)
            if (link->ends[NODE] < 0 && link->ends[SERVER] < 0) {
                *link = fresh;
                return;
            }
    cut(&fresh);
}

static void strike(test_proxy *proxy, pair *link)
{
    proxy->marker = NULL;
    proxy->mode = proxy->after;
    proxy->strikes++;
    close_end(link, NODE);
    if (proxy->fault == PROXY_LOSE_COMMIT || proxy->fault == PROXY_LOSE_ANSWER)
        close_end(link, SERVER);
}

/* Returns how many of the node's bytes may pass. */
static size_t inspect(test_proxy *proxy, pair *link, const char *bytes, size_t length)
{
    const char *marker = proxy->marker;
    if (!marker)
        return length;
    if (memmem(bytes, length, marker, strlen(marker)))
        link->marked = true;
    if (link->marked && proxy->fault == PROXY_STALL_STATEMENTS) {
        strike(proxy, link);
        return length - SYNC_MESSAGE_BYTES;
    }
    if (!link->marked || !memmem(bytes, length, "COMMIT", sizeof "COMMIT"))
        return length;
    link->loses_answer = proxy->fault == PROXY_LOSE_ANSWER;
    if (link->loses_answer)
        return length;
    strike(proxy, link);
    return 0;
}

static void forward(test_proxy *proxy, pair *link, int from)
{
    char bytes[1 << 16];
    ssize_t length = recv(link->ends[from], bytes, sizeof bytes, 0);
    if (length <= 0) {
        cut(link);
    } else if (from == SERVER && link->loses_answer) {
        strike(proxy, link);
    } else {
        size_t passing =
            from == NODE ? inspect(proxy, link, bytes, (size_t)length) : (size_t)length;
        (void)send(link->ends[!from], bytes, passing, MSG_NOSIGNAL);
    }
}

static void *serve(void *argument)
{
    test_proxy *proxy = argument;
    while (!proxy->stopping) {
        struct pollfd watched[2 * MAX_PAIRS + 1];
        for (int i = 0; i < 2 * MAX_PAIRS; i++)
            watched[i] = (struct pollfd){.fd = proxy->pairs[i / 2].ends[i % 2], .events = POLLIN};
        watched[2 * MAX_PAIRS] = (struct pollfd){.fd = proxy->listener, .events = POLLIN};
        poll(watched, COUNT_OF(watched), POLL_MS);
        if (proxy->mode == PROXY_FREEZE) {
            poll(NULL, 0, POLL_MS);
            continue;
        }
        for (int i = 0; i < 2 * MAX_PAIRS; i++)
            if (watched[i].revents && proxy->pairs[i / 2].ends[i % 2] >= 0)
                forward(proxy, &proxy->pairs[i / 2], i % 2);
        if (watched[2 * MAX_PAIRS].revents)
            accept_node(proxy);
    }
    return NULL;
}

static struct sockaddr_un socket_address(const test_postgres *database, int port)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/.s.PGSQL.%d", database->folder, port);
    return address;
}

test_proxy *test_proxy_start(const test_postgres *database)
{
    test_proxy *proxy = alloc_zeroed(1, sizeof *proxy);
    test_postgres_format_url(database, PROXY_PORT, proxy->url);
    proxy->own_address = socket_address(database, PROXY_PORT);
    proxy->server_address = socket_address(database, TEST_POSTGRES_PORT);
    for (size_t i = 0; i < MAX_PAIRS; i++)
        proxy->pairs[i] = (pair){.ends = {-1, -1}};
    proxy->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(
        bind(proxy->listener, (struct sockaddr *)&proxy->own_address, sizeof proxy->own_address),
        0);
    assert_int_equal(listen(proxy->listener, MAX_PAIRS), 0);
    assert_int_equal(pthread_create(&proxy->thread, NULL, serve, proxy), 0);
    return proxy;
}

void test_proxy_stop(test_proxy *proxy)
{
    proxy->stopping = true;
    pthread_join(proxy->thread, NULL);
    for (size_t i = 0; i < MAX_PAIRS; i++)
        cut(&proxy->pairs[i]);
    close(proxy->listener);
    unlink(proxy->own_address.sun_path);
    free(proxy);
}

const char *test_proxy_url(const test_proxy *proxy)
{
    return proxy->url;
}

void test_proxy_set_mode(test_proxy *proxy, proxy_mode mode)
{
    proxy->mode = mode;
}

void test_proxy_arm(test_proxy *proxy, const char *marker, proxy_fault fault, proxy_mode after)
{
    proxy->fault = fault;
    proxy->after = after;
    proxy->marker = marker;
}

int test_proxy_strikes(test_proxy *proxy)
{
    return proxy->strikes;
}
