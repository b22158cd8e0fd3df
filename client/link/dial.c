#include "client/link/dial.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void set_option(int fd, int level, int name, int value)
{
    setsockopt(fd, level, name, &value, sizeof value);
}

static void tune(int fd)
{
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    /* A server that vanished is noticed within a minute, even while nothing is sent. */
    set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, 20);
    set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, 10);
    set_option(fd, IPPROTO_TCP, TCP_KEEPCNT, 4);
}

static void hang_up(dial *call)
{
    if (call->fd >= 0)
        close(call->fd);
    call->fd = -1;
}

static void try_next_address(dial *call)
{
    hang_up(call);
    while (call->next) {
        const struct addrinfo *to = call->next;
        call->next = to->ai_next;
        call->fd = socket(to->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        if (call->fd >= 0) {
            tune(call->fd);
            /* An address that swallows packets must leave time for those after it. */
            if (call->next)
                set_option(call->fd, IPPROTO_TCP, TCP_SYNCNT, 1);
            if (connect(call->fd, to->ai_addr, to->ai_addrlen) == 0 || errno == EINPROGRESS)
                return;
        }
        call->problem = strerror(errno);
        hang_up(call);
    }
}

void dial_start(dial *call, const link_address *address)
{
    *call = (dial){.fd = -1, .problem = "the host has no address"};
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    char port[16];
    snprintf(port, sizeof port, "%d", address->port);
    int failure = getaddrinfo(address->host, port, &hints, &call->addresses);
    if (failure) {
        call->problem = failure == EAI_SYSTEM ? strerror(errno) : gai_strerror(failure);
        return;
    }
    call->next = call->addresses;
    try_next_address(call);
}

bool dial_advance(dial *call)
{
    struct pollfd waiting = {.fd = call->fd, .events = POLLOUT};
    if (call->fd < 0 || poll(&waiting, 1, 0) <= 0)
        return false;
    int failure = 0;
    socklen_t size = sizeof failure;
    if (getsockopt(call->fd, SOL_SOCKET, SO_ERROR, &failure, &size) != 0)
        failure = errno;
    /* These come after a connection was made, and the server's last words may be waiting. */
    if (!failure || failure == EPIPE || failure == ECONNRESET)
        return true;
    call->problem = strerror(failure);
    try_next_address(call);
    return false;
}

void dial_free(dial *call)
{
    hang_up(call);
    if (call->addresses)
        freeaddrinfo(call->addresses);
    call->addresses = call->next = NULL;
}
