/* The rooms know nothing of libuv, and the port nothing of rooms; these calls carry between them.
 */
#include <sodium.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/host/addresses.h"
#include "server/host/parts.h"

static void send_messages(void *peer, const span *messages, size_t count)
{
    net_send(peer, messages, count);
}

static void send_shared(void *peer, shared_message *message, const span *reply)
{
    net_send_shared(peer, message, reply);
}

static void say_bye(void *peer, const char *word)
{
    net_bye(peer, (bye_reason)(bye_row_named(word) - bye_row_of(0)));
}

static void resume(void *peer)
{
    net_resume(peer);
}

static peer_backlog backlog(void *peer)
{
    net_backlog backlog = net_backlog_of(peer);
    return (peer_backlog){backlog.bytes, backlog.stalled_ms};
}

static const char *proxy_address(void *peer)
{
    return net_proxy_address(peer);
}

static int64_t now_us(void *context)
{
    (void)context;
    return (int64_t)(uv_hrtime() / 1000);
}

static void ring(uv_timer_t *timer)
{
    rooms_alarm *alarm = timer->data;
    alarm->ring(alarm->owner);
}

static void set_alarm(void *context, rooms_alarm *alarm, int64_t delay_ms)
{
    host *host = context;
    if (!alarm->timer) {
        uv_timer_t *timer = alloc_zeroed(1, sizeof *timer);
        uv_timer_init(&host->loop, timer);
        timer->data = alarm;
        alarm->timer = timer;
    }
    /* Never 0: a timer that re-arms itself at once would starve the sockets. */
    uv_timer_start(alarm->timer, ring, (uint64_t)delay_ms + 1, 0);
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void drop_alarm(void *context, rooms_alarm *alarm)
{
    (void)context;
    if (alarm->timer)
        uv_close(alarm->timer, free_handle);
    alarm->timer = NULL;
}

static void submit(void *context, store_job *job)
{
    store_submit(((host *)context)->store, job);
}

static bool doubts_leases(void *context)
{
    return store_doubts_leases(((host *)context)->store);
}

static void fill_randomly(void *context, void *bytes, size_t length)
{
    (void)context;
    randombytes_buf(bytes, length);
}

static void match_changed(void *context, const char *id)
{
    api_match_changed(((host *)context)->api, id);
}

rooms_world world_of_host(host *host)
{
    return (rooms_world){.context = host,
                         .send = send_messages,
                         .send_shared = send_shared,
                         .bye = say_bye,
                         .resume = resume,
                         .backlog = backlog,
                         .proxy_address = proxy_address,
                         .now_us = now_us,
                         .set_alarm = set_alarm,
                         .drop_alarm = drop_alarm,
                         .submit = submit,
                         .doubts_leases = doubts_leases,
                         .random = fill_randomly,
                         .match_changed = match_changed};
}

static void *opened(void *context, connection *connection)
{
    return session_open(((host *)context)->rooms, connection, net_address(connection));
}

static bool received(void *session, span message)
{
    return session_receive(session, message);
}

static void drained(void *session)
{
    session_drained(session);
}

static void closed(void *session)
{
    session_close(session);
}

static bool is_banned(void *context, const char *address)
{
    return api_is_banned(((host *)context)->api, address);
}

static const char *health_problem(void *context, bool only_fatal)
{
    const host *host = context;
    if (host->stopping)
        return "The server is stopping.";
    return only_fatal && store_is_healthy(host->store) ? "" : store_problem(host->store);
}

static void write_metrics(void *context, buffer *out)
{
    const host *host = context;
    rooms_write_metrics(host->rooms, out);
    budgets_write_metrics(host->budgets, out);
    buffer_add_format(out,
                      "# HELP oncemore_store_full Whether the store has no space for new rooms.\n"
                      "# TYPE oncemore_store_full gauge\noncemore_store_full %d\n",
                      store_is_full(host->store));
}

static void find_document(void *context, document_kind kind, const char *name, exchange *exchange)
{
    const host *host = context;
    documents_find(host->documents, kind, name, exchange);
}

static void call_api(void *context, const api_request *request, exchange *exchange)
{
    api_serve(((host *)context)->api, request, exchange);
}

static void write_network_url(void *context, buffer *out)
{
    const host *host = context;
    const char *name = host->options->net.host;
    char outside[1][HOST_NAME_SIZE], address[STORE_ADDRESS_SIZE];
    bool is_wildcard = is_wildcard_host(name);
    if (is_wildcard ? !find_network_addresses(outside, 1) : host_is_loopback_only(host))
        return;
    format_host_and_port(address, sizeof address, is_wildcard ? outside[0] : name, host_port(host));
    buffer_add_format(out, "http://%s", address);
}

net_handlers handlers_of_host(host *host)
{
    return (net_handlers){.context = host,
                          .opened = opened,
                          .received = received,
                          .drained = drained,
                          .closed = closed,
                          .is_banned = is_banned,
                          .health_problem = health_problem,
                          .write_metrics = write_metrics,
                          .find_document = find_document,
                          .call_api = call_api,
                          .write_network_url = write_network_url};
}
