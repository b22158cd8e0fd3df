/* What test mode allows. */
#include "protocol/match.h"
#include "server/rooms/runtime/clock.h"
#include "server/rooms/runtime/seats.h"

/* The taken seats in order, and then free ones for bots. False if there are too few. */
static bool find_seats(const room_state *state, const match_party *given, int seats[PARTY_SEATS])
{
    int found = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder != SEAT_FREE)
            seats[found++] = seat;
    for (int seat = 0; seat < PARTY_SEATS && found < given->seat_count; seat++)
        if (state->seats[seat].holder == SEAT_FREE && given->seats[found].bot)
            seats[found++] = seat;
    return found >= given->seat_count;
}

static bool commanders_are_players(const room_state *state, const match_party *given,
                                   const int seats[PARTY_SEATS])
{
    for (int i = 0; i < given->seat_count; i++) {
        int commander = given->seats[i].commander;
        if (commander != NOBODY && (state->seats[seats[i]].holder == SEAT_PLAYER ||
                                    state->seats[seats[commander]].holder != SEAT_PLAYER))
            return false;
    }
    return true;
}

static verdict supply_party(room *room, session *session)
{
    room_state *state = &room->state;
    const pack *pack = state->party.pack;
    _Static_assert(sizeof session->request.problem >= MATCH_PROBLEM_SIZE, "it takes the problem");
    match_party given;
    if (!match_read_party(session->request.document, pack, &given, session->request.problem))
        return refused(ERROR_BAD_REQUEST);
    int seats[PARTY_SEATS];
    if (!find_seats(state, &given, seats))
        return refuse_with(session, ERROR_BAD_REQUEST,
                           "\"seats\" beyond those that are taken must be bots.");
    if (!commanders_are_players(state, &given, seats))
        return refuse_with(session, ERROR_BAD_REQUEST,
                           "\"commander\" must be on a bot's seat, and name a player's.");
    match_fill_party(&given, &state->party, seats);
    for (int i = 0; i < given.seat_count; i++) {
        const match_seat *seat = &given.seats[i];
        const char *name = *seat->name ? seat->name : pack->creatures[seat->hero.creature].name;
        if (state->seats[seats[i]].holder == SEAT_FREE)
            seats_occupy(room, seats[i], SEAT_BOT, name, NULL);
        else if (state->seats[seats[i]].holder == SEAT_BOT)
            seats_rename_bot(room, seats[i], name);
        if (seat->commander != NOBODY)
            state->seats[seats[i]].commander = seats[seat->commander];
    }
    if (journey_is_running(&state->journey))
        journey_take_given_vitals(&state->journey, &state->party);
    return changed();
}

const route test_party_route = {.change = supply_party};

/* Goes only as far as the next timer; the request comes back with the time that is left. */
static verdict advance_clock(room *room, session *session)
{
    if (!room->state.manual_clock)
        return refuse_with(session, ERROR_BAD_REQUEST,
                           "The room's \"clock\" must be \"manual\" to be advanced.");
    int64_t until_timer_ms = clock_until_next_timer(room);
    int64_t *left_ms = &session->request.as.test_advance.ms;
    int64_t step_ms = until_timer_ms < *left_ms ? until_timer_ms : *left_ms;
    clock_pass(room, step_ms);
    *left_ms -= step_ms;
    session->repeats = *left_ms > 0;
    return changed();
}

const route test_advance_route = {.change = advance_clock};
