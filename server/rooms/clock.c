#include "server/rooms/clock.h"

#include "server/rooms/match.h"
#include "server/rooms/members.h"
#include "server/rooms/seats.h"

static int64_t least(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

static int64_t until(int64_t due_ms, int64_t now_ms)
{
    return due_ms > now_ms ? due_ms - now_ms : 0;
}

void clock_pass(room *room, int64_t elapsed_ms)
{
    room_state *state = &room->state;
    if (!members_any_online(room) && !match_is_counting_down(room))
        return;
    int64_t played_ms = state->paused ? 0 : elapsed_ms;
    state->clock_ms = least(state->clock_ms + played_ms, MAX_CLOCK_MS);
    for (int index = 0; index < PARTY_SEATS; index++) {
        seat *seat = &state->seats[index];
        bool is_away = seat->holder == SEAT_PLAYER && !room->players[index];
        seat->away_ms = is_away ? least(seat->away_ms + played_ms, MAX_CLOCK_MS) : 0;
        seat->away_or_paused_ms =
            is_away ? least(seat->away_or_paused_ms + elapsed_ms, MAX_CLOCK_MS) : 0;
    }
}

void clock_tick(room *room)
{
    int64_t now_ms = hub_now_us(room->hub) / 1000;
    if (!room->state.manual_clock && now_ms > room->ticked_ms)
        clock_pass(room, now_ms - room->ticked_ms);
    room->ticked_ms = now_ms;
}

int64_t clock_next_deadline(const room *room)
{
    const room_state *state = &room->state;
    return state->turn_seconds ? state->clock_ms + state->turn_seconds * INT64_C(1000)
                               : NO_DEADLINE;
}

int64_t clock_claim_at(const room *room)
{
    return room_is_fighting(room) || room->state.is_match
               ? NO_DEADLINE
               : room->state.host_active_ms + HOST_TERM_MS;
}

void clock_renew_host(room *room)
{
    room->state.host_active_ms = room->state.clock_ms;
}

/* A player who is alone keeps nobody waiting. */
static int64_t until_deadline(const room_state *state)
{
    return seats_count_players(state) > 1 && state->deadline_ms != NO_DEADLINE
               ? until(state->deadline_ms, state->clock_ms)
               : NEVER;
}

static int64_t until_covered(const room *room)
{
    const battle *battle = &room->state.battle;
    int index = (int)battle->participants[battle->open].seat;
    const seat *seat = &room->state.seats[index];
    if (seat->holder == SEAT_BOT || seat->automatic || room->state.unattended)
        return 0;
    return room->players[index] ? NEVER
                                : until(room->hub->config.away_seconds * 1000, seat->away_ms);
}

bool clock_open_seat_is_automatic(const room *room)
{
    return until_covered(room) == 0;
}

int64_t clock_deadline(const room *room)
{
    return until_deadline(&room->state) == NEVER ? NO_DEADLINE : room->state.deadline_ms;
}

int64_t clock_cover_at(const room *room)
{
    const room_state *state = &room->state;
    if (!room_is_fighting(room) || !state->battle.waiting || !members_any_online(room) ||
        until_covered(room) >= until_deadline(state))
        return NO_DEADLINE;
    return state->clock_ms + until_covered(room);
}

int64_t clock_until_bot_plays(const room *room)
{
    const room_state *state = &room->state;
    if (!room_is_fighting(room))
        return NEVER;
    if (state->unattended)
        return 0;
    if (state->paused || !members_any_online(room))
        return NEVER;
    return state->battle.waiting ? least(until_covered(room), until_deadline(state)) : 0;
}

int64_t clock_until_vote_ends(const room *room)
{
    const room_state *state = &room->state;
    const journey *journey = &state->journey;
    if (!journey_is_voting(journey) || state->paused || !members_any_online(room))
        return NEVER;
    if (journey_all_voted(journey, members_online_seats(room)))
        return 0;
    return journey->deadline_ms == NO_DEADLINE ? NEVER
                                               : until(journey->deadline_ms, state->clock_ms);
}

int64_t clock_until_new_host(const room *room)
{
    const room_state *state = &room->state;
    if (room->players[state->host] || !members_any_online(room))
        return NEVER;
    return until(room->hub->config.away_seconds * 1000,
                 state->seats[state->host].away_or_paused_ms);
}

int64_t clock_until_next_timer(const room *room)
{
    return least(least(clock_until_bot_plays(room), clock_until_vote_ends(room)),
                 least(clock_until_new_host(room), match_until_step(room)));
}
