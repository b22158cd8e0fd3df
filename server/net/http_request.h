/* An HTTP request, read through llhttp. Only the API and the seats' cookie read a body. */
#ifndef ONCEMORE_NET_HTTP_REQUEST_H
#define ONCEMORE_NET_HTTP_REQUEST_H

#include <llhttp.h>

#include "server/net/wire.h"

#define API_PREFIX "/api/v1/"
#define SEATS_PREFIX "/seats/"

enum { HTTP_MAX_HEAD_BYTES = 16 * 1024 };

typedef enum http_header {
    HEADER_ACCEPT_ENCODING,
    HEADER_AUTHORIZATION,
    HEADER_COOKIE,
    HEADER_EXPECT,
    HEADER_FETCH_SITE,
    HEADER_FORWARDED_FOR,
    HEADER_FORWARDED_PROTO,
    HEADER_HOST,
    HEADER_IF_NONE_MATCH,
    HEADER_ORIGIN,
    HEADER_UPGRADE,
    HEADER_USER_AGENT,
    HEADER_WEBSOCKET_EXTENSIONS,
    HEADER_WEBSOCKET_KEY,
    HEADER_WEBSOCKET_PROTOCOL,
    HEADER_WEBSOCKET_VERSION,
    HEADER_COUNT,
} http_header;

typedef struct http_request {
    llhttp_t parser;
    size_t bytes;
    buffer name, value; /* of the header being read */
    buffer target, body;
    buffer headers[HEADER_COUNT]; /* repeats are joined into one list */
    bool complete, keep_alive, has_body, wants_upgrade;
    bool reads_body, body_is_too_large;
    bool awaits_leave; /* the client holds its body back until it hears "100 Continue" */
    bool forwarded;    /* it has some header that proxies add */
} http_request;

http_request *http_request_new(void);
void http_request_free(http_request *request);

/* After a complete request, this starts on the next. */
wire_event http_request_read(http_request *request, span *input);

/* The target without its host and query. */
span http_request_path(const http_request *request);
span http_request_query(const http_request *request);

static inline span http_request_header(const http_request *request, http_header header)
{
    return buffer_span(&request->headers[header]);
}

#endif
