/* From a socket to the handlers, a fair share at a time. */
#include <errno.h>

#include "server/net/frames.h"
#include "server/net/internal.h"

/* The rest of a burst waits for the scheduler, where all bursts together get a share of a round. */
enum { EVENTS_PER_TURN = 2, MAX_WAITING_BYTES = 16 * 1024, THROTTLE_MS = 500 };

bool input_is_wanted(const connection *connection)
{
    if (connection->input_ended || connection->phase == CONNECTION_FINISHED)
        return false;
    return connection->phase != CONNECTION_ACTIVE ||
           (!connection->net->input_stopped &&
            connection->waiting_input.length < MAX_WAITING_BYTES);
}

/* A client that asks faster than it reads waits for its own replies, as long as it does read.
 * Once it stalls, its requests go on and make it too_slow. */
uint64_t input_throttled_until(const connection *connection)
{
    if (connection->rests_until > now_of(connection))
        return connection->rests_until;
    if (connection->unsent_bytes <= connection->net->options.max_unsent_bytes / 4)
        return 0;
    uint64_t until = connection->progress_at + THROTTLE_MS;
    return until > now_of(connection) ? until : 0;
}

static bool may_deliver(connection *connection)
{
    if (connection->phase != CONNECTION_ACTIVE || connection->held ||
        connection->net->input_stopped)
        return false;
    if (connection->wire.mode == WIRE_HTTP && (connection->unsent || connection->exchange))
        return false;
    if (!input_throttled_until(connection))
        return true;
    deadlines_arm(connection);
    return false;
}

static void deliver(connection *connection, span message)
{
    connection->deadline = 0;
    connection->held = true; /* first, since the handler may call net_resume itself */
    if (connection->net->handlers.received(connection->session, message))
        connection->held = false;
}

static void begin(connection *connection)
{
    if (connection->wire.mode == WIRE_LINES) {
        connection_open_session(connection);
        return;
    }
    /* Browsers connect ahead of need, so it may have passed for a silent raw client. */
    connection_close_session(connection);
    if (connection->phase == CONNECTION_ACTIVE)
        deadline_set(connection, (uint64_t)connection->net->options.handshake_ms);
}

static void handle(connection *connection, wire_event event)
{
    switch (event.kind) {
    case WIRE_MESSAGE:
        deliver(connection, event.data);
        break;
    case WIRE_SNIFFED:
        begin(connection);
        break;
    case WIRE_REQUEST:
        web_serve(connection);
        break;
    case WIRE_PING:
        send_control(connection, WSLAY_PONG, event.data);
        break;
    case WIRE_CLOSE:
        send_close(connection, event.code, "");
        break;
    case WIRE_TOO_LARGE:
        connection->net->counters.too_large++;
        net_bye(connection, BYE_TOO_LARGE);
        break;
    case WIRE_BAD_REQUEST:
        web_refuse(connection, event.code);
        break;
    case WIRE_BAD_FRAME:
        connection->net->counters.bad_frames++;
        send_close(connection, event.code,
                   event.code == WSLAY_CODE_PROTOCOL_ERROR ? "bad_frame" : "bad_utf8");
        break;
    case WIRE_PONG:
    case WIRE_NEEDS_MORE:
        break;
    }
}

static void await_more(connection *connection)
{
    if (connection->input_ended)
        connection_close(connection);
    else if (connection->wire.mode == WIRE_HTTP)
        web_await_more(connection);
    else if (connection->wire.mode != WIRE_WEBSOCKET)
        return;
    else if (!wire_is_midway(&connection->wire))
        connection->deadline = 0;
    else if (!connection->deadline)
        deadline_set(connection, (uint64_t)connection->net->options.handshake_ms);
}

/* Leaves in `input` what must wait. */
static void pump(connection *connection, span *input)
{
    for (int budget = EVENTS_PER_TURN; may_deliver(connection); budget--) {
        if (!budget) {
            net_schedule(connection);
            break;
        }
        wire_event event = wire_next(&connection->wire, input);
        if (event.kind == WIRE_NEEDS_MORE && connection->input_ended)
            event = wire_finish(&connection->wire);
        if (event.kind == WIRE_NEEDS_MORE) {
            await_more(connection);
            break;
        }
        handle(connection, event);
        budget += event.kind == WIRE_SNIFFED;
    }
    wire_rest(&connection->wire);
}

void input_continue(connection *connection)
{
    buffer *waiting = &connection->waiting_input;
    span input = buffer_span(waiting);
    pump(connection, &input);
    if (input.length)
        buffer_drop_front(waiting, waiting->length - input.length);
    else
        buffer_free(waiting);
    connection_watch(connection);
}

static void end_input(connection *connection)
{
    connection->input_ended = true;
    if (connection->phase == CONNECTION_LINGERING)
        connection_abandon(connection);
    else
        input_continue(connection);
}

void input_read(connection *connection)
{
    net *net = connection->net;
    ssize_t length = recv(connection->fd, net->read_buffer, sizeof net->read_buffer, 0);
    if (length <= 0) {
        if (length == 0)
            end_input(connection);
        else if (errno != EAGAIN && errno != EINTR)
            connection_abandon(connection);
        return;
    }
    net->counters.bytes_in += (uint64_t)length;
    connection->heard_at = now_of(connection);
    span input = {net->read_buffer, (size_t)length};
    if (!connection->waiting_input.length)
        pump(connection, &input);
    if (input.length && connection->phase == CONNECTION_ACTIVE) {
        buffer_add(&connection->waiting_input, input.data, input.length);
        connection_watch(connection);
    }
}

void net_resume(connection *connection)
{
    connection->held = false;
    if (connection->waiting_input.length || connection->input_ended ||
        wire_is_midway(&connection->wire))
        net_schedule(connection);
}
