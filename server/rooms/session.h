/* One connection's side of the protocol. It serves one request at a time, so replies keep order. */
#ifndef ONCEMORE_ROOMS_SESSION_H
#define ONCEMORE_ROOMS_SESSION_H

#include "protocol/bye.h"
#include "protocol/limits.h"
#include "protocol/request.h"
#include "server/rooms/hub.h"
#include "server/rooms/verdict.h"

enum { ADDRESS_SIZE = 48, SPECTATOR = -1, NO_PASS = -1, NO_SEQ = -1 };

typedef enum session_move { MOVE_NOWHERE, MOVE_IN, MOVE_OUT } session_move;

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
    char address[ADDRESS_SIZE];
    identity identity;     /* with the key that it entered by */
    token_hash instance;   /* the same for one page or process on each connection */
    struct errand *errand; /* in place of a peer */
    int64_t missed_announcement, pack_report_number;
    bool ended; /* it was told `bye` */

    bool busy, held_back;
    request request;
    const struct route *route;
    int64_t received_us;
    room *awaited; /* the room that has the request, in its queue or in a commit */
    session *previous_queued, *next_queued;
    struct list_job *listing; /* or the job that it waits for instead */

    /* By the request in hand, once that is stored. */
    session_move move;
    int granted_seat;
    char token[TOKEN_LENGTH + 1];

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

/* Returns `code`, having set its message. */
error_code session_explain(session *session, error_code code, const char *message);

verdict refuse_with(session *session, error_code code, const char *message);

/* Sets `identity`, from a request to enter a room. */
void session_identify(session *session);

/* It has been sent much more than it has read. */
bool session_is_behind(const session *session);

void session_watch_idleness(session *session);

/* Takes it out of its room, unanswered, and closes the connection. */
void session_end(session *session, bye_reason reason);

#endif
