/* A conversation with a server that outlives its connections: it reconnects, resumes the seat,
 * follows `moved` and repeats the requests that are safe to repeat. */
#ifndef ONCEMORE_TERMINAL_SESSION_H
#define ONCEMORE_TERMINAL_SESSION_H

#include "client/link/link.h"
#include "client/terminal/private_server.h"
#include "client/terminal/text.h"

enum { SESSION_MAX_REQUESTS = 32 };

typedef struct session_request {
    const char *type;
    int64_t id;
    buffer text;
    bool sent, repeated;
    struct session_request *prev, *next;
} session_request;

typedef struct session {
    private_server *private; /* NULL when `home` is someone's server */
    link_address home;       /* where every reconnection starts */
    server_link *link;
    bool active, ready; /* ready: greeted, and back in the room if there is one */
    bool reached;       /* it has been greeted at least once */
    buffer room, token;
    session_request *requests;
    int64_t last_id;
    int failures, hops;
    int64_t retry_at_ms, heard_at_ms, down_since_ms;
    bool pinged;
    char problem[LINK_ERROR_BYTES]; /* why the last connection ended */
} session;

typedef enum session_event_kind {
    SESSION_MESSAGE,     /* a state, a chat line, or something newer than this client */
    SESSION_REPLY,       /* to a request of type `text` */
    SESSION_DROPPED,     /* it is reconnecting */
    SESSION_UNSEATED,    /* `text` is the bye's reason or the error's code */
    SESSION_UNREACHABLE, /* the first connection failed, and it has stopped */
} session_event_kind;

typedef struct session_event {
    session_event_kind kind;
    const char *text;
    cJSON *message; /* the receiver frees it; may be NULL */
    bool repeated;  /* a reply to a request that was sent twice */
    int lost;       /* requests that a drop left unanswered and that are not repeated */
} session_event;

/* Leaves any other server. One of `address` and `private` is NULL. */
void session_start(session *session, const link_address *address, private_server *private);
void session_stop(session *session);

/* `type` is a literal, and `fields` (consumed; may be NULL) are written with json_write.h. The
 * request waits while there is no connection. False when too many are waiting. */
bool session_send(session *session, const char *type, buffer *fields);
bool session_awaits(const session *session, const char *type);

void session_resume(session *session, const char *room, const char *token);

/* Stops resuming the seat, and drops the requests that were meant for it. */
void session_leave_room(session *session);

/* Does what can be done without waiting; false when there is nothing to report. */
bool session_next(session *session, session_event *event);

/* When session_next has work even if the socket stays quiet. */
int64_t session_due_ms(const session *session);

bool session_is_loopback(const link_address *address);

#endif
