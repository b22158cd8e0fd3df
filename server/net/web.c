/* HTTP on a connection: one request at a time, the next only when the answer has been sent. */
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "server/net/handshake.h"
#include "server/net/internal.h"
#include "server/net/qr.h"
#include "server/net/seats_cookie.h"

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

/* False unless a proxy that is believed has named the client. */
static bool read_forwarded(const connection *connection, client_address *client)
{
    return (connection->net->options.trust_proxy || connection->address.loopback) &&
           address_from_forwarded(
               http_request_header(connection->wire.request, HEADER_FORWARDED_FOR), client);
}

client_address web_client_address(const connection *connection)
{
    client_address client;
    return read_forwarded(connection, &client) ? client : connection->address;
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
    client_address client;
    if (read_forwarded(connection, &client)) {
        if (!options->trust_proxy)
            connection->proxy = connection->address;
        connection->address = client;
    }
    wire_upgrade(&connection->wire, compresses);
    output_write(connection, &(struct iovec){head.data, head.length}, 1);
    buffer_free(&head);
    connection_open_session(connection);
}

static http_response metrics(const net *net, buffer *text)
{
    net_write_metrics(net, text);
    net->handlers.write_metrics(net->handlers.context, text);
    return (http_response){.status = 200,
                           .type = "text/plain; version=0.0.4; charset=utf-8",
                           .body = buffer_span(text)};
}

static http_response health(const net *net, bool only_fatal, buffer *text)
{
    const char *problem = net->handlers.health_problem(net->handlers.context, only_fatal);
    buffer_add_format(text, "%s\n", *problem ? problem : "ok");
    return http_plain(*problem ? 503 : 200, buffer_text(text));
}

/* Where a friend can reach the server. Only this machine is told its address on the network. */
static http_response site(const connection *connection, buffer *json)
{
    const net *net = connection->net;
    buffer url = {0};
    if (net->options.public_url)
        buffer_add_text(&url, net->options.public_url);
    else if (connection->address.loopback && !connection->wire.request->forwarded)
        net->handlers.write_network_url(net->handlers.context, &url);
    json_object(json, NULL);
    json_word(json, "reach", net->options.public_url ? "public" : url.length ? "network" : "none");
    if (url.length)
        json_string(json, "url", buffer_text(&url));
    else
        json_raw(json, "url", "null", 4);
    json_end_document(json);
    buffer_free(&url);
    return http_json(200, buffer_span(json));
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

static bool take_from_budget(const connection *connection, budget_kind kind)
{
    const net_options *options = &connection->net->options;
    int64_t now_us = now_us_of(connection);
    client_address client = connection->address;
    bool may_be_forged = read_forwarded(connection, &client) && !options->trust_proxy;
    return budget_take(options->budgets, kind, client.text, now_us) &&
           (kind != BUDGET_API_GUESSES || !may_be_forged ||
            budget_take(options->budgets, BUDGET_PROXY_GUESSES, connection->address.text, now_us));
}

void web_serve(connection *connection)
{
    net *net = connection->net;
    const http_request *request = connection->wire.request;
    net->counters.http_requests++;
    client_address client;
    if (read_forwarded(connection, &client))
        admission_forget_address(connection); /* a proxy needs many sockets */
    route route = route_request(request, &net->options);
    connection->http_budget = route.budget;
    if (route.budget != BUDGET_COUNT && !take_from_budget(connection, route.budget)) {
        refuse_past_budget(connection, &route);
        return;
    }
    buffer scratch = {0};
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
    case ROUTE_READINESS:
        web_respond(connection, health(net, route.kind == ROUTE_READINESS, &scratch));
        break;
    case ROUTE_METRICS:
        web_respond(connection, metrics(net, &scratch));
        break;
    case ROUTE_API:
        exchange_call_api(connection);
        break;
    case ROUTE_SEATS:
        web_respond(connection, seats_cookie_answer(request, &scratch));
        break;
    case ROUTE_SITE:
        web_respond(connection, site(connection, &scratch));
        break;
    case ROUTE_QR:
        web_respond(connection, qr_answer(http_request_query(request), &scratch));
        break;
    }
    buffer_free(&scratch);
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
