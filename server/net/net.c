/* The port's life, and the work that is put off so that no handler runs inside a net_* call. */
#include <signal.h>
#include <stdlib.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "server/net/compressors.h"
#include "server/net/internal.h"

/* Whichever comes first ends a round, so that the sockets are looked at again. */
enum { TURNS_PER_ROUND = 24, SCHEDULED_NS_PER_ROUND = 500000 };

/* Stops only on a round with nothing to do, so the loop never sleeps right after a handler. */
static void run_scheduled(uv_idle_t *idle)
{
    net *net = idle->data;
    if (!net->scheduled)
        uv_idle_stop(idle);
    uint64_t ends_ns = uv_hrtime() + SCHEDULED_NS_PER_ROUND;
    for (int turn = 0; turn < TURNS_PER_ROUND && net->scheduled; turn++) {
        connection *next = net->scheduled;
        net_unschedule(next);
        connection_work(next);
        if (uv_hrtime() >= ends_ns)
            break;
    }
}

void net_schedule(connection *connection)
{
    if (connection->is_scheduled)
        return;
    connection->is_scheduled = true;
    DL_APPEND2(connection->net->scheduled, connection, scheduled_prev, scheduled_next);
    uv_idle_start(&connection->net->scheduler, run_scheduled);
}

void net_unschedule(connection *connection)
{
    if (!connection->is_scheduled)
        return;
    connection->is_scheduled = false;
    DL_DELETE2(connection->net->scheduled, connection, scheduled_prev, scheduled_next);
}

net *net_open(uv_loop_t *loop, const net_options *options, const net_handlers *handlers,
              buffer *problem)
{
    net *net = alloc_zeroed(1, sizeof *net);
    net->loop = loop;
    net->options = *options;
    net->handlers = *handlers;
    net->wire_commons.max_message_bytes = options->max_request_bytes;
    if (!listeners_open(net, problem)) {
        free(net);
        return NULL;
    }
    signal(SIGPIPE, SIG_IGN);
    admission_set_limits(net);
    uv_idle_init(loop, &net->scheduler);
    uv_timer_init(loop, &net->compressor_timer);
    net->scheduler.data = net->compressor_timer.data = net;
    net->compressors = compressors_new();
    return net;
}

int net_port(const net *net)
{
    return net->options.port;
}

bool net_is_loopback_only(const net *net)
{
    return net->options.loopback_only;
}

int net_count_clients(const net *net)
{
    int count = 0;
    const connection *each;
    DL_FOREACH (net->connections, each)
        count += each->has_session && each->wire.mode != WIRE_UNKNOWN;
    return count;
}

void net_dismiss_banned(net *net)
{
    connection *each;
    DL_FOREACH (net->connections, each)
        if (each->has_session && net->handlers.is_banned(net->handlers.context, each->address.text))
            net_bye(each, BYE_BANNED);
}

void net_stop_input(net *net)
{
    if (net->input_stopped)
        return;
    net->input_stopped = true;
    listeners_close(net);
    connection *each;
    DL_FOREACH (net->connections, each)
        connection_watch(each);
}

static void free_net(uv_handle_t *scheduler)
{
    net *net = scheduler->data;
    void (*closed)(void *context) = net->closed;
    void *context = net->closed_context;
    exchange_detach_all(net);
    file_cache_free(&net->files);
    compressors_free(net->compressors);
    for (int i = 0; i < KEPT_NOTICES; i++)
        buffer_free(&net->notices[i]);
    wire_commons_free(&net->wire_commons);
    free(net);
    if (closed)
        closed(context);
}

static void close_scheduler(uv_handle_t *timer)
{
    uv_close((uv_handle_t *)&((net *)timer->data)->scheduler, free_net);
}

static void finish_if_done(net *net)
{
    if (net->closing && !net->open_handles)
        uv_close((uv_handle_t *)&net->compressor_timer, close_scheduler);
}

void net_handle_closed(net *net)
{
    net->open_handles--;
    finish_if_done(net);
}

void net_close(net *net, bye_reason reason, void (*closed)(void *context), void *context)
{
    net_stop_input(net);
    net->closing = true;
    net->closed = closed;
    net->closed_context = context;
    connection *each;
    DL_FOREACH (net->connections, each) {
        if (each->wire.mode != WIRE_HTTP)
            net_bye(each, reason);
        connection_close(each);
    }
    finish_if_done(net);
}
