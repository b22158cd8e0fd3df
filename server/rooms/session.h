/* One connection's side of the protocol. It serves one request at a time, so replies keep order. */
#ifndef ONCEMORE_ROOMS_SESSION_H
#define ONCEMORE_ROOMS_SESSION_H

#include "protocol/limits.h"
#include "protocol/request.h"
#include "server/rooms/hub.h"

enum { TOKEN_LENGTH = 32, SPECTATOR = -1 };

struct session {
    /* First, so that a broadcast touches one cache line of each member. */
    void *peer;
    session *next_member, *previous_member;
    room *room; /* that it is a member of */
    int seat;   /* or SPECTATOR */
    int pass;   /* a spectator's, among the room's passes */

    rooms *hub;
    char address[ADDRESS_SIZE];
    bool ended; /* it was told `bye` */

    bool busy, held_back;
    request request;
    int64_t received_us;
    room *awaited; /* the room that has the request, in its queue or in a commit */
    session *previous_queued, *next_queued;
    struct list_job *listing; /* or the job that it waits for instead */

    int granted_seat; /* by the request in hand, for its reply */
    char token[TOKEN_LENGTH + 1];

    int64_t allowance, allowance_at_us; /* in millionths of a request */
    rooms_alarm idle_alarm;
};

/* The reply to a request that is accepted, left open for more fields. */
buffer *session_begin_ok(session *session);

/* Sends the reply that was begun, after `state` if that is not NULL, and ends the request. */
void session_send_reply(session *session, const span *state);

/* `request.problem`, if set, is the message. */
void session_refuse(session *session, error_code code);
void session_redirect(session *session, const char *address);

/* Returns `code`, having set its message. */
error_code session_explain(session *session, error_code code, const char *message);

bool session_may_guess(session *session);

/* Counts a wrong code, token or password, and returns the error to give for it. */
error_code session_guessed_wrong(session *session, error_code code);

void session_watch_idleness(session *session);

/* Takes it out of its room, unanswered, and closes the connection. */
void session_end(session *session, const char *reason);

#endif
