#include "server/rooms/runtime/clock.h"

static int64_t least(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

static int64_t until(int64_t due_ms, int64_t now_ms)
{
    return due_ms > now_ms ? due_ms - now_ms : 0;
}

static int64_t until_deadline(const room_state *state, int64_t deadline_ms)
{
    return deadline_ms == NO_DEADLINE ? NEVER : until(deadline_ms, state->clock_ms);
}

bool clock_match_is_counting_down(const room *room)
{
    const room_state *state = &room->state;
    return state->start_at_ms != NO_DEADLINE && !state->paused && !state->manual_clock;
}

void clock_pass(room *room, int64_t elapsed_ms)
{
    room_state *state = &room->state;
    if (!room_online_seats(room) && !clock_match_is_counting_down(room))
        return;
    int64_t played_ms = state->paused ? 0 : elapsed_ms;
    state->clock_ms = least(state->clock_ms + played_ms, MAX_CLOCK_MS);
    for (int index = 0; index < PARTY_SEATS; index++) {
        seat *seat = &state->seats[index];
        bool is_away = seat->holder == SEAT_PLAYER && !room_player(room, index);
        seat->away_ms = is_away ? least(seat->away_ms + played_ms, MAX_CLOCK_MS) : 0;
        seat->away_or_paused_ms =
            is_away ? least(seat->away_or_paused_ms + elapsed_ms, MAX_CLOCK_MS) : 0;
    }
}

void clock_tick(room *room)
{
    int64_t now_ms = hub_running_ms(room->hub);
    if (!room->state.manual_clock && now_ms > room->schedule.ticked_ms)
        clock_pass(room, now_ms - room->schedule.ticked_ms);
    room->schedule.ticked_ms = now_ms;
}

int64_t clock_next_deadline(const room *room)
{
    const room_state *state = &room->state;
    return state->turn_seconds ? state->clock_ms + state->turn_seconds * INT64_C(1000)
                               : NO_DEADLINE;
}

int64_t clock_claim_at(const room *room)
{
    return state_is_fighting(&room->state) || room->state.is_match
               ? NO_DEADLINE
               : room->state.host_active_ms + HOST_TERM_MS;
}

void clock_renew_host(room *room)
{
    room->state.host_active_ms = room->state.clock_ms;
}

/* A player who is alone keeps nobody waiting. */
int64_t clock_deadline(const room *room)
{
    return state_count_players(&room->state) > 1 ? room->state.deadline_ms : NO_DEADLINE;
}

/* The grace of a player who has dropped out, in a turn and in a vote alike. */
static int64_t until_given_up(const room *room, int seat)
{
    return room_player(room, seat)
               ? NEVER
               : until(room->hub->config.away_seconds * 1000, room->state.seats[seat].away_ms);
}

static bool is_left_to_the_server(const seat *seat)
{
    return seat->automatic && !seat->paced;
}

static int64_t until_covered(const room *room)
{
    const room_state *state = &room->state;
    int open = state_open_seat(state), player = state_player_of(state, open);
    if (player == NOBODY || state->unattended || is_left_to_the_server(&state->seats[open]) ||
        is_left_to_the_server(&state->seats[player]))
        return 0;
    /* A paced Auto waits for its own client only, so others need not wait for one that is gone. */
    bool is_paced = state->seats[open].automatic || state->seats[player].automatic;
    if (is_paced && !room_player(room, player) && room_online_seats(room))
        return 0;
    return until_given_up(room, player);
}

bool clock_open_seat_is_automatic(const room *room)
{
    return until_covered(room) == 0;
}

int64_t clock_cover_at(const room *room)
{
    const room_state *state = &room->state;
    if (!state_is_fighting(state) || !state->battle.waiting || !room_online_seats(room) ||
        until_covered(room) >= until_deadline(state, clock_deadline(room)))
        return NO_DEADLINE;
    return state->clock_ms + until_covered(room);
}

int64_t clock_until_bot_plays(const room *room)
{
    const room_state *state = &room->state;
    if (!state_is_fighting(state))
        return NEVER;
    if (state->unattended)
        return 0;
    if (state->paused || !room_online_seats(room))
        return NEVER;
    if (!state->battle.waiting)
        return 0;
    return least(until_covered(room), until_deadline(state, clock_deadline(room)));
}

unsigned clock_awaited_voters(const room *room)
{
    const room_state *state = &room->state;
    unsigned seats = 0;
    for (int seat = 0; seat < PARTY_SEATS && journey_is_voting(&state->journey); seat++)
        if (state->seats[seat].holder == SEAT_PLAYER && !state->seats[seat].automatic &&
            state->journey.votes[seat] == NO_VOTE && until_given_up(room, seat))
            seats |= 1U << seat;
    return seats;
}

int64_t clock_until_vote_ends(const room *room)
{
    const room_state *state = &room->state;
    const journey *journey = &state->journey;
    if (!journey_is_voting(journey) || state->paused || !room_online_seats(room))
        return NEVER;
    /* Without any vote it stays open, or a party on Auto would run through its whole journey. */
    int64_t wait_ms = journey_has_votes(journey) ? 0 : NEVER;
    unsigned awaited = clock_awaited_voters(room);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (awaited >> seat & 1 && until_given_up(room, seat) > wait_ms)
            wait_ms = until_given_up(room, seat);
    return least(wait_ms, until_deadline(state, journey->deadline_ms));
}

int64_t clock_until_new_host(const room *room)
{
    const room_state *state = &room->state;
    if (room_player(room, state->host) || !room_online_seats(room))
        return NEVER;
    return until(room->hub->config.away_seconds * 1000,
                 state->seats[state->host].away_or_paused_ms);
}

int64_t clock_until_match_starts(const room *room)
{
    const room_state *state = &room->state;
    bool lacks_a_player = false;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        lacks_a_player |= state->seats[seat].holder == SEAT_PLAYER && !room_player(room, seat) &&
                          !(state->match.entered >> seat & 1);
    if (state->unattended || !lacks_a_player)
        return 0;
    return state->paused ? NEVER : until_deadline(state, state->start_at_ms);
}

int64_t clock_until_match_step(const room *room)
{
    const room_state *state = &room->state;
    if (!state->is_match || state->battles)
        return NEVER;
    return room_online_seats(room) & ~state->match.entered ? 0 : clock_until_match_starts(room);
}

int64_t clock_until_next_timer(const room *room)
{
    return least(least(clock_until_bot_plays(room), clock_until_vote_ends(room)),
                 least(clock_until_new_host(room), clock_until_match_step(room)));
}
