#include "server/net/http_request.h"

#include <ctype.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "protocol/body.h"
#include "server/net/spans.h"

/* A body in small chunks takes more bytes than it holds. */
enum { MAX_CALL_BYTES = HTTP_MAX_HEAD_BYTES + 8 * BODY_MAX_BYTES };

static const char *const header_names[HEADER_COUNT] = {
    [HEADER_ACCEPT_ENCODING] = "accept-encoding",
    [HEADER_AUTHORIZATION] = "authorization",
    [HEADER_COOKIE] = "cookie",
    [HEADER_EXPECT] = "expect",
    [HEADER_FETCH_SITE] = "sec-fetch-site",
    [HEADER_FORWARDED_FOR] = "x-forwarded-for",
    [HEADER_FORWARDED_PROTO] = "x-forwarded-proto",
    [HEADER_HOST] = "host",
    [HEADER_IF_NONE_MATCH] = "if-none-match",
    [HEADER_ORIGIN] = "origin",
    [HEADER_UPGRADE] = "upgrade",
    [HEADER_USER_AGENT] = "user-agent",
    [HEADER_WEBSOCKET_EXTENSIONS] = "sec-websocket-extensions",
    [HEADER_WEBSOCKET_KEY] = "sec-websocket-key",
    [HEADER_WEBSOCKET_PROTOCOL] = "sec-websocket-protocol",
    [HEADER_WEBSOCKET_VERSION] = "sec-websocket-version",
};

static int on_target(llhttp_t *parser, const char *at, size_t length)
{
    buffer_add(&((http_request *)parser->data)->target, at, length);
    return 0;
}

static int on_name(llhttp_t *parser, const char *at, size_t length)
{
    http_request *request = parser->data;
    if (memchr(at, ' ', length))
        return -1; /* which llhttp 8 lets pass, and a proxy may read differently */
    for (size_t i = 0; i < length; i++)
        buffer_add_char(&request->name, (char)tolower((unsigned char)at[i]));
    return 0;
}

static int on_value(llhttp_t *parser, const char *at, size_t length)
{
    buffer_add(&((http_request *)parser->data)->value, at, length);
    return 0;
}

static bool is_added_by_proxies(span name)
{
    return span_is(name, "forwarded") || span_is(name, "via") || span_is(name, "x-real-ip") ||
           span_take_prefix(&name, "x-forwarded-");
}

static int on_header(llhttp_t *parser)
{
    http_request *request = parser->data;
    span name = buffer_span(&request->name), value = buffer_span(&request->value);
    while (value.length && isblank((unsigned char)value.data[value.length - 1]))
        value.length--;
    request->forwarded |= is_added_by_proxies(name);
    for (size_t i = 0; i < HEADER_COUNT; i++) {
        if (request->reads_body || !span_is(name, header_names[i])) /* a trailer is no header */
            continue;
        if (request->headers[i].length)
            buffer_add_char(&request->headers[i], i == HEADER_COOKIE ? ';' : ',');
        buffer_add(&request->headers[i], value.data, value.length);
    }
    request->name.length = request->value.length = 0;
    return 0;
}

static int on_head(llhttp_t *parser)
{
    enum { STOP_AFTER_HEAD = 2 };
    http_request *request = parser->data;
    bool is_1_1 = parser->http_major == 1 && parser->http_minor == 1;
    request->has_body = parser->content_length || (parser->flags & F_TRANSFER_ENCODING);
    span path = http_request_path(request);
    request->body_is_too_large = parser->content_length > BODY_MAX_BYTES;
    request->reads_body =
        request->has_body && !request->body_is_too_large &&
        (span_take_prefix(&path, API_PREFIX) || span_take_prefix(&path, SEATS_PREFIX));
    request->awaits_leave = request->reads_body && is_1_1 &&
                            span_lists(http_request_header(request, HEADER_EXPECT), "100-continue");
    request->keep_alive =
        is_1_1 && !(parser->flags & F_CONNECTION_CLOSE) && request->has_body == request->reads_body;
    request->wants_upgrade = is_1_1 && (parser->flags & F_CONNECTION_UPGRADE);
    return request->reads_body ? 0 : STOP_AFTER_HEAD;
}

static int on_body(llhttp_t *parser, const char *at, size_t length)
{
    http_request *request = parser->data;
    request->body_is_too_large = request->body.length + length > BODY_MAX_BYTES;
    if (request->body_is_too_large)
        return -1;
    buffer_add(&request->body, at, length);
    return 0;
}

static int on_end(llhttp_t *parser)
{
    return ((http_request *)parser->data)->reads_body ? HPE_PAUSED : 0;
}

static void clear(http_request *request)
{
    static const llhttp_settings_t settings = {
        .on_url = on_target,
        .on_header_field = on_name,
        .on_header_value = on_value,
        .on_header_value_complete = on_header,
        .on_headers_complete = on_head,
        .on_body = on_body,
        .on_message_complete = on_end,
    };
    buffer_free(&request->name);
    buffer_free(&request->value);
    buffer_free(&request->target);
    buffer_free(&request->body);
    for (size_t i = 0; i < HEADER_COUNT; i++)
        buffer_free(&request->headers[i]);
    *request = (http_request){0};
    llhttp_init(&request->parser, HTTP_REQUEST, &settings);
    request->parser.data = request;
}

http_request *http_request_new(void)
{
    http_request *request = alloc_zeroed(1, sizeof *request);
    clear(request);
    return request;
}

void http_request_free(http_request *request)
{
    if (request)
        clear(request);
    free(request);
}

static size_t room_left(const http_request *request)
{
    return (request->reads_body ? MAX_CALL_BYTES : HTTP_MAX_HEAD_BYTES) - request->bytes;
}

static wire_event complete(http_request *request)
{
    request->complete = true;
    request->awaits_leave = false;
    return (wire_event){.kind = WIRE_REQUEST};
}

wire_event http_request_read(http_request *request, span *input)
{
    if (request->complete)
        clear(request);
    llhttp_errno_t result = HPE_OK;
    while (result == HPE_OK && input->length && room_left(request)) {
        size_t length = input->length < room_left(request) ? input->length : room_left(request);
        result = llhttp_execute(&request->parser, input->data, length);
        if (result == HPE_PAUSED_UPGRADE || result == HPE_PAUSED) {
            span_skip(input, (size_t)(llhttp_get_error_pos(&request->parser) - input->data));
            return complete(request);
        }
        span_skip(input, length);
        request->bytes += length;
    }
    if (request->reads_body && (request->body_is_too_large || !room_left(request))) {
        request->body_is_too_large = true;
        request->keep_alive = false;
        return complete(request);
    }
    if (result != HPE_OK || !room_left(request))
        return (wire_event){.kind = WIRE_BAD_REQUEST, .code = result != HPE_OK ? 400 : 431};
    return (wire_event){.kind = WIRE_NEEDS_MORE};
}

span http_request_query(const http_request *request)
{
    span query = buffer_span(&request->target);
    while (query.length && !span_take_prefix(&query, "?"))
        span_skip(&query, 1);
    return query;
}

span http_request_path(const http_request *request)
{
    span path = buffer_span(&request->target);
    if (span_take_prefix(&path, "http://") || span_take_prefix(&path, "https://"))
        while (path.length && path.data[0] != '/')
            span_skip(&path, 1);
    size_t length = 0;
    while (length < path.length && path.data[length] != '?' && path.data[length] != '#')
        length++;
    return length ? (span){path.data, length} : span_of("/");
}
