#include "client/link/link.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <time.h>

#include "client/link/dial.h"
#include "client/link/tls.h"
#include "client/link/websocket.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

enum { READ_BYTES = 32768 };

typedef enum link_phase { DIALLING, SECURING, UPGRADING, OPEN } link_phase;

struct server_link {
    link_address address;
    link_mode mode;
    link_phase phase;
    dial call;
    SSL *tls;
    link_websocket websocket;

    buffer early;  /* messages queued before the link opened, framed */
    buffer output; /* to be encrypted */
    buffer wire;   /* to be written */
    buffer input;  /* decrypted; the first `taken` bytes are used up */
    size_t taken;
    int64_t wire_bytes;

    bool unread;    /* whole messages may be buffered, which poll cannot see */
    bool drained;   /* the last read emptied the socket, so another would only cost a system call */
    bool deaf;      /* a write failed; what the server said before that can still be read */
    buffer problem; /* why nothing more will be read */
    buffer error;   /* set once the caller has had every message */
};

static bool is_ending(const server_link *link)
{
    return link->problem.length > 0;
}

static bool is_websocket(const server_link *link)
{
    return link->address.websocket && link->mode != LINK_UNFRAMED;
}

static void end_because(server_link *link, const char *problem)
{
    if (!is_ending(link))
        buffer_add_text(&link->problem, problem);
}

static link_status finish(server_link *link)
{
    if (!link->error.length) {
        char name[LINK_ADDRESS_BYTES];
        link_address_format(&link->address, name);
        buffer_add_format(&link->error, "%s %s: ",
                          link->phase == OPEN ? "disconnected from" : "cannot connect to", name);
        utf8_add_printable(&link->error, link->problem.data, link->problem.length);
        buffer_text(&link->error);
        dial_free(&link->call);
    }
    return LINK_CLOSED;
}

static void write_pending(server_link *link)
{
    if (link->phase == DIALLING || link->call.fd < 0)
        return;
    if (link->tls && link->output.length)
        tls_encrypt(link->tls, buffer_span(&link->output), &link->wire);
    else
        buffer_add(&link->wire, link->output.data, link->output.length);
    link->output.length = 0;
    while (link->wire.length && !link->deaf) {
        ssize_t count = send(link->call.fd, link->wire.data, link->wire.length, MSG_NOSIGNAL);
        if (count >= 0)
            buffer_drop_front(&link->wire, (size_t)count);
        else if (errno == EAGAIN)
            break;
        else if (errno != EINTR)
            link->deaf = true;
    }
    if (link->deaf)
        link->wire.length = 0;
    if (link->wire.length + link->early.length > LINK_MAX_UNSENT_BYTES)
        end_because(link, "the server does not read what it is sent");
}

/* False if nothing came and nothing changed. */
static bool read_some(server_link *link)
{
    if (link->taken)
        buffer_drop_front(&link->input, link->taken);
    link->taken = 0;
    char bytes[READ_BYTES];
    ssize_t count = recv(link->call.fd, bytes, sizeof bytes, 0);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    link->drained = count < READ_BYTES;
    link->wire_bytes += count > 0 ? count : 0;
    if (count <= 0)
        end_because(link, count ? strerror(errno) : "the server closed the connection");
    else if (link->tls)
        tls_decrypt(link->tls, (span){bytes, (size_t)count}, &link->input, &link->wire,
                    &link->problem);
    else
        buffer_add(&link->input, bytes, (size_t)count);
    return true;
}

static span untaken(const server_link *link)
{
    return (span){link->input.data ? link->input.data + link->taken : "",
                  link->input.length - link->taken};
}

static void become_open(server_link *link)
{
    link->phase = OPEN;
    link->websocket.output = &link->output;
    buffer_add(&link->output, link->early.data, link->early.length);
    buffer_free(&link->early);
    link->unread = untaken(link).length > 0;
    link->drained = false;
}

static void begin_speaking(server_link *link)
{
    if (!is_websocket(link)) {
        become_open(link);
        return;
    }
    link->phase = UPGRADING;
    link->websocket.output = &link->output;
    link_websocket_request(&link->websocket, &link->address, link->mode == LINK_COMPRESSED);
    link->websocket.output = &link->early;
}

static void finish_dialling(server_link *link)
{
    if (!dial_advance(&link->call)) {
        if (link->call.fd < 0)
            end_because(link, link->call.problem);
    } else if (!link->address.tls) {
        begin_speaking(link);
    } else if ((link->tls = tls_open(link->address.host))) {
        link->phase = SECURING;
        tls_decrypt(link->tls, (span){0}, &link->input, &link->wire, &link->problem);
    } else {
        end_because(link, "TLS cannot be set up for that host name");
    }
}

