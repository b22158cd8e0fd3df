/* One HTTP request, in TLS if the address says so. */
#ifndef ONCEMORE_LINK_FETCH_H
#define ONCEMORE_LINK_FETCH_H

#include "client/link/address.h"
#include "common/text/buffer.h"

enum { FETCH_MAX_BODY_BYTES = 64 << 20 };

typedef struct fetch_request {
    const char *method; /* NULL for GET */
    const char *path;   /* after the address's prefix, and %-escaped */
    const char *bearer; /* may be NULL */
    span body;          /* JSON, or empty */
    int timeout_ms;     /* for the whole exchange */
} fetch_request;

/* Waits for the answer, adds its body to `body` with a NUL after it, and gives its status. Gives 0
 * and fills `error` if there was none. A redirect is an answer like any other. */
int link_fetch(const link_address *address, const fetch_request *request, buffer *body,
               char error[LINK_ERROR_BYTES]);

#endif
