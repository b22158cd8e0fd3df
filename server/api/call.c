/* What every call does: reading its query, asking the store or a room, and answering. */
#include <inttypes.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "server/api/parts.h"
#include "server/log/log.h"
#include "server/net/spans.h"

call *call_new(api *api, exchange *exchange)
{
    call *made = alloc_zeroed(1, sizeof *made);
    made->api = api;
    made->exchange = exchange;
    made->work.data = made->order.owner = made;
    api->call_count++;
    return made;
}

void call_free(call *call)
{
    call->api->call_count--;
    buffer *buffers[] = {&call->request, &call->query, &call->bytes, &call->job.found,
                         &call->order.found};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    cJSON_Delete(call->body);
    free(call);
}

static void log_if_write(const call *call, int status)
{
    const api_route *route = call->route;
    if (!route || !route->event || status >= 300 || call->changed_nothing)
        return;
    const char *fields[6] = {"by", call->address};
    size_t count = 2;
    if (route->subject) {
        fields[count++] = route->subject;
        fields[count++] = call->subject;
    }
    if (call->detail_name) {
        fields[count++] = call->detail_name;
        fields[count++] = call->detail;
    }
    log_write(LOG_INFO, route->event, fields, count);
}

void call_answer(call *call, int status, span json)
{
    if (!call->exchange) {
        relay_reply(call, status, json);
        return;
    }
    log_if_write(call, status);
    net_answer_api(call->exchange, status, call->headers, json);
    call_free(call);
}

void call_answer_object(call *call, int status, buffer *open_object)
{
    json_end_document(open_object);
    call_answer(call, status, buffer_span(open_object));
    buffer_free(open_object);
}

void call_refuse(call *call, int status, const char *code, const char *format, ...)
{
    char message[2 * CALL_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    buffer out = {0};
    json_object(&out, NULL);
    json_word(&out, "code", code);
    size_t start = json_begin_plain_text(&out, "message");
    utf8_add_printable(&out, message, strlen(message));
    json_end_plain_text(&out, start);
    call_answer_object(call, status, &out);
}

void call_refuse_body(call *call, const char *problem)
{
    call_refuse(call, 400, "bad_request", "%s", problem);
}

void call_refuse_for_store(call *call)
{
    call_refuse(call, 503, "storage_failed", "%s; repeat the call.",
                call->api->stopping ? "The server is stopping" : "The store failed");
}

void call_refuse_as_busy(call *call, int limit, const char *what)
{
    call_refuse(call, 429, "rate_limited", "%d %s are under way already; wait a moment.", limit,
                what);
}

bool call_lacks_body(call *call)
{
    static const char *const no_keys[] = {NULL};
    char problem[BODY_PROBLEM_SIZE];
    body_open(call->body, no_keys, problem);
    if (*problem)
        call_refuse_body(call, problem);
    return !*problem;
}

void call_option(const call *call, const char *name, char value[CALL_TEXT_SIZE])
{
    *value = '\0';
    span rest = buffer_span(&call->query), pair;
    while (span_take_part(&rest, '&', &pair)) {
        if (!span_take_prefix(&pair, name) || !span_take_prefix(&pair, "="))
            continue;
        buffer spaced = {0}, text = {0};
        for (size_t i = 0; i < pair.length; i++)
            buffer_add_char(&spaced, (char)(pair.data[i] == '+' ? ' ' : pair.data[i]));
        span_decode_percents(buffer_span(&spaced), &text);
        snprintf(value, CALL_TEXT_SIZE, "%s", buffer_text(&text));
        buffer_free(&spaced);
        buffer_free(&text);
    }
}

bool call_number(call *call, const char *name, int64_t max, int64_t *number)
{
    char text[CALL_TEXT_SIZE], *end;
    call_option(call, name, text);
    *number = strtoll(text, &end, 10);
    if (!*end && *number >= 0 && *number <= max)
        return true;
    call_refuse(call, 400, "bad_request", "\"%s\" must be a whole number from 0 to %" PRId64 ".",
                name, max);
    return false;
}

int64_t random_version(void)
{
    uint64_t bits;
    randombytes_buf(&bits, sizeof bits);
    return (int64_t)(bits >> 2) + 1;
}

int64_t wall_clock_ms(void)
{
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    return now.tv_sec * 1000 + now.tv_usec / 1000;
}

void begin_record_job(store_job *job, store_job_kind kind, const char *record_kind, const char *key)
{
    buffer_free(&job->found);
    *job = (store_job){.kind = kind, .record.expected_version = STORE_ANY_VERSION};
    snprintf(job->record.kind, sizeof job->record.kind, "%s", record_kind);
    snprintf(job->record.key, sizeof job->record.key, "%.*s", STORE_RECORD_KEY_SIZE - 1, key);
}

void call_submit(call *call, void (*done)(store_job *job))
{
    call->job.owner = call;
    call->job.done = done;
    store_submit(call->api->options.store, &call->job);
}

void call_list_page(call *call, const char *record_kind, int status, int size,
                    void (*done)(store_job *job))
{
    enum { BOOKMARK_MS = 10000 };
    const bookmark *last = &call->api->bookmark;
    begin_record_job(&call->job, STORE_LIST_RECORDS, record_kind, "");
    call->job.record.status = status;
    call->job.page_size = size;
    if (last->route == call->route && last->next_page == call->page &&
        uv_now(call->api->options.loop) - last->made_ms < BOOKMARK_MS)
        call->job.bookmark = last->place;
    else
        call->job.page_start = call->page * size;
    call_submit(call, done);
}

void call_answer_page(call *call, buffer *out)
{
    api *api = call->api;
    if (call->job.has_more)
        api->bookmark =
            (bookmark){call->route, call->page + 1, call->job.bookmark, uv_now(api->options.loop)};
    else if (call->page == 0)
        api->bookmark.route = NULL;
    json_end_list(out);
    json_bool(out, "more", call->job.has_more);
    call_answer_object(call, 200, out);
}

void call_send_order(call *call, order_kind kind, const char *code, void (*done)(order *order))
{
    if (call->api->stopping) {
        call_refuse_for_store(call);
        return;
    }
    call->order.kind = kind;
    call->order.seat = call->seat;
    call->order.key = call->api->seat_key;
    call->order.done = done;
    order_send(call->api->options.rooms, code, &call->order);
}

bool call_order_succeeded(call *call)
{
    const order *order = &call->order;
    error_code error = order->error;
    if (error == ERROR_MOVED && *order->address && call->exchange)
        relay_forward(call, order->address);
    else if (error == ERROR_NO_SUCH_ROOM || error == ERROR_SERVER_FULL)
        call_refuse(call, error == ERROR_NO_SUCH_ROOM ? 404 : 503, error_name(error), "%s",
                    error_message(error));
    else if (error == ERROR_NOT_SEATED)
        call_refuse(call, 404, "no_such_seat", "No player holds this seat.");
    else if (error && order->kind == ORDER_CREATE_MATCH && store_is_full(call->api->options.store))
        call_refuse(call, 503, "storage_failed",
                    "The store is full; delete the results that you have collected, or raise "
                    "--max-store-mb.");
    else if (error)
        call_refuse_for_store(call);
    return !error;
}

void call_write_seat_link(const call *call, buffer *out, const char *code, const char *token)
{
    json_word(out, "token", token);
    span site = span_of(call->site);
    span_take_suffix(&site, "/");
    size_t start = json_begin_plain_text(out, "link");
    utf8_add_printable(out, site.data, site.length);
    buffer_add_format(out, "/r/%s#seat=%s", code, token);
    json_end_plain_text(out, start);
}
