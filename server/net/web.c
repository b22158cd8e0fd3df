/* HTTP on a connection: one request at a time, the next only when the answer has been sent. */
#include <stdlib.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "server/net/handshake.h"
#include "server/net/internal.h"
#include "server/net/routes.h"

enum {
    MAX_REPLAY_REQUESTS = 256,
    /* Bodies have no limit of their own, but all that wait for slow readers have one together. */
    MAX_UNSENT_HTTP_BYTES = 64 * 1024 * 1024,
    SMALL_BODY_BYTES = 64 * 1024,
    SLOWEST_BYTES_PER_MS = 16,
};

/* Outlives its connection, and even the port, until it is answered. */
typedef struct replay_request {
    net *net;
    connection *connection;
    struct replay_request *prev, *next;
} replay_request;

static void respond(connection *connection, http_response response)
{
    net *net = connection->net;
    const http_request *request = connection->wire.request;
    if (response.body.length > SMALL_BODY_BYTES && net->unsent_http_bytes &&
        net->unsent_http_bytes + response.body.length > MAX_UNSENT_HTTP_BYTES)
        response = http_plain(503, "Too many downloads are under way.\n");
    response.closes |= !request->keep_alive;
    buffer head = {0};
    span body = http_write_head(&head, &response, request, net->options.clustered);
    struct iovec parts[] = {{head.data, head.length}, {(char *)body.data, body.length}};
    output_write(connection, parts, COUNT_OF(parts));
    buffer_free(&head);
    deadline_set(connection, (uint64_t)net->options.handshake_ms +
                                 connection->unsent_bytes / SLOWEST_BYTES_PER_MS);
    if (response.closes)
        connection_close(connection);
}

void web_refuse(connection *connection, int status)
{
    http_response response = http_plain(status, status == 431   ? "The headers are too large.\n"
                                                : status == 408 ? "The request took too long.\n"
                                                                : "This is not valid HTTP.\n");
    response.closes = true;
    respond(connection, response);
}

static void upgrade(connection *connection)
{
    net *net = connection->net;
    const http_request *request = connection->wire.request;
    buffer head = {0};
    handshake_write(&head, request);
    if (net->options.trust_proxy) {
        admission_forget_address(connection);
        address_from_forwarded(http_request_header(request, HEADER_FORWARDED_FOR),
                               &connection->address);
    }
    wire_upgrade(&connection->wire);
    output_write(connection, &(struct iovec){head.data, head.length}, 1);
    buffer_free(&head);
    connection_open_session(connection);
}

static void serve_metrics(connection *connection)
{
    net *net = connection->net;
    buffer text = {0};
    net_write_metrics(net, &text);
    net->handlers.write_metrics(net->handlers.context, &text);
    respond(connection, (http_response){.status = 200,
                                        .type = "text/plain; version=0.0.4; charset=utf-8",
                                        .body = buffer_span(&text)});
    buffer_free(&text);
}

static void ask_for_replay(connection *connection, const char *id)
{
    net *net = connection->net;
    if (net->replay_request_count == MAX_REPLAY_REQUESTS) {
        respond(connection, route_replay_response(503, (span){0}));
        return;
    }
    replay_request *request = alloc_zeroed(1, sizeof *request);
    request->net = net;
    request->connection = connection;
    connection->replay_request = request;
    DL_APPEND(net->replay_requests, request);
    net->replay_request_count++;
    deadline_set(connection, (uint64_t)net->options.handshake_ms);
    net->handlers.find_replay(net->handlers.context, id, request);
}

static void answer_replay(connection *connection, int status, span json)
{
    web_detach(connection);
    respond(connection, route_replay_response(status, json));
    net_schedule(connection);
}

void net_answer_replay(replay_request *request, int status, span json)
{
    if (request->connection && request->connection->phase == CONNECTION_ACTIVE)
        answer_replay(request->connection, status, json);
    else if (request->connection)
        web_detach(request->connection);
    if (request->net) {
        DL_DELETE(request->net->replay_requests, request);
        request->net->replay_request_count--;
    }
    free(request);
}

void web_serve(connection *connection)
{
    net *net = connection->net;
    const net_handlers *handlers = &net->handlers;
    net->counters.http_requests++;
    route route =
        route_request(connection->wire.request, &net->options, connection->address.loopback);
    switch (route.kind) {
    case ROUTE_RESPONSE:
        respond(connection, route.response);
        break;
    case ROUTE_WEBSOCKET:
        upgrade(connection);
        break;
    case ROUTE_HEALTH:
        respond(connection, handlers->is_healthy(handlers->context)
                                ? http_plain(200, "ok\n")
                                : http_plain(503, "The store is failing.\n"));
        break;
    case ROUTE_METRICS:
        serve_metrics(connection);
        break;
    case ROUTE_CATALOG:
        respond(connection, http_json(handlers->catalog(handlers->context)));
        break;
    case ROUTE_REPLAY:
        ask_for_replay(connection, route.replay_id);
        break;
    }
}

void web_time_out(connection *connection)
{
    if (connection->replay_request)
        answer_replay(connection, 503, (span){0});
    else if (connection->unsent)
        connection_abandon(connection);
    else if (wire_is_midway(&connection->wire))
        web_refuse(connection, 408);
    else
        connection_close(connection);
}

void web_detach(connection *connection)
{
    if (connection->replay_request)
        connection->replay_request->connection = NULL;
    connection->replay_request = NULL;
}

void web_detach_all(net *net)
{
    replay_request *request;
    DL_FOREACH (net->replay_requests, request)
        request->net = NULL;
}