/* The server's own words say more than the hang-up that followed them. */
static void replace_problem(server_link *link, buffer *problem)
{
    buffer_free(&link->problem);
    link->problem = *problem;
}

/* Tokens and passwords are meant for the host that the player named, so it goes to no other. */
static bool follow_redirect(server_link *link)
{
    link_address secure;
    if (link->address.tls || link_address_parse(&secure, buffer_text(&link->websocket.location)) ||
        !secure.tls || strcmp(secure.host, link->address.host) != 0)
        return false;
    link->address = secure;
    link->phase = DIALLING;
    link->input.length = link->taken = link->wire.length = link->problem.length = 0;
    link->deaf = false;
    dial_free(&link->call);
    dial_start(&link->call, &secure);
    if (link->call.fd < 0)
        end_because(link, link->call.problem);
    return true;
}

static void finish_upgrading(server_link *link)
{
    span rest = untaken(link);
    buffer problem = {0};
    link_status status = link_websocket_response(&link->websocket, &rest, &problem);
    link->taken = link->input.length - rest.length;
    if (status == LINK_MESSAGE)
        become_open(link);
    else if (status == LINK_CLOSED && follow_redirect(link))
        buffer_free(&problem);
    else if (status == LINK_CLOSED)
        replace_problem(link, &problem);
}

static void advance(server_link *link)
{
    if (link->phase == DIALLING && !is_ending(link))
        finish_dialling(link);
    write_pending(link);
    while ((link->phase == SECURING || link->phase == UPGRADING) && !is_ending(link) &&
           read_some(link)) {
        if (link->phase == UPGRADING)
            finish_upgrading(link);
        else if (SSL_is_init_finished(link->tls))
            begin_speaking(link);
        write_pending(link);
    }
    if (link->phase != OPEN && is_ending(link))
        finish(link);
}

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
    *message = untaken(link);
    rest->length = 0;
    return message->length ? LINK_MESSAGE : LINK_NONE;
}

static link_status next_buffered(server_link *link, span *message)
{
    span rest = untaken(link);
    buffer problem = {0};
    link_status status = link->mode == LINK_UNFRAMED ? next_bytes(link, &rest, message)
                         : is_websocket(link)
                             ? link_websocket_next(&link->websocket, &rest, message, &problem)
                             : next_line(link, &rest, message, &problem);
    link->taken = link->input.length - rest.length;
    link->unread = status == LINK_MESSAGE;
    if (status == LINK_CLOSED)
        replace_problem(link, &problem);
    write_pending(link);
    return status;
}

link_status link_next(server_link *link, span *message)
{
    advance(link);
    if (link->error.length)
        return LINK_CLOSED;
    while (link->phase == OPEN) {
        link_status status = next_buffered(link, message);
        if (status == LINK_MESSAGE)
            return status;
        if (is_ending(link))
            return finish(link);
        if (link->drained || !read_some(link))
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
    if (is_websocket(link))
        link_websocket_init(&link->websocket, &link->early);
    dial_start(&link->call, address);
    if (link->call.fd < 0)
        advance(link);
    return link;
}

void link_close(server_link *link)
{
    if (!link)
        return;
    if (link_is_open(link) && is_websocket(link))
        link_websocket_send(&link->websocket, WSLAY_CONNECTION_CLOSE, (span){"\x03\xe8", 2});
    write_pending(link);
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
    bool eager = link->phase == DIALLING || link->wire.length || link->unread || is_ending(link);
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
    if (is_ending(link) || link->deaf)
        return false;
    if (is_websocket(link)) {
        link_websocket_send(&link->websocket, WSLAY_TEXT_FRAME, message);
    } else {
        buffer *queue = link->phase == OPEN ? &link->output : &link->early;
        buffer_add(queue, message.data, message.length);
        if (link->mode != LINK_UNFRAMED)
            buffer_add_char(queue, '\n');
    }
    if (link->early.length > LINK_MAX_UNSENT_BYTES)
        end_because(link, "too much was queued before it answered");
    write_pending(link);
    return !is_ending(link) && !link->deaf;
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
        advance(link);
        if (link->phase == OPEN && !link->wire.length)
            return !link->deaf && !link->error.length;
        short events = (short)(link->phase == OPEN ? POLLOUT : link_events(link));
        if (is_ending(link) || link_now_ms() > deadline_ms || !wait_for(link, events, deadline_ms))
            return false;
    }
}

server_link *link_connect(const link_address *address, int timeout_ms, char error[LINK_ERROR_BYTES])
{
    server_link *link = link_open(address);
    link_flush(link, timeout_ms);
    if (link_is_open(link))
        return link;
    end_because(link, "it did not answer in time");
    finish(link);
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
