/* One connection's side of the protocol. It serves one request at a time, so replies keep order. */
#ifndef ONCEMORE_ROOMS_RUNTIME_SESSION_H
#define ONCEMORE_ROOMS_RUNTIME_SESSION_H

#include "protocol/incoming.h"
#include "server/rooms/runtime/hub.h"
#include "server/rooms/runtime/route.h"

enum { ADDRESS_SIZE = 48, NO_PASS = -1, NO_SEQ = -1 };

/* The server's own business with a room. It travels as a session with no socket. */
typedef struct errand errand;
struct errand {
    verdict (*visit)(room *room, errand *errand);
    /* Called once, perhaps at once. `room` is NULL after an error, or if the visit closed it. With
     * ERROR_MOVED, `address` is the room's node, or "" if the room was lost and the outcome with
     * it. It must not send another errand to the same room before it returns. */
    void (*done)(errand *errand, room *room, error_code error, const char *address);
};

typedef enum session_move { MOVE_NOWHERE, MOVE_IN, MOVE_OUT } session_move;

/* The place that the request in hand gives, once that is stored. */
typedef struct grant {
    session_move move;
    int seat;         /* or SPECTATOR */
    int pass;         /* a spectator's, or NO_PASS for a new one */
    const char *name; /* for a new pass */
    char token[TOKEN_LENGTH + 1];
} grant;

struct session {
    /* First, so that a broadcast touches one cache line of each member. */
    void *peer;
    session *next_member, *previous_member;
    room *room; /* that it is a member of */
    int seat;   /* or SPECTATOR */
    int pass;   /* a spectator's, among the room's passes */
    bool wants_patches, wants_news;
    int64_t held_seq; /* of the broadcast that it holds, or NO_SEQ */

    rooms *hub;
    errand *errand; /* in place of a peer */
    bool ended;     /* it was told `bye` */
    char address[ADDRESS_SIZE], proxy[ADDRESS_SIZE];
    identity identity; /* with the key that it entered by */
    token_hash key_secret;
    token_hash instance; /* the same for one page or process on each connection */
    int64_t missed_announcement, pack_report_number;
    int64_t blurbs_before; /* how many its room had logged when it came in */

    /* The request in hand. */
    bool busy, held_back;
    bool repeats; /* it is served again after its commit, ahead of all others */
    incoming request;
    const route *route;
    grant grant;
    int64_t received_us;
    room *awaited; /* the room that has it, in its queue or in a commit */
    session *previous_queued, *next_queued;
    session **awaited_job; /* or where a job of the store points at it */

    int64_t allowance, allowance_at_us; /* in millionths of a request */
    rooms_alarm idle_alarm;
};

/* The reply to a request that is accepted, left open for more fields. */
buffer *session_begin_ok(session *session);

/* Sends the reply that was begun, after `state` if that is not NULL, and ends the request. */
void session_send_reply(session *session, const span *state);

/* For a caller that has sent the reply itself. */
void session_end_request(session *session);

/* `request.problem`, if set, is the message. */
void session_refuse(session *session, error_code code);
void session_redirect(session *session, const char *address);

/* In place of a reply. Frees the session. */
void session_finish_errand(session *session, room *room, error_code error, const char *address);

/* Returns `code`, having set its message. */
error_code session_explain(session *session, error_code code, const char *message);

verdict refuse_with(session *session, error_code code, const char *message);

/* Sets `identity`, for a request to enter a room. `key` may be NULL. */
void session_identify(session *session, const char *key);

/* Puts a token in the grant, and returns the hash to keep. With a `salt`, a session that has a key
 * gets the same token each time, so that asking again voids none. */
token_hash session_issue_token(session *session, const token_hash *salt);

/* It has been sent much more than it has read. */
bool session_is_behind(const session *session);

void session_watch_idleness(session *session);

#endif
