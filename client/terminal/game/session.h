/* A conversation with a server that outlives its connections: it reconnects, resumes the seat,
 * follows `moved` and repeats the requests that are safe to repeat. */
#ifndef ONCEMORE_TERMINAL_SESSION_H
#define ONCEMORE_TERMINAL_SESSION_H

#include "client/terminal/game/outbox.h"
#include "client/terminal/game/private_server.h"
#include "client/terminal/text/text.h"

enum { SESSION_MAX_REQUESTS = 32 };

typedef struct session {
    private_server *private; /* NULL when `home` is someone's server */
    link_address home;       /* where every reconnection starts */
    server_link *link;
    bool active, ready; /* ready: greeted, and back in the room if there is one */
    bool reached;       /* it has been greeted at least once */
    bool patient;       /* it keeps trying even before that */
    char instance[33];  /* tells this process from other windows */
    char key[33];       /* tells the room which player's device this is */
    buffer room, token;
    bool yields;      /* it has had the seat, so a resume is not the player's wish */
    buffer spectator; /* the fields of a spectator's room.join, which stands in for a resume */
    cJSON *state;     /* the message that patches apply to */
    outbox outbox;
    int failures, hops;
    int64_t retry_at_ms, heard_at_ms, down_since_ms;
    bool pinged;
    char problem[LINK_ERROR_BYTES]; /* why the last connection ended */
} session;

typedef enum session_event_kind {
    SESSION_MESSAGE,     /* a whole state, a chat line, or something newer than this client */
    SESSION_REPLY,       /* to a request of type `text` */
    SESSION_DROPPED,     /* it is reconnecting */
    SESSION_UNSEATED,    /* the message is the bye or the error */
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

/* As outbox_add. The request waits while there is no connection. False when too many do. */
bool session_send(session *session, const char *type, buffer *fields);
bool session_is_overdue(const session *session);
bool session_enters_room(const char *type);

void session_resume(session *session, const char *room, const char *token);

/* Stops resuming the seat, and drops the requests that were meant for it. */
void session_leave_room(session *session);

/* Does what can be done without waiting; false when there is nothing to report. */
bool session_next(session *session, session_event *event);

/* When session_next has work even if the socket stays quiet. */
int64_t session_due_ms(const session *session);

bool session_is_loopback(const link_address *address);

#endif
