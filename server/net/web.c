/* HTTP on a connection: one request at a time, the next only when the answer has been sent. */
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "server/net/handshake.h"
#include "server/net/internal.h"

enum {
    /* Bodies have no limit of their own, but all that wait for slow readers have one together. */
    MAX_UNSENT_HTTP_BYTES = 64 * 1024 * 1024,
    SMALL_BODY_BYTES = 64 * 1024,
    SLOWEST_BYTES_PER_MS = 16,
    BYTES_PER_EXTRA_CHARGE = 256 * 1024,
    REST_AFTER_REFUSAL_MS = 2,
};

static int64_t now_us_of(const connection *connection)
{
    return (int64_t)now_of(connection) * 1000;
}

client_address web_client_address(const connection *connection)
{
    client_address address = connection->address;
    if (connection->net->options.trust_proxy)
        address_from_forwarded(http_request_header(connection->wire.request, HEADER_FORWARDED_FOR),
                               &address);
    return address;
}

/* A large body counts as several requests. */
static void charge_for_size(connection *connection, size_t bytes)
{
    budgets *budgets = connection->net->options.budgets;
    budget_kind kind = connection->http_budget;
    if (kind == BUDGET_COUNT || bytes < BYTES_PER_EXTRA_CHARGE)
        return;
    int64_t now_us = now_us_of(connection);
    budget_meter *meter =
        budget_of_address(budgets, kind, web_client_address(connection).text, now_us);
    budget_spend(budgets, kind, meter, (int64_t)(bytes / BYTES_PER_EXTRA_CHARGE), now_us);
}

void web_respond(connection *connection, http_response response)
{
    net *net = connection->net;
    const http_request *request = connection->wire.request;
    response.closes |= !request->keep_alive;
    buffer head = {0};
    span body = http_write_head(&head, &response, request, net->options.clustered, time(NULL));
    if (response.document && body.length > SMALL_BODY_BYTES && net->unsent_http_bytes &&
        net->unsent_http_bytes + body.length > MAX_UNSENT_HTTP_BYTES) {
        buffer_free(&head);
        web_respond(connection, http_plain(503, "Too many downloads are under way.\n"));
        return;
    }
    charge_for_size(connection, body.length);
    struct iovec parts[] = {{head.data, head.length}, {(char *)body.data, body.length}};
    output_write(connection, parts, COUNT_OF(parts));
    buffer_free(&head);
    if (response.status == 429) /* or a loop of refusals would still take a whole core */
        connection->rests_until = now_of(connection) + REST_AFTER_REFUSAL_MS;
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
    web_respond(connection, response);
}

void web_await_more(connection *connection)
{
    static char leave[] = "HTTP/1.1 100 Continue\r\n\r\n";
    if (connection->wire.request->awaits_leave)
        output_write(connection, &(struct iovec){leave, sizeof leave - 1}, 1);
    connection->wire.request->awaits_leave = false;
}

static void upgrade(connection *connection)
{
    const net_options *options = &connection->net->options;
    buffer head = {0};
    bool compresses = handshake_write(&head, connection->wire.request, options);
    if (options->trust_proxy) {
        admission_forget_address(connection);
        connection->address = web_client_address(connection);
    }
    wire_upgrade(&connection->wire, compresses);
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
    web_respond(connection, (http_response){.status = 200,
                                            .type = "text/plain; version=0.0.4; charset=utf-8",
                                            .body = buffer_span(&text)});
    buffer_free(&text);
}

static void serve_health(connection *connection)
{
    const net_handlers *handlers = &connection->net->handlers;
    const char *problem = handlers->health_problem(handlers->context);
    buffer text = {0};
    buffer_add_format(&text, "%s\n", *problem ? problem : "ok");
    web_respond(connection, http_plain(*problem ? 503 : 200, buffer_text(&text)));
    buffer_free(&text);
}

static void refuse_past_budget(connection *connection, const route *route)
{
    const char *message = budget_rules[route->budget].refusal;
    buffer text = {0};
    http_response response;
    if (route->is_api) {
        json_object(&text, NULL);
        json_word(&text, "code", "rate_limited");
        json_string(&text, "message", message);
        json_end_document(&text);
        response = http_json(429, buffer_span(&text));
    } else {
        buffer_add_format(&text, "%s\n", message);
        response = http_plain(429, buffer_text(&text));
    }
    response.shared = route->response.shared;
    web_respond(connection, response);
    buffer_free(&text);
}

void web_serve(connection *connection)
{
    net *net = connection->net;
    net->counters.http_requests++;
    route route =
        route_request(connection->wire.request, &net->options, connection->address.loopback);
    connection->http_budget = route.budget;
    if (route.budget != BUDGET_COUNT &&
        !budget_take(net->options.budgets, route.budget, web_client_address(connection).text,
                     now_us_of(connection))) {
        refuse_past_budget(connection, &route);
        return;
    }
    switch (route.kind) {
    case ROUTE_FILE:
        route.response.document = file_cache_get(&net->files, route.file);
        web_respond(connection, route.response);
        break;
    case ROUTE_RESPONSE:
        web_respond(connection, route.response);
        break;
    case ROUTE_DOCUMENT:
        exchange_find_document(connection, &route);
        break;
    case ROUTE_WEBSOCKET:
        upgrade(connection);
        break;
    case ROUTE_HEALTH:
        serve_health(connection);
        break;
    case ROUTE_METRICS:
        serve_metrics(connection);
        break;
    case ROUTE_API:
        exchange_call_api(connection);
        break;
    }
}

void web_time_out(connection *connection)
{
    if (connection->exchange)
        exchange_time_out(connection);
    else if (connection->unsent)
        connection_abandon(connection);
    else if (wire_is_midway(&connection->wire))
        web_refuse(connection, 408);
    else
        connection_close(connection);
}
