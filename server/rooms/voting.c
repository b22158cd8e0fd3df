#include "server/rooms/voting.h"

#include <assert.h>

#include "common/combat/party.h"
#include "server/rooms/clock.h"
#include "server/rooms/play.h"
#include "server/rooms/seats.h"
#include "server/rooms/spending.h"

static int32_t shortfall(int32_t given, int32_t maximum)
{
    return given < 0 || given > maximum ? 0 : maximum - given;
}

void voting_take_given_vitals(room_state *state)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        hero_vitals *given = &state->party.heroes[seat].vitals;
        if (!given->given)
            continue;
        hero_gauges gauges = journey_gauges(&state->journey, &state->party, seat);
        state->journey.wounds[seat] =
            (seat_wounds){shortfall(given->hp, gauges.max_hp), shortfall(given->sp, gauges.max_sp)};
        *given = (hero_vitals){0};
    }
}

verdict start_journey(room *room, session *session)
{
    room_state *state = &room->state;
    pack_index index = pack_find(state->party.pack, PACK_JOURNEYS, session->request.journey);
    if (index == PACK_NONE)
        return refused(ERROR_NO_SUCH_JOURNEY);
    /* Numbered apart from the battles, whose seeds become known. */
    uint8_t seed[COMBAT_SEED_BYTES];
    play_draw_seed(room, -1 - state->battles, seed);
    journey_start(&state->journey, state->party.pack, index, session->request.difficulty, seed);
    voting_take_given_vitals(state);
    state->planned = NO_PLAN;
    return changed();
}

verdict take_vote(room *room, session *session)
{
    journey *journey = &room->state.journey;
    const request *request = &session->request;
    if (!journey_is_voting(journey))
        return refuse_with(session, ERROR_WRONG_PHASE, "There is nothing to vote on.");
    if (request->stop && request->stop != journey->stop + 1)
        return refuse_with(session, ERROR_STALE_TURN, "The party has left that stop.");
    if (spending_take_play(room, session))
        return refused(ERROR_RATE_LIMITED);
    if (!journey_vote(journey, session->seat, request->choice))
        return refuse_with(session, ERROR_BAD_REQUEST,
                           "\"choice\" must be an index into the choices.");
    return changed();
}

verdict abandon_journey(room *room, session *session)
{
    if (!journey_is_running(&room->state.journey))
        return refuse_with(session, ERROR_WRONG_PHASE, "The party is on no journey.");
    journey_abandon(&room->state.journey);
    return changed();
}

void voting_settle(room *room)
{
    room_state *state = &room->state;
    /* Only now, so that the players have had first pick of what the last stop gave. */
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder == SEAT_BOT)
            party_outfit(&state->party, seat);
    room->changed = true;
    battle_setup setup;
    if (!journey_settle(&state->journey, &state->party, state->host, &setup))
        return;
    combat_result result = play_start(room, &setup);
    assert(result == COMBAT_OK);
    (void)result;
    room->owes_battle = true;
}

void voting_keep_deadline(room *room)
{
    room_state *state = &room->state;
    if (!journey_is_voting(&state->journey))
        return;
    if (seats_count_players(state) < 2)
        state->journey.deadline_ms = NO_DEADLINE;
    else if (state->journey.deadline_ms == NO_DEADLINE)
        state->journey.deadline_ms = clock_next_deadline(room);
}
