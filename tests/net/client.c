#include <errno.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/text/alloc.h"
#include "tests/net/port.h"

client *dial_at(port *port, const char *host, const char *from)
{
    if (!port->net) {
        port->net = port_try_open(port, &(buffer){0});
        assert_non_null(port->net);
        port->number = net_port(port->net);
    }
    struct sockaddr_storage to, source;
    if (uv_ip4_addr(host, port->number, (struct sockaddr_in *)&to) != 0)
        assert_int_equal(uv_ip6_addr(host, port->number, (struct sockaddr_in6 *)&to), 0);
    client *made = alloc_zeroed(1, sizeof *made);
    *made = (client){.port = port, .fd = socket(to.ss_family, SOCK_STREAM, 0)};
    made->next = port->clients;
    port->clients = made;
    setsockopt(made->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(made->fd, SOL_SOCKET, SO_RCVBUF, &(int){128 * 1024}, sizeof(int));
    if (from) {
        uv_ip4_addr(from, 0, (struct sockaddr_in *)&source);
        assert_int_equal(bind(made->fd, (struct sockaddr *)&source, sizeof source), 0);
    }
    assert_int_equal(connect(made->fd, (struct sockaddr *)&to, sizeof to), 0);
    return made;
}

client *dial(port *port)
{
    return dial_at(port, "127.0.0.1", NULL);
}

client *dial_raw(port *port)
{
    client *made = dial(port);
    assert_echoes(made);
    return made;
}

client *dial_websocket(port *port, const char *headers)
{
    client *made = dial(port);
    put_text(made, UPGRADE);
    put_text(made, headers);
    put_text(made, "\r\n");
    made->websocket = take_head(made) == 101;
    return made;
}

void hang_up(client *client)
{
    if (client->fd >= 0)
        close(client->fd);
    client->fd = -1;
}

void put(client *client, span bytes)
{
    for (uint64_t since = uv_hrtime(); bytes.length;) {
        ssize_t sent = send(client->fd, bytes.data, bytes.length, MSG_DONTWAIT | MSG_NOSIGNAL);
        assert_true(sent >= 0 || errno == EAGAIN);
        if (sent > 0)
            span_skip(&bytes, (size_t)sent);
        else
            port_run(client->port, since);
    }
}

void put_text(client *client, const char *text)
{
    put(client, span_of(text));
}

void add_repeated(buffer *out, char byte, size_t count)
{
    memset(buffer_reserve(out, count), byte, count);
    out->length += count;
}

void add_frame(buffer *out, int first_byte, span payload)
{
    static const char mask[] = {0x12, 0x34, 0x56, 0x78};
    int extra = payload.length < 126 ? 0 : payload.length < 65536 ? 2 : 8;
    buffer_add_char(out, (char)first_byte);
    buffer_add_char(out, (char)(0x80 | (extra == 0 ? payload.length : extra == 2 ? 126 : 127)));
    while (extra--)
        buffer_add_char(out, (char)(payload.length >> 8 * extra));
    buffer_add(out, mask, sizeof mask);
    for (size_t i = 0; i < payload.length; i++)
        buffer_add_char(out, (char)(payload.data[i] ^ mask[i % sizeof mask]));
}

void put_frame(client *client, int first_byte, span payload)
{
    buffer frame = {0};
    add_frame(&frame, first_byte, payload);
    put(client, buffer_span(&frame));
    buffer_free(&frame);
}

void put_message(client *client, const char *text)
{
    if (client->websocket) {
        put_frame(client, FIN | TEXT, span_of(text));
    } else {
        put_text(client, text);
        put_text(client, "\n");
    }
}

/* Waits for more input or its end. A reset fails the test, since it can lose the last words. */
static void fill(client *client)
{
    enum { SIZE = 65536 };
    assert_false(client->ended);
    ssize_t length;
    for (uint64_t since = uv_hrtime();; port_run(client->port, since)) {
        length = recv(client->fd, buffer_reserve(&client->input, SIZE), SIZE, MSG_DONTWAIT);
        if (length >= 0)
            break;
        assert_int_equal(errno, EAGAIN);
    }
    client->input.length += (size_t)length;
    client->ended = !length;
}

static const char *take(client *client, size_t length)
{
    while (client->input.length < length)
        fill(client);
    client->taken.length = 0;
    buffer_add(&client->taken, client->input.data, length);
    buffer_drop_front(&client->input, length);
    return buffer_text(&client->taken);
}

static const char *take_through(client *client, const char *end)
{
    const char *found;
    while (!(found = strstr(buffer_text(&client->input), end)))
        fill(client);
    return take(client, (size_t)(found - client->input.data) + strlen(end));
}

span take_frame(client *client, int *first_byte)
{
    *first_byte = (uint8_t)*take(client, 1);
    size_t length = (uint8_t)*take(client, 1);
    assert_true(length < 128);
    int extra = length == 126 ? 2 : length == 127 ? 8 : 0;
    for (length = extra ? 0 : length; extra; extra--)
        length = length << 8 | (uint8_t)*take(client, 1);
    return (span){take(client, length), length};
}

const char *take_message(client *client)
{
    int first_byte = PING | FIN;
    if (client->websocket) {
        while (first_byte == (FIN | PING))
            take_frame(client, &first_byte);
        assert_int_equal(first_byte, FIN | TEXT);
    } else {
        take_through(client, "\n");
        client->taken.length--;
    }
    return buffer_text(&client->taken);
}

int take_head(client *client)
{
    client->head.length = 0;
    buffer_add_text(&client->head, take_through(client, "\r\n\r\n"));
    assert_memory_equal(buffer_text(&client->head), "HTTP/1.1 ", 9);
    return (int)strtol(client->head.data + 9, NULL, 10);
}

int take_response(client *client)
{
    int status = take_head(client);
    const char *length = strstr(client->head.data, "Content-Length: ");
    take(client, length ? strtoul(strchr(length, ' '), NULL, 10) : 0);
    return status;
}

int get(client *client, const char *path, const char *headers)
{
    char request[512];
    snprintf(request, sizeof request, "GET %s HTTP/1.1\r\nHost: a\r\n%s\r\n", path, headers);
    put_text(client, request);
    return take_response(client);
}

void assert_echoes(client *client)
{
    put_message(client, "{}");
    assert_string_equal(take_message(client), "{}");
}

void assert_ends(client *client)
{
    if (!client->ended)
        fill(client);
    assert_int_equal(client->input.length, 0);
}

void assert_close_frame(client *client, int code, const char *reason)
{
    int first_byte;
    span payload = take_frame(client, &first_byte);
    assert_int_equal(first_byte, FIN | CLOSE);
    assert_int_equal((uint8_t)payload.data[0] << 8 | (uint8_t)payload.data[1], code);
    assert_string_equal(payload.data + 2, reason);
    assert_ends(client);
}

void assert_contains(buffer *text, const char *part)
{
    if (!strstr(buffer_text(text), part))
        fail_msg("\"%s\" is not in:\n%s", part, text->data);
}
