/* A real port whose handlers echo, and clients on real sockets. One thread runs both: whenever a
 * client waits, the port's loop runs. */
#ifndef ONCEMORE_TESTS_NET_PORT_H
#define ONCEMORE_TESTS_NET_PORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "server/net/net.h"
#include "server/net/spans.h"

#define PORT_TEST(name) cmocka_unit_test_setup_teardown(name, port_set_up, port_tear_down)
#define BYE(reason) "{\"type\":\"bye\",\"reason\":\"" reason "\"}"
#define BYTES(literal) ((span){literal, sizeof(literal) - 1})
#define UPGRADE                                                                                    \
    "GET /ws HTTP/1.1\r\nHost: game.test\r\nUpgrade: WebSocket\r\n"                                \
    "Connection: keep-alive, Upgrade\r\nSec-WebSocket-Version: 13\r\n"                             \
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
#define RUN_UNTIL(port, condition)                                                                 \
    for (uint64_t since = uv_hrtime(); !(condition);)                                              \
    port_run(port, since)

enum { FIN = 0x80, TEXT = 1, BINARY = 2, CLOSE = 8, PING = 9, PONG = 10 };

typedef struct client {
    struct port *port;
    int fd;
    bool websocket, ended;
    buffer input, taken, head;
    struct client *next;
} client;

typedef struct port {
    uv_loop_t loop;
    net_options options; /* change them before the first client */
    net *net;
    int number;
    bool closing, closed;
    client *clients;

    /* A message that starts with "hold" is not echoed, and holds later ones back. */
    connection *latest;
    int opened_count, closed_count, received_count, drained_count;
    bool unhealthy;
    const char *banned;
    buffer catalog, document_name;
    exchange *replay; /* which the test answers; a call to the API is echoed */
} port;

int port_set_up(void **state);
int port_tear_down(void **state);
net *port_try_open(port *port, buffer *problem);
void port_close(port *port);

/* One round of the loop. Fails the test a minute after `since`. */
void port_run(port *port, uint64_t since);
void port_run_for(port *port, uint64_t milliseconds);

client *dial_at(port *port, const char *host, const char *from);
client *dial(port *port);
client *dial_raw(port *port); /* and exchanges one message */
client *dial_websocket(port *port, const char *headers);
void hang_up(client *client);

void put(client *client, span bytes);
void put_text(client *client, const char *text);
void put_frame(client *client, int first_byte, span payload);
void put_message(client *client, const char *text);
void add_frame(buffer *out, int first_byte, span payload);
void add_repeated(buffer *out, char byte, size_t count);

/* What is taken lasts until the client's next call, and has a NUL after it. */
span take_frame(client *client, int *first_byte);
const char *take_message(client *client);
int take_head(client *client);     /* the status; the text is in `head` */
int take_response(client *client); /* and the body is in `taken` */
int get(client *client, const char *path, const char *headers);

void assert_echoes(client *client);
void assert_ends(client *client);
void assert_close_frame(client *client, int code, const char *reason);
void assert_contains(buffer *text, const char *part);

#endif
