/* An HTTP response, and the headers that every one of them carries. */
#ifndef ONCEMORE_NET_HTTP_RESPONSE_H
#define ONCEMORE_NET_HTTP_RESPONSE_H

#include "server/net/http_request.h"

typedef struct http_response {
    int status;
    const char *type;
    span body;
    bool cacheable; /* it gets an ETag */
    bool shared;    /* pages from anywhere may read it */
    bool closes;
} http_response;

http_response http_plain(int status, const char *text);
http_response http_json(span json);

/* Adds the head to `out`, and returns the body that follows it: none for HEAD or a 304. */
span http_write_head(buffer *out, const http_response *response, const http_request *request,
                     bool clustered);

#endif
