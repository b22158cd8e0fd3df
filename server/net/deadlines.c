/* Everything that happens to a connection because time has passed. */
#include <netinet/tcp.h>

#include "server/net/frames.h"
#include "server/net/internal.h"

enum { BANNED_SILENCE_MS = 2000 };

static void on_timer(uv_timer_t *timer);

static bool is_live_websocket(const connection *connection)
{
    return connection->wire.mode == WIRE_WEBSOCKET && connection->phase == CONNECTION_ACTIVE;
}

static uint64_t silence_ends(const connection *connection)
{
    int64_t silence_ms = connection->net->options.silence_ms;
    return silence_ms > 0 ? connection->heard_at + (uint64_t)silence_ms : 0;
}

/* 0 is never. */
static uint64_t sooner(uint64_t left, uint64_t right)
{
    return left && (!right || left < right) ? left : right;
}

void deadlines_arm(connection *connection)
{
    uint64_t due = sooner(connection->deadline, input_throttled_until(connection));
    if (is_live_websocket(connection))
        due = sooner(due, sooner(connection->ping_at, silence_ends(connection)));
    uint64_t now = now_of(connection);
    if (due)
        uv_timer_start(&connection->timer, on_timer, due > now ? due - now : 1, 0);
    else
        uv_timer_stop(&connection->timer);
}

void deadline_set(connection *connection, uint64_t after_ms)
{
    connection->deadline = now_of(connection) + after_ms;
    deadlines_arm(connection);
}

/* Pings fall on a coarse grid, so that an idle server wakes once for many of them. */
static void plan_ping(connection *connection)
{
    int64_t ping_ms = connection->net->options.ping_ms;
    if (ping_ms <= 0)
        return;
    uint64_t due = now_of(connection) + (uint64_t)ping_ms;
    connection->ping_at = due - due % ((uint64_t)ping_ms / 20 + 1);
}

static void set_tcp(int fd, int option, int64_t value, int most)
{
    int clamped = value < 1 ? 1 : value > most ? most : (int)value;
    setsockopt(fd, IPPROTO_TCP, option, &clamped, sizeof clamped);
}

void deadlines_start_keepalive(connection *connection)
{
    enum { MOST_SECONDS = 32767 };
    const net_options *options = &connection->net->options;
    connection->deadline = 0;
    if (connection->wire.mode == WIRE_WEBSOCKET) {
        plan_ping(connection);
    } else if (options->ping_ms > 0 && options->silence_ms > 0) {
        setsockopt(connection->fd, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
        set_tcp(connection->fd, TCP_KEEPIDLE, options->ping_ms / 1000, MOST_SECONDS);
        set_tcp(connection->fd, TCP_KEEPINTVL, options->ping_ms / 1000, MOST_SECONDS);
        /* Also ends a peer that vanished with data on its way, which keepalive never probes. */
        set_tcp(connection->fd, TCP_USER_TIMEOUT, options->silence_ms, INT32_MAX);
    }
    deadlines_arm(connection);
}

static void meet_deadline(connection *connection)
{
    const net_handlers *handlers = &connection->net->handlers;
    connection->deadline = 0;
    if (connection->phase != CONNECTION_ACTIVE) {
        connection_abandon(connection);
    } else if (connection->wire.mode == WIRE_HTTP) {
        web_time_out(connection);
    } else if (connection->net->input_stopped) {
        return;
    } else if (connection->wire.mode == WIRE_WEBSOCKET) {
        connection->net->counters.too_slow++;
        net_bye(connection, BYE_TOO_SLOW);
    } else if (!connection->had_grace &&
               handlers->is_banned(handlers->context, connection->address.text)) {
        /* It may yet turn out to be a call to the API, which a ban does not shut out. */
        connection->had_grace = true;
        deadline_set(connection, BANNED_SILENCE_MS);
    } else {
        connection_open_session(connection);
    }
}

static void keep_alive(connection *connection, uint64_t now)
{
    if (!input_is_wanted(connection))
        connection->heard_at = now; /* the silence is ours */
    if (silence_ends(connection) && now >= silence_ends(connection)) {
        connection->net->counters.silent++;
        net_bye(connection, BYE_IDLE);
    } else if (connection->ping_at && now >= connection->ping_at) {
        plan_ping(connection);
        send_control(connection, WSLAY_PING, (span){0});
    }
}

static void on_timer(uv_timer_t *timer)
{
    connection *connection = timer->data;
    uint64_t now = now_of(connection);
    if (connection->deadline && now >= connection->deadline)
        meet_deadline(connection);
    if (is_live_websocket(connection))
        keep_alive(connection, now);
    if (connection->unsent || connection->rests_until)
        net_schedule(connection); /* its input may have waited long enough */
    deadlines_arm(connection);
}
