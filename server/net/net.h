/* The game's port: JSON lines, HTTP and WebSocket, reduced to connections that carry messages.
 * No handler is ever called from within a net_* function, so callers need not be re-entrant. */
#ifndef ONCEMORE_NET_NET_H
#define ONCEMORE_NET_NET_H

#include <stdbool.h>
#include <uv.h>

#include "protocol/bye.h"
#include "protocol/shared_message.h"
#include "server/budget/budget.h"
#include "server/net/document.h"

typedef struct net net;
typedef struct connection connection;

/* An HTTP request that a handler answers, now or later, with exactly one net_answer_*. */
typedef struct exchange exchange;

typedef enum document_kind {
    DOCUMENT_CATALOG, /* by a pack's hash in hex; "" for the current pack */
    DOCUMENT_PACK,
    DOCUMENT_REPLAY, /* by an id of letters and digits */
    DOCUMENT_ART,    /* by a printable path under art/ */
    DOCUMENT_LOCALE, /* by what may be a language's tag */
    DOCUMENT_PAGE,   /* the game's; it has no name */
} document_kind;

/* A call that bears the API's token. All of it is valid only during the handler. */
typedef struct api_request {
    const char *method;
    span path; /* after /api/v1/, and like the query still percent-encoded */
    span query, body;
    const char *address;
    const char *site; /* as the caller reached it, such as "https://game.example" */
} api_request;

typedef struct net_handlers {
    void *context;
    /* A raw or WebSocket client is ready for messages; the result is the others' `session`. */
    void *(*opened)(void *context, connection *connection);
    /* One whole message, valid during the call. False holds later ones back until net_resume,
     * and with them the end of the input: a client that has half-closed still gets the reply. */
    bool (*received)(void *session, span message);
    /* What net_backlog counted has all been sent. */
    void (*drained)(void *session);
    /* Once for each `opened`, whoever closed it; `connection` is gone afterwards. */
    void (*closed)(void *session);

    bool (*is_banned)(void *context, const char *address);

    /* For HTTP. */
    /* "" while there is none. With `only_fatal`, one that leaves the present rooms playing is none.
     */
    const char *(*health_problem)(void *context, bool only_fatal);
    void (*write_metrics)(void *context, buffer *out);
    void (*find_document)(void *context, document_kind kind, const char *name, exchange *exchange);
    void (*call_api)(void *context, const api_request *request, exchange *exchange);
    void (*write_network_url)(void *context, buffer *out); /* nothing, if there is none */
} net_handlers;

typedef struct net_options {
    const char *host;
    int port;
    size_t max_request_bytes, max_unsent_bytes;
    int max_connections;
    int max_address_connections; /* 0: no limit */
    int64_t ping_ms, silence_ms, handshake_ms;
    const char *const *allowed_origins; /* see origins.h */
    size_t allowed_origin_count;
    const char *public_url; /* without a path; or NULL */
    bool loopback_only;     /* net_open finds this out, as it does a `port` of 0 */
    bool trust_proxy;       /* X-Forwarded-For is believed from any peer, not only from loopback */
    bool test_mode;         /* anyone may read metrics and documents */
    bool public_metrics;
    const char *metrics_token; /* a bearer token that opens /metrics; or NULL */
    const char *api_token;     /* NULL: there is no API */
    budgets *budgets;
    bool no_compression;
    bool clustered; /* the page may be sent to another node's address */
} net_options;

/* Listens; NULL, with a one-line reason in `problem`, if it cannot. The options' strings must
 * outlive the result. */
net *net_open(uv_loop_t *loop, const net_options *options, const net_handlers *handlers,
              buffer *problem);

/* Until this is called, clients wait in the kernel's queue. */
void net_accept_clients(net *net);

int net_port(const net *net);

/* Stops accepting and reading; what is sent still goes out. */
void net_stop_input(net *net);

/* Says `bye` to everyone, closes within a deadline, frees `net` and then calls `closed`. */
void net_close(net *net, bye_reason reason, void (*closed)(void *context), void *context);

/* Frames one or two messages and sends them in one write. Past max_unsent_bytes the client is
 * dropped as `too_slow`. Does nothing on a connection that is closing. */
void net_send(connection *connection, const span *messages, size_t count);

/* The same for a broadcast and perhaps a reply. The broadcast is compressed if the client agreed to
 * that; the reply never is, since it may hold a token. */
void net_send_shared(connection *connection, shared_message *message, const span *reply);

/* Sends it to every game client, a share of them in each round of the loop. */
void net_send_to_all(net *net, span message);

/* Says `bye` to the game clients that `is_banned` names. */
void net_dismiss_banned(net *net);

/* A socket that has sent nothing yet is left out: browsers open spare ones. */
int net_count_clients(const net *net);

/* Sends `bye`, then closes. Nothing more is received. */
void net_bye(connection *connection, bye_reason reason);

void net_resume(connection *connection);

typedef struct net_backlog {
    size_t bytes;       /* that the kernel has not taken yet */
    int64_t stalled_ms; /* since it last took any of them */
} net_backlog;

net_backlog net_backlog_of(const connection *connection);

/* What per-address limits count: an IPv4 address or an IPv6 /64, as text. */
const char *net_address(const connection *connection);

/* The local proxy that named that address without --trust-proxy to vouch for it; or NULL. */
const char *net_proxy_address(const connection *connection);

bool net_is_loopback_only(const net *net);

/* `status` is 200 with a document, or else 404 or 503. */
void net_answer_document(exchange *exchange, int status, const document *document);

/* `headers` are whole lines, or "". */
void net_answer_api(exchange *exchange, int status, const char *headers, span json);

/* An exchange that is not answered within `handshake_ms` gets 503. This gives it longer. */
void net_allow_wait(exchange *exchange, int64_t more_ms);

/* False once its client has gone, or has had that 503. */
bool net_is_awaited(const exchange *exchange);

#endif
