/* An HTTP response, and the headers that every one of them carries. */
#ifndef ONCEMORE_NET_HTTP_RESPONSE_H
#define ONCEMORE_NET_HTTP_RESPONSE_H

#include <time.h>

#include "server/net/document.h"
#include "server/net/http_request.h"

typedef struct http_response {
    int status;
    const char *type; /* NULL: it has no body */
    span body;
    const document *document; /* in place of those two */
    const char *headers;      /* whole lines; or NULL */
    bool shared;              /* pages from anywhere may read it */
    bool immutable;
    bool closes;
} http_response;

http_response http_plain(int status, const char *text);
http_response http_json(int status, span json);

/* Adds the head to `out`, and returns the body that follows it: none for HEAD or a 304. */
span http_write_head(buffer *out, const http_response *response, const http_request *request,
                     bool clustered, time_t now);

#endif
