#include "client/link/link.h"

#include <poll.h>
#include <stdlib.h>
#include <time.h>

#include "client/link/conduit.h"
#include "common/text/alloc.h"

static link_status next_line(server_link *link, span *rest, span *message, buffer *problem)
{
    for (;;) {
        const char *line = rest->data, *end = memchr(line, '\n', rest->length);
        size_t length = end ? (size_t)(end - line) : rest->length;
        if (length > LINK_MAX_MESSAGE_BYTES) {
            buffer_add_text(problem, "it sent a message of more than 1 MiB");
            return LINK_CLOSED;
        }
        if (!end)
            return LINK_NONE;
        *rest = (span){end + 1, rest->length - length - 1};
        length -= length && end[-1] == '\r';
        if (length) {
            link->input.data[line + length - link->input.data] = '\0';
            *message = (span){line, length};
            return LINK_MESSAGE;
        }
    }
}

static link_status next_bytes(server_link *link, span *rest, span *message)
{
    buffer_text(&link->input);
    *message = conduit_untaken(link);
    rest->length = 0;
    return message->length ? LINK_MESSAGE : LINK_NONE;
}

static link_status next_buffered(server_link *link, span *message)
{
    span rest = conduit_untaken(link);
    buffer problem = {0};
    link_status status = link->mode == LINK_UNFRAMED ? next_bytes(link, &rest, message)
                         : conduit_is_websocket(link)
                             ? link_websocket_next(&link->websocket, &rest, message, &problem)
                             : next_line(link, &rest, message, &problem);
    link->taken = link->input.length - rest.length;
    link->unread = status == LINK_MESSAGE;
    if (status == LINK_CLOSED)
        conduit_replace_problem(link, &problem);
    conduit_write(link);
    return status;
}

link_status link_next(server_link *link, span *message)
{
    link_advance(link);
    if (link->error.length)
        return LINK_CLOSED;
    while (link->phase == OPEN) {
        link_status status = next_buffered(link, message);
        if (status == LINK_MESSAGE)
            return status;
        if (conduit_is_ending(link))
            return conduit_finish(link);
        if (link->drained || !conduit_read(link))
            break;
    }
    link->drained = false;
    /* A load test has thousands of links, and nearly all of them are waiting. */
    if (link->taken == link->input.length) {
        buffer_free(&link->input);
        link->taken = 0;
    }
    return LINK_NONE;
}

server_link *link_open(const link_address *address)
{
    return link_open_as(address, LINK_PLAIN);
}

server_link *link_open_as(const link_address *address, link_mode mode)
{
    server_link *link = alloc_zeroed(1, sizeof *link);
    link->address = *address;
    link->mode = mode;
    if (conduit_is_websocket(link))
        link_websocket_init(&link->websocket, &link->early);
    dial_start(&link->call, address);
    if (link->call.fd < 0)
        link_advance(link);
    return link;
}

void link_close(server_link *link)
{
    if (!link)
        return;
    if (link_is_open(link) && conduit_is_websocket(link))
        link_websocket_send(&link->websocket, WSLAY_CONNECTION_CLOSE, (span){"\x03\xe8", 2});
    conduit_write(link);
    dial_free(&link->call);
    SSL_free(link->tls);
    link_websocket_free(&link->websocket);
    buffer *buffers[] = {&link->early, &link->output,  &link->wire,
                         &link->input, &link->problem, &link->error};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    free(link);
}

const link_address *link_destination(const server_link *link)
{
    return &link->address;
}

int64_t link_wire_bytes(const server_link *link)
{
    return link->wire_bytes;
}

bool link_is_compressed(const server_link *link)
{
    return link->websocket.inflater;
}

int link_fd(const server_link *link)
{
    return link->call.fd;
}

short link_events(const server_link *link)
{
    /* A socket is nearly always writable, so POLLOUT also wakes a caller who has work left. */
    bool eager =
        link->phase == DIALLING || link->wire.length || link->unread || conduit_is_ending(link);
    return eager ? POLLIN | POLLOUT : POLLIN;
}

bool link_is_open(const server_link *link)
{
    return link->phase == OPEN && !link->error.length;
}

const char *link_error(const server_link *link)
{
    return link->error.length ? link->error.data : "";
}

bool link_send(server_link *link, span message)
{
    if (conduit_is_ending(link) || link->deaf)
        return false;
    if (conduit_is_websocket(link)) {
        link_websocket_send(&link->websocket, WSLAY_TEXT_FRAME, message);
    } else {
        buffer *queue = link->phase == OPEN ? &link->output : &link->early;
        buffer_add(queue, message.data, message.length);
        if (link->mode != LINK_UNFRAMED)
            buffer_add_char(queue, '\n');
    }
    if (link->early.length > LINK_MAX_UNSENT_BYTES)
        conduit_end(link, "too much was queued before it answered");
    conduit_write(link);
    return !conduit_is_ending(link) && !link->deaf;
}

bool link_send_text(server_link *link, const char *message)
{
    return link_send(link, (span){message, strlen(message)});
}

int64_t link_now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t link_now_ms(void)
{
    return link_now_us() / 1000;
}

/* False if the deadline came first. */
static bool wait_for(const server_link *link, short events, int64_t deadline_ms)
{
    struct pollfd waiting = {.fd = link->call.fd, .events = events};
    int64_t left_ms = deadline_ms - link_now_ms();
    return poll(&waiting, 1, left_ms > 0 ? (int)left_ms : 0) != 0;
}

bool link_flush(server_link *link, int timeout_ms)
{
    int64_t deadline_ms = link_now_ms() + timeout_ms;
    for (;;) {
        link_advance(link);
        if (link->phase == OPEN && !link->wire.length)
            return !link->deaf && !link->error.length;
        short events = (short)(link->phase == OPEN ? POLLOUT : link_events(link));
        if (conduit_is_ending(link) || link_now_ms() > deadline_ms ||
            !wait_for(link, events, deadline_ms))
            return false;
    }
}

server_link *link_connect(const link_address *address, int timeout_ms, char error[LINK_ERROR_BYTES])
{
    server_link *link = link_open(address);
    link_flush(link, timeout_ms);
    if (link_is_open(link))
        return link;
    conduit_end(link, "it did not answer in time");
    conduit_finish(link);
    snprintf(error, LINK_ERROR_BYTES, "%s", link_error(link));
    link_close(link);
    return NULL;
}

link_status link_receive(server_link *link, span *message, int timeout_ms)
{
    int64_t deadline_ms = link_now_ms() + timeout_ms;
    link->drained = false;
    for (;;) {
        link_status status = link_next(link, message);
        if (status != LINK_NONE || link_now_ms() > deadline_ms ||
            !wait_for(link, link_events(link), deadline_ms))
            return status;
    }
}
