#include "tests/net/port.h"

#include <poll.h>
#include <stdlib.h>

#include "common/text/alloc.h"

typedef struct session {
    port *port;
    connection *connection;
} session;

static void *on_opened(void *context, connection *connection)
{
    session *opened = alloc_zeroed(1, sizeof *opened);
    *opened = (session){context, connection};
    opened->port->opened_count++;
    opened->port->latest = connection;
    return opened;
}

static bool on_received(void *context, span message)
{
    session *session = context;
    session->port->received_count++;
    if (span_take_prefix(&message, "hold"))
        return false;
    net_send(session->connection, &message, 1);
    return true;
}

static void on_drained(void *context)
{
    ((session *)context)->port->drained_count++;
}

static void on_closed(void *context)
{
    ((session *)context)->port->closed_count++;
    free(context);
}

static bool is_banned(void *context, const char *address)
{
    const char *banned = ((port *)context)->banned;
    return banned && strcmp(banned, address) == 0;
}

static const char *health_problem(void *context, bool only_fatal)
{
    return ((port *)context)->unhealthy && !only_fatal ? "The disk is full." : "";
}

static void write_metrics(void *context, buffer *out)
{
    (void)context;
    buffer_add_text(out, "rooms 0\n");
}

static void answer_with_json(exchange *exchange, span json)
{
    document prepared = document_prepare("application/json", json);
    net_answer_document(exchange, 200, &prepared);
    document_free(&prepared);
}

static void find_document(void *context, document_kind kind, const char *name, exchange *exchange)
{
    port *port = context;
    port->document_name.length = 0;
    buffer_add_text(&port->document_name, name);
    if (kind == DOCUMENT_PAGE)
        net_answer_document(exchange, 200,
                            &(document){.type = "text/html", .body = BYTES("<html>")});
    else if (kind == DOCUMENT_CATALOG)
        answer_with_json(exchange, buffer_span(&port->catalog));
    else if (kind != DOCUMENT_REPLAY || strcmp(name, "missing") == 0)
        net_answer_document(exchange, 404, NULL);
    else
        port->replay = exchange;
}

static void call_api(void *context, const api_request *request, exchange *exchange)
{
    (void)context;
    buffer echo = {0};
    buffer_add_format(&echo, "%s %s %s %.*s ", request->address, request->method, request->site,
                      (int)request->path.length, request->path.data);
    buffer_add(&echo, request->body.data, request->body.length);
    net_answer_api(exchange, 200, "", buffer_span(&echo));
    buffer_free(&echo);
}

static void write_network_url(void *context, buffer *out)
{
    (void)context;
    buffer_add_text(out, "http://192.0.2.5:7411");
}

int port_set_up(void **state)
{
    port *port = *state = alloc_zeroed(1, sizeof *port);
    port->options = (net_options){.host = "127.0.0.1",
                                  .max_request_bytes = 16384,
                                  .max_unsent_bytes = 1 << 20,
                                  .max_connections = 100,
                                  .ping_ms = 600000,
                                  .silence_ms = 600000,
                                  .handshake_ms = 600000};
    buffer_add_text(&port->catalog, "{}");
    return uv_loop_init(&port->loop);
}

net *port_try_open(port *port, buffer *problem)
{
    net_handlers handlers = {port,          on_opened, on_received,      on_drained,
                             on_closed,     is_banned, health_problem,   write_metrics,
                             find_document, call_api,  write_network_url};
    net *opened = net_open(&port->loop, &port->options, &handlers, problem);
    if (opened)
        net_accept_clients(opened);
    return opened;
}

static void on_port_closed(void *context)
{
    ((port *)context)->closed = true;
}

void port_close(port *port)
{
    if (!port->closing)
        net_close(port->net, BYE_SHUTDOWN, on_port_closed, port);
    port->closing = true;
}

int port_tear_down(void **state)
{
    port *port = *state;
    for (client *each = port->clients, *next; each; each = next) {
        next = each->next;
        hang_up(each);
        buffer_free(&each->input);
        buffer_free(&each->taken);
        buffer_free(&each->head);
        free(each);
    }
    if (port->net)
        port_close(port);
    uv_run(&port->loop, UV_RUN_DEFAULT);
    bool clean = uv_loop_close(&port->loop) == 0 && port->opened_count == port->closed_count &&
                 port->closed == port->closing;
    buffer_free(&port->catalog);
    buffer_free(&port->document_name);
    if (port->options.budgets)
        budgets_free(port->options.budgets);
    free(port);
    return !clean;
}

void port_run(port *port, uint64_t since)
{
    assert_true(uv_hrtime() - since < UINT64_C(60) * 1000 * 1000 * 1000);
    if (uv_backend_timeout(&port->loop) != 0)
        poll(&(struct pollfd){uv_backend_fd(&port->loop), POLLIN, 0}, 1, 1);
    uv_run(&port->loop, UV_RUN_NOWAIT);
}

void port_run_for(port *port, uint64_t milliseconds)
{
    RUN_UNTIL(port, uv_hrtime() - since > milliseconds * 1000 * 1000);
}
