/* HTTP requests whose answers come from the handlers, perhaps much later. */
#include <stdlib.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"
#include "server/net/internal.h"
#include "server/net/spans.h"

/* One address cannot take all the places, and a hall that opens a replay together has enough. */
enum { MAX_WAITING_DOCUMENTS = 1024, MAX_ADDRESS_DOCUMENTS = 128, MAX_HOST_BYTES = 255 };

/* Outlives its connection, and even the port, until it is answered. */
struct exchange {
    net *net;
    connection *connection;
    client_address address;
    bool is_api;
    http_response response; /* a document's, but for the body */
    exchange *prev, *next;
};

static exchange *begin(connection *connection)
{
    net *net = connection->net;
    exchange *begun = connection->exchange = alloc_zeroed(1, sizeof *begun);
    begun->net = net;
    begun->connection = connection;
    begun->address = web_client_address(connection);
    DL_APPEND(net->exchanges, begun);
    net_allow_wait(begun, 0);
    return begun;
}

static void respond(connection *connection, http_response response)
{
    exchange_detach(connection);
    if (connection->phase != CONNECTION_ACTIVE)
        return;
    web_respond(connection, response);
    net_schedule(connection);
}

static void end(exchange *exchange, http_response response)
{
    if (exchange->connection)
        respond(exchange->connection, response);
    if (exchange->net)
        DL_DELETE(exchange->net->exchanges, exchange);
    free(exchange);
}

static http_response no_document(int status)
{
    http_response response =
        http_plain(status, status == 404   ? "There is nothing at this address.\n"
                           : status == 429 ? "Too many downloads wait for your address.\n"
                                           : "This cannot be read just now.\n");
    response.shared = true;
    return response;
}

void net_answer_document(exchange *exchange, int status, const document *document)
{
    exchange->response.document = document;
    end(exchange, status == 200 ? exchange->response : no_document(status));
}

void net_answer_api(exchange *exchange, int status, const char *headers, span json)
{
    http_response response = http_json(status, json);
    response.headers = headers;
    end(exchange, response);
}

void net_allow_wait(exchange *exchange, int64_t more_ms)
{
    if (net_is_awaited(exchange))
        deadline_set(exchange->connection,
                     (uint64_t)(exchange->net->options.handshake_ms + more_ms));
}

bool net_is_awaited(const exchange *exchange)
{
    return exchange->connection && exchange->connection->phase == CONNECTION_ACTIVE;
}

void exchange_find_document(connection *connection, const route *route)
{
    net *net = connection->net;
    exchange *begun = begin(connection), *each;
    begun->response = route->response;
    int waiting = 0, for_address = 0;
    DL_FOREACH (net->exchanges, each) {
        waiting += !each->is_api;
        for_address += !each->is_api && strcmp(each->address.text, begun->address.text) == 0;
    }
    if (net->options.max_address_connections && for_address > MAX_ADDRESS_DOCUMENTS)
        end(begun, no_document(429));
    else if (waiting > MAX_WAITING_DOCUMENTS)
        end(begun, no_document(503));
    else
        net->handlers.find_document(net->handlers.context, route->document, route->name, begun);
}

static void add_site(buffer *out, const connection *connection)
{
    const http_request *request = connection->wire.request;
    span host = http_request_header(request, HEADER_HOST);
    bool is_secure = span_lists(http_request_header(request, HEADER_FORWARDED_PROTO), "https");
    buffer_add_text(out, is_secure ? "https://" : "http://");
    if (host.length && host.length <= MAX_HOST_BYTES)
        utf8_add_printable(out, host.data, host.length);
    else
        buffer_add_format(out, "localhost:%d", connection->net->options.port);
}

void exchange_call_api(connection *connection)
{
    net *net = connection->net;
    const http_request *request = connection->wire.request;
    admission_forget_address(connection); /* a backend may wait for many matches at once */
    exchange *begun = begin(connection);
    begun->is_api = true;
    client_address address = begun->address;
    buffer site = {0};
    add_site(&site, connection);
    llhttp_method_t method = (llhttp_method_t)request->parser.method;
    api_request call = {.method = llhttp_method_name(method == HTTP_HEAD ? HTTP_GET : method),
                        .path = http_request_path(request),
                        .query = http_request_query(request),
                        .body = buffer_span(&request->body),
                        .address = address.text,
                        .site = buffer_text(&site)};
    span_take_prefix(&call.path, API_PREFIX);
    net->handlers.call_api(net->handlers.context, &call, begun);
    buffer_free(&site);
}

void exchange_time_out(connection *connection)
{
    respond(connection,
            connection->exchange->is_api
                ? API_ERROR(503, "storage_failed", "The store did not answer in time; try again.")
                : no_document(503));
}

void exchange_detach(connection *connection)
{
    if (connection->exchange)
        connection->exchange->connection = NULL;
    connection->exchange = NULL;
}

void exchange_detach_all(net *net)
{
    exchange *each;
    DL_FOREACH (net->exchanges, each)
        each->net = NULL;
}
