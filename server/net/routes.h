/* Which request gets which answer. */
#ifndef ONCEMORE_NET_ROUTES_H
#define ONCEMORE_NET_ROUTES_H

#include "server/net/http_response.h"
#include "server/net/net.h"

enum { REPLAY_ID_BYTES = 65 };

typedef enum route_kind {
    ROUTE_RESPONSE, /* the answer is known already */
    ROUTE_WEBSOCKET,
    ROUTE_HEALTH,
    ROUTE_METRICS,
    ROUTE_CATALOG,
    ROUTE_REPLAY,
} route_kind;

typedef struct route {
    route_kind kind;
    http_response response;
    char replay_id[REPLAY_ID_BYTES];
} route;

route route_request(const http_request *request, const net_options *options, bool from_loopback);

/* `status` as for net_answer_replay. */
http_response route_replay_response(int status, span json);

#endif
