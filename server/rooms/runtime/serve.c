#include "server/rooms/runtime/serve.h"

#include "server/rooms/runtime/autoplay.h"
#include "server/rooms/runtime/clock.h"
#include "server/rooms/runtime/commit.h"

error_code serve_check_outside(session *session)
{
    const incoming *request = &session->request;
    const request_kind *kind = request->kind;
    if ((kind->conditions & WHEN_TEST_MODE) && !session->hub->config.test_mode)
        return ERROR_TEST_MODE_ONLY;
    if (kind->sender == SENDER_OUTSIDER && session->room)
        return ERROR_ALREADY_IN_ROOM;
    if (kind->sender >= SENDER_MEMBER && !session->room)
        return ERROR_NOT_IN_ROOM;
    if (request->undeclared_seat != NOBODY &&
        !(session->room && request->undeclared_seat == session->seat))
        return session_explain(session, ERROR_BAD_REQUEST,
                               "\"seat\" must be left out: this request cannot act on that seat.");
    return ERROR_NONE;
}

static error_code check_gate(const room_state *state, session *session)
{
    const request_kind *kind = session->request.kind;
    if ((kind->conditions & WHEN_NO_MATCH) && state->is_match)
        return session_explain(session, ERROR_NOT_ALLOWED, "A match's party and fight are fixed.");
    if (kind->sender >= SENDER_PLAYER && session->seat == SPECTATOR)
        return ERROR_NOT_SEATED;
    if (kind->sender == SENDER_HOST && session->seat != state->host)
        return ERROR_NOT_HOST;
    if ((kind->conditions & WHEN_UNPAUSED) && state->paused)
        return ERROR_PAUSED;
    if ((kind->conditions & WHEN_IN_LOBBY) && state_is_fighting(state))
        return session_explain(session, ERROR_WRONG_PHASE, "That must wait for the battle's end.");
    if ((kind->conditions & WHEN_NO_JOURNEY) && journey_is_running(&state->journey))
        return session_explain(session, ERROR_WRONG_PHASE, "That must wait for the journey's end.");
    if ((kind->conditions & WHEN_IN_BATTLE) && !state_is_fighting(state))
        return ERROR_WRONG_PHASE;
    return ERROR_NONE;
}

void serve_in_room(room *room, session *session)
{
    const route *route = session->route;
    error_code error = check_gate(&room->state, session);
    if (!error && route->answer) {
        route->answer(room, session);
        return;
    }
    verdict verdict = error ? refused(error) : route->change(room, session);
    if (verdict.error) {
        session_refuse(session, verdict.error);
        return;
    }
    /* Now and not after the commit, so that the next request reuses memory that is in the cache. */
    if (session->room)
        incoming_free_text(&session->request);
    if (verdict.changed) {
        room->changes.unstored = true;
        if (session->request.kind->sender >= SENDER_PLAYER && session->seat == room->state.host)
            clock_renew_host(room);
        autoplay(room);
    }
    room_commit(room, session);
}
