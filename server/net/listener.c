/* Binding the port and accepting from it. */
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <unistd.h>

#include "server/log/log.h"
#include "server/net/internal.h"
#include "server/net/spans.h"

/* The kernel lowers the backlog to net.core.somaxconn. */
enum { BACKLOG = 65535, ACCEPTS_PER_ROUND = 64, ACCEPT_PAUSE_MS = 100 };

static void on_incoming(uv_poll_t *poll, int status, int events);

static void start_accepting(uv_timer_t *pause)
{
    net *net = pause->data;
    for (size_t i = 0; i < net->listener_count; i++)
        uv_poll_start(&net->listeners[i].poll, UV_READABLE, on_incoming);
}

/* Out of descriptors or memory, the port stays readable: waiting is all that helps. */
static void pause_accepting(net *net, int error)
{
    LOG(LOG_WARNING, "accept_failed", "error", strerror(error));
    for (size_t i = 0; i < net->listener_count; i++)
        uv_poll_stop(&net->listeners[i].poll);
    uv_timer_start(&net->accept_pause, start_accepting, ACCEPT_PAUSE_MS, 0);
}

static void accept_some(net *net, int port_fd, int most)
{
    while (most--) {
        struct sockaddr_storage peer = {0};
        socklen_t size = sizeof peer;
        int fd = accept4(port_fd, (struct sockaddr *)&peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd >= 0) {
            connection_accept(net, fd, address_of_peer((struct sockaddr *)&peer));
        } else if (errno != ECONNABORTED && errno != EINTR) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
                pause_accepting(net, errno);
            return;
        }
    }
}

static void on_incoming(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    accept_some(poll->data, ((listener *)poll)->fd, ACCEPTS_PER_ROUND);
}

static in_port_t *port_in(struct sockaddr *address)
{
    return address->sa_family == AF_INET6 ? &((struct sockaddr_in6 *)address)->sin6_port
                                          : &((struct sockaddr_in *)address)->sin_port;
}

/* Returns 0 or an errno. The first address settles a port of 0 for the others. */
static int listen_on(net *net, struct addrinfo *address)
{
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return errno;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (address->ai_family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    *port_in(address->ai_addr) = htons((uint16_t)net->options.port);
    if (bind(fd, address->ai_addr, address->ai_addrlen) != 0 || listen(fd, BACKLOG) != 0 ||
        getsockname(fd, address->ai_addr, &address->ai_addrlen) != 0) {
        int error = errno;
        close(fd);
        return error;
    }
    net->options.port = ntohs(*port_in(address->ai_addr));
    net->options.loopback_only &= address_of_peer(address->ai_addr).loopback;
    net->listeners[net->listener_count++].fd = fd;
    return 0;
}

static bool is_repeat(const struct addrinfo *first, struct addrinfo *address, int port)
{
    *port_in(address->ai_addr) = htons((uint16_t)port);
    for (; first != address; first = first->ai_next)
        if (first->ai_addrlen == address->ai_addrlen &&
            memcmp(first->ai_addr, address->ai_addr, first->ai_addrlen) == 0)
            return true;
    return false;
}

/* A name such as localhost has several addresses, of which this machine may lack some. */
static int listen_on_all(net *net, struct addrinfo *addresses)
{
    int error = EADDRNOTAVAIL;
    for (struct addrinfo *each = addresses; each && net->listener_count < MAX_LISTENERS;
         each = each->ai_next) {
        if (is_repeat(addresses, each, net->options.port))
            continue;
        error = listen_on(net, each);
        if (error && error != EADDRNOTAVAIL && error != EAFNOSUPPORT) {
            while (net->listener_count)
                close(net->listeners[--net->listener_count].fd);
            break;
        }
    }
    return net->listener_count ? 0 : error;
}

static const char *explain(int error)
{
    switch (error) {
    case EADDRINUSE:
        return "the address is already in use; stop the other program or choose another --port";
    case EADDRNOTAVAIL:
        return "this machine has no such address; check --host";
    case EACCES:
        return "permission denied; choose a --port from 1024 up";
    default:
        return strerror(error);
    }
}

/* NULL, or why not. */
static const char *bind_port(net *net)
{
    span name = span_of(net->options.host);
    if (span_take_prefix(&name, "["))
        span_take_suffix(&name, "]");
    char host[NI_MAXHOST];
    snprintf(host, sizeof host, "%.*s", (int)name.length, name.data);
    struct addrinfo *addresses, hints = {.ai_socktype = SOCK_STREAM};
    if (getaddrinfo(host, NULL, &hints, &addresses) != 0)
        return "--host is neither an address nor a known name";
    net->options.loopback_only = true;
    int error = listen_on_all(net, addresses);
    freeaddrinfo(addresses);
    return error ? explain(error) : NULL;
}

bool listeners_open(net *net, buffer *problem)
{
    const char *why_not = bind_port(net);
    if (why_not) {
        buffer_add_format(problem, "cannot listen on %s port %d: %s", net->options.host,
                          net->options.port, why_not);
        return false;
    }
    for (size_t i = 0; i < net->listener_count; i++) {
        uv_poll_init(net->loop, &net->listeners[i].poll, net->listeners[i].fd);
        net->listeners[i].poll.data = net;
    }
    uv_timer_init(net->loop, &net->accept_pause);
    net->accept_pause.data = net;
    net->open_handles += (int)net->listener_count + 1;
    return true;
}

void net_accept_clients(net *net)
{
    if (!net->input_stopped)
        start_accepting(&net->accept_pause);
}

static void on_closed(uv_handle_t *handle)
{
    net_handle_closed(handle->data);
}

void listeners_close(net *net)
{
    /* Those whom the kernel has let in think that they are connected, and are owed a bye. */
    for (size_t i = 0; i < net->listener_count; i++)
        accept_some(net, net->listeners[i].fd, BACKLOG);
    for (size_t i = 0; i < net->listener_count; i++) {
        uv_close((uv_handle_t *)&net->listeners[i].poll, on_closed);
        close(net->listeners[i].fd);
    }
    uv_close((uv_handle_t *)&net->accept_pause, on_closed);
}
