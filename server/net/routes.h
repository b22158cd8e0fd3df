/* Which request gets which answer. */
#ifndef ONCEMORE_NET_ROUTES_H
#define ONCEMORE_NET_ROUTES_H

#include "server/net/files.h"
#include "server/net/http_response.h"
#include "server/net/net.h"

enum { ROUTE_NAME_SIZE = 512 };

typedef enum route_kind {
    ROUTE_RESPONSE, /* the answer is known already */
    ROUTE_FILE,     /* all but its body is */
    ROUTE_DOCUMENT, /* likewise, and the handlers have the body */
    ROUTE_WEBSOCKET,
    ROUTE_HEALTH,
    ROUTE_READINESS,
    ROUTE_METRICS,
    ROUTE_API,
    ROUTE_SEATS,
    ROUTE_SITE,
    ROUTE_QR,
} route_kind;

typedef struct route {
    route_kind kind;
    budget_kind budget; /* that it spends from; BUDGET_COUNT for none */
    bool is_api;        /* so a refusal is JSON */
    http_response response;
    const embedded_file *file;
    document_kind document;
    char name[ROUTE_NAME_SIZE];
} route;

route route_request(const http_request *request, const net_options *options);

#define API_ERROR(status, code, message)                                                           \
    http_json(status, span_of("{\"code\":\"" code "\",\"message\":\"" message "\"}"))

#endif
