/* Setting out, voting at each stop, and giving up. */
#include "server/rooms/runtime/fight.h"
#include "server/rooms/runtime/spending.h"

static verdict start_journey(room *room, session *session)
{
    room_state *state = &room->state;
    const journey_start_request *request = &session->request.as.journey_start;
    pack_index index = pack_find(state->party.pack, PACK_JOURNEYS, request->journey);
    if (index == PACK_NONE)
        return refused(ERROR_NO_SUCH_JOURNEY);
    /* Numbered apart from the battles, whose seeds become known. */
    uint8_t seed[COMBAT_SEED_BYTES];
    fight_draw_seed(room, -1 - state->battles, seed);
    journey_start(&state->journey, state->party.pack, index, request->difficulty, seed);
    journey_take_given_vitals(&state->journey, &state->party);
    state_clear_plan(state);
    return changed();
}

const route journey_start_route = {.change = start_journey};

static error_code check_stop(const journey *journey, session *session, int32_t stop)
{
    if (stop && stop != journey->stop + 1)
        return session_explain(session, ERROR_STALE_TURN, "The party has left that stop.");
    return ERROR_NONE;
}

static verdict take_vote(room *room, session *session)
{
    journey *journey = &room->state.journey;
    const journey_vote_request *request = &session->request.as.journey_vote;
    if (!journey_is_voting(journey))
        return refuse_with(session, ERROR_WRONG_PHASE, "There is nothing to vote on.");
    if (check_stop(journey, session, request->stop))
        return refused(ERROR_STALE_TURN);
    if (spending_take_play(room, session))
        return refused(ERROR_RATE_LIMITED);
    if (!journey_vote(journey, session->seat, request->choice))
        return refuse_with(session, ERROR_BAD_REQUEST,
                           "\"choice\" must be an index into the choices.");
    return changed();
}

const route journey_vote_route = {.change = take_vote};

static verdict abandon_journey(room *room, session *session)
{
    journey *journey = &room->state.journey;
    if (!journey_is_running(journey))
        return refuse_with(session, ERROR_WRONG_PHASE, "The party is on no journey.");
    if (check_stop(journey, session, session->request.as.journey_abandon.stop))
        return refused(ERROR_STALE_TURN);
    journey_abandon(journey);
    return changed();
}

const route journey_abandon_route = {.change = abandon_journey};
