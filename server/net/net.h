/* The game's port: JSON lines, HTTP and WebSocket, reduced to connections that carry messages.
 * No handler is ever called from within a net_* function, so callers need not be re-entrant. */
#ifndef ONCEMORE_NET_NET_H
#define ONCEMORE_NET_NET_H

#include <stdbool.h>
#include <uv.h>

#include "common/text/buffer.h"

typedef struct net net;
typedef struct connection connection;
struct replay_request;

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

    /* For HTTP. The catalog's text is valid until the loop next runs. */
    bool (*is_healthy)(void *context);
    span (*catalog)(void *context);
    void (*write_metrics)(void *context, buffer *out);
    /* Answered, now or later, by one net_answer_replay. `id` is letters and digits. */
    void (*find_replay)(void *context, const char *id, struct replay_request *request);
} net_handlers;

typedef struct net_options {
    const char *host;
    int port;
    size_t max_request_bytes, max_unsent_bytes;
    int max_connections;
    int max_address_connections; /* 0: no limit */
    int64_t ping_ms, silence_ms, handshake_ms;
    const char *const *allowed_origins; /* none: any page may connect */
    size_t allowed_origin_count;
    bool trust_proxy;
    bool public_metrics;       /* else /metrics answers only direct loopback requests */
    const char *metrics_token; /* a bearer token that also opens /metrics; or NULL */
    bool clustered;            /* the page may be sent to another node's address */
} net_options;

/* Listens; NULL, with a one-line reason in `problem`, if it cannot. The options' strings must
 * outlive the result. */
net *net_open(uv_loop_t *loop, const net_options *options, const net_handlers *handlers,
              buffer *problem);

int net_port(const net *net);

/* Stops accepting and reading; what is sent still goes out. */
void net_stop_input(net *net);

/* Says `bye` to everyone, closes within a deadline, frees `net` and then calls `closed`. */
void net_close(net *net, const char *reason, void (*closed)(void *context), void *context);

/* Frames one or two messages and sends them in one write. Past max_unsent_bytes the client is
 * dropped as `too_slow`. Does nothing on a connection that is closing. */
void net_send(connection *connection, const span *messages, size_t count);

/* Sends `bye`, then closes. Nothing more is received. */
void net_bye(connection *connection, const char *reason);

void net_resume(connection *connection);

typedef struct net_backlog {
    size_t bytes;       /* that the kernel has not taken yet */
    int64_t stalled_ms; /* since it last took any of them */
} net_backlog;

net_backlog net_backlog_of(const connection *connection);

/* What per-address limits count: an IPv4 address or an IPv6 /64, as text. */
const char *net_address(const connection *connection);

/* `status` is 200 with the replay's JSON, 404 or 503. */
void net_answer_replay(struct replay_request *request, int status, span json);

#endif
