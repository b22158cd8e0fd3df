/* A connection's life: accepted, given a session, closed in good order, freed. */
#include <netinet/tcp.h>
#include <stdlib.h>
#include <unistd.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "server/net/internal.h"

enum {
    SEND_BUFFER_BYTES = 64 * 1024, /* which the kernel doubles */
    SILENT_OPEN_MS = 250,
    CLOSE_MS = 10000,
    SHUTDOWN_FLUSH_MS = 1000,
    SHUTDOWN_LINGER_MS = 100,
};

/* With no socket to spare, there is no waiting to learn what it speaks. */
static void turn_away(connection *connection)
{
    static const char bye[] = "{\"type\":\"bye\",\"reason\":\"server_full\"}\n";
    net *net = connection->net;
    net->counters.refused++;
    recv(connection->fd, net->read_buffer, sizeof net->read_buffer, 0);
    send(connection->fd, bye, sizeof bye - 1, MSG_NOSIGNAL);
    close(connection->fd);
    admission_leave(connection);
    free(connection);
}

void connection_accept(net *net, int fd, client_address address)
{
    connection *connection = alloc_zeroed(1, sizeof *connection);
    connection->net = net;
    connection->fd = fd;
    connection->address = address;
    connection->wire.commons = &net->wire_commons;
    connection->notices_sent = net->notice_count;
    net->counters.accepted++;
    if (!admit_socket(connection) || uv_poll_init(net->loop, &connection->poll, fd) != 0) {
        turn_away(connection);
        return;
    }
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_BYTES}, sizeof(int));
    uv_timer_init(net->loop, &connection->timer);
    connection->poll.data = connection->timer.data = connection;
    net->open_handles++;
    DL_APPEND(net->connections, connection);
    deadline_set(connection, SILENT_OPEN_MS);
    connection_watch(connection);
}

void connection_open_session(connection *connection)
{
    net *net = connection->net;
    if (connection->has_session || connection->phase != CONNECTION_ACTIVE)
        return;
    if (net->handlers.is_banned(net->handlers.context, connection->address.text)) {
        net_bye(connection, BYE_BANNED);
        return;
    }
    if (!admit_player(connection)) {
        net->counters.refused++;
        net_bye(connection, BYE_SERVER_FULL);
        return;
    }
    deadlines_start_keepalive(connection);
    if (connection->notices_sent != net->notice_count)
        net_schedule(connection);
    connection->session = net->handlers.opened(net->handlers.context, connection);
    connection->has_session = true;
}

void connection_close_session(connection *connection)
{
    admission_free_place(connection);
    if (!connection->has_session)
        return;
    connection->has_session = false;
    connection->net->handlers.closed(connection->session);
}

static void on_socket(uv_poll_t *poll, int status, int events)
{
    connection *connection = poll->data;
    if (events & UV_WRITABLE)
        output_flush(connection);
    /* A request may have arrived just before a reset. */
    if ((status < 0 || events & UV_READABLE) && input_is_wanted(connection))
        input_read(connection);
    if (status < 0)
        connection_abandon(connection);
    /* At once, so that the next client in this round finds its place and its seat free. */
    if (connection->phase != CONNECTION_ACTIVE)
        connection_close_session(connection);
}

void connection_watch(connection *connection)
{
    int events = input_is_wanted(connection) ? UV_READABLE : 0;
    if (connection->unsent && connection->phase != CONNECTION_FINISHED)
        events |= UV_WRITABLE;
    if (events == connection->watched_events)
        return;
    connection->watched_events = events;
    uv_poll_start(&connection->poll, events, on_socket);
}

static void on_timer_closed(uv_handle_t *timer)
{
    connection *connection = timer->data;
    net *net = connection->net;
    free(connection);
    net_handle_closed(net);
}

static void on_poll_closed(uv_handle_t *poll)
{
    connection *connection = poll->data;
    uv_close((uv_handle_t *)&connection->timer, on_timer_closed);
}

static void destroy(connection *connection)
{
    net_unschedule(connection);
    DL_DELETE(connection->net->connections, connection);
    admission_leave(connection);
    exchange_detach(connection);
    output_free(connection);
    uv_timer_stop(&connection->timer);
    uv_close((uv_handle_t *)&connection->poll, on_poll_closed);
    close(connection->fd);
}

void connection_work(connection *connection)
{
    send_notices(connection);
    if (connection->phase == CONNECTION_ACTIVE)
        input_continue(connection);
    if (connection->phase == CONNECTION_ACTIVE)
        return;
    connection_close_session(connection);
    wire_free(&connection->wire);
    buffer_free(&connection->waiting_input);
    if (connection->phase == CONNECTION_FINISHED)
        destroy(connection);
}

void connection_abandon(connection *connection)
{
    connection->phase = CONNECTION_FINISHED;
    connection_watch(connection);
    net_schedule(connection);
}

static void hurry(connection *connection, uint64_t within_ms)
{
    if (connection->deadline > now_of(connection) + within_ms)
        deadline_set(connection, within_ms);
}

void connection_flushed(connection *connection)
{
    if (connection->input_ended) {
        connection_abandon(connection);
        return;
    }
    shutdown(connection->fd, SHUT_WR);
    connection->phase = CONNECTION_LINGERING;
    hurry(connection, connection->net->closing ? SHUTDOWN_LINGER_MS : CLOSE_MS);
}

void connection_close(connection *connection)
{
    if (connection->phase == CONNECTION_ACTIVE) {
        connection->phase = CONNECTION_FLUSHING;
        exchange_detach(connection);
        if (connection->wire.mode != WIRE_HTTP || !connection->unsent)
            deadline_set(connection, CLOSE_MS); /* a download has its own */
        net_schedule(connection);
    }
    if (connection->net->closing)
        hurry(connection, connection->unsent ? SHUTDOWN_FLUSH_MS : SHUTDOWN_LINGER_MS);
    if (connection->phase == CONNECTION_FLUSHING && !connection->unsent)
        connection_flushed(connection);
    connection_watch(connection);
}

const char *net_address(const connection *connection)
{
    return connection->address.text;
}

const char *net_proxy_address(const connection *connection)
{
    return *connection->proxy.text ? connection->proxy.text : NULL;
}
