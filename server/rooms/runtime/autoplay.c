#include "server/rooms/runtime/autoplay.h"

#include <assert.h>

#include "common/combat/party.h"
#include "server/rooms/runtime/clock.h"
#include "server/rooms/runtime/fight.h"
#include "server/rooms/runtime/leadership.h"
#include "server/rooms/runtime/news.h"
#include "server/rooms/runtime/spending.h"

/* Past this, the room stores and sends what it has and lets other rooms be served. */
enum { EVENTS_PER_COMMIT = 64 };

bool autoplay_is_due(const room *room)
{
    return clock_until_next_timer(room) == 0;
}

static void start_checked_fight(room *room, battle_setup *setup)
{
    combat_result result = fight_start(room, setup);
    assert(result == COMBAT_OK);
    (void)result;
}

static void step_match(room *room)
{
    room_state *state = &room->state;
    match_state *match = &state->match;
    room->changes.unstored = true;
    if (!match->entered)
        state->start_at_ms = state->clock_ms + match->join_seconds * INT64_C(1000);
    match->entered |= room_online_seats(room);
    if (clock_until_match_starts(room))
        return;
    state->start_at_ms = NO_DEADLINE;
    battle_setup setup = match->fight;
    fight_draw_seed(room, state->battles, setup.seed);
    start_checked_fight(room, &setup);
}

static void settle_vote(room *room)
{
    room_state *state = &room->state;
    journey *journey = &state->journey;
    /* Only now, so that the players have had first pick of what the last stop gave. */
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder == SEAT_BOT && state->seats[seat].commander == NOBODY)
            party_outfit(&state->party, seat);
    room->changes.unstored = true;
    journey->timed_out = clock_awaited_voters(room) || !journey_has_votes(journey);
    battle_setup setup;
    bool is_fight = journey_settle(journey, &state->party, state->host, &setup);
    if (journey->timed_out || journey->settled_by > SETTLED_BY_MAJORITY)
        news_add_vote(room);
    if (!is_fight)
        return;
    start_checked_fight(room, &setup);
    room->spending.owes_battle = true;
}

/* An open vote has a deadline while there is more than one player. */
static void keep_vote_deadline(room *room)
{
    journey *journey = &room->state.journey;
    if (!journey_is_voting(journey))
        return;
    if (state_count_players(&room->state) < 2)
        journey->deadline_ms = NO_DEADLINE;
    else if (journey->deadline_ms == NO_DEADLINE)
        journey->deadline_ms = clock_next_deadline(room);
}

static void tell_why_a_bot_plays(room *room)
{
    const room_state *state = &room->state;
    int open = state_open_seat(state), player = state_player_of(state, open);
    if (player == NOBODY || state->unattended || state->seats[player].automatic ||
        state->seats[open].automatic)
        return;
    if (!clock_open_seat_is_automatic(room)) {
        news_add(room, NEWS_TIMEOUT, open);
    } else if (!room->history.told_covered[player]) {
        room->history.told_covered[player] = true;
        news_add(room, NEWS_COVERED, player);
    }
}

static void play_bot_turn(room *room)
{
    combat_input input = {.kind = INPUT_CONTINUE, .actor = NOBODY, .target = NOBODY};
    if (room->state.battle.waiting) {
        tell_why_a_bot_plays(room);
        input = fight_tactician(room);
    }
    combat_result result = fight_input(room, &input);
    assert(result == COMBAT_OK);
    (void)result;
}

static bool has_done_enough(const room_changes *changes)
{
    return changes->events.length >= EVENTS_PER_COMMIT * sizeof(combat_event) ||
           changes->script_work >= COMBAT_SCRIPT_WORK_PER_CALL;
}

void autoplay(room *room)
{
    if (room->changes.closing)
        return;
    if (clock_until_match_step(room) == 0)
        step_match(room);
    if (clock_until_new_host(room) == 0) {
        leadership_pass_host_on(room);
        room->changes.unstored = true;
    }
    if (clock_until_vote_ends(room) == 0)
        settle_vote(room);
    while (!has_done_enough(&room->changes) && clock_until_bot_plays(room) == 0 &&
           spending_settle(room))
        play_bot_turn(room);
    keep_vote_deadline(room);
}
