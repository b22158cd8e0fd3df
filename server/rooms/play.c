#include "server/rooms/play.h"

#include <assert.h>
#include <sodium.h>

#include "common/combat/party.h"
#include "common/text/binary.h"
#include "protocol/replay/log.h"
#include "server/rooms/clock.h"
#include "server/rooms/govern.h"
#include "server/rooms/history.h"
#include "server/rooms/match.h"
#include "server/rooms/members.h"
#include "server/rooms/past.h"
#include "server/rooms/spending.h"
#include "server/rooms/voting.h"

/* Past this, the room stores and sends what it has and lets other rooms be served. */
enum { EVENTS_PER_COMMIT = 64 };

/* Each time that a replay has grown by this, its battle counts as another. */
enum { REPLAY_BYTES_PER_BATTLE = 16384 };

bool play_follow_pack(room *room)
{
    party *party = &room->state.party;
    if (party->pack == room->hub->pack || room_is_fighting(room) || room->state.is_match ||
        journey_is_running(&room->state.journey) || !party_move_to_pack(party, room->hub->pack))
        return false;
    journey_move_to_pack(&room->state.journey, party->pack);
    room->changed = true;
    return true;
}

static void count_logged(room *room, size_t logged)
{
    int64_t paid = room->state.replay_bytes / REPLAY_BYTES_PER_BATTLE;
    room->state.replay_bytes += (int64_t)(room->replay_part.length - logged);
    room->owes_battle |= room->state.replay_bytes / REPLAY_BYTES_PER_BATTLE > paid;
}

void play_rename(room *room, int seat)
{
    room_state *state = &room->state;
    memcpy(state->names.of[seat], state->seats[seat].name, PLAYER_NAME_SIZE);
    size_t logged = room->replay_part.length;
    if (state->replay_bytes < REPLAY_LOG_MAX_BYTES)
        replay_log_seat(&room->replay_part, seat, state->names.of[seat]);
    count_logged(room, logged);
}

/* `logged` is the length that the replay's part had before this call to the core. */
static void take_result(room *room, size_t logged)
{
    room_state *state = &room->state;
    const combat_events *events = &room->hub->events;
    buffer_add(&room->events, events->list, events->count * sizeof *events->list);
    journey_observe(&state->journey, &state->battle, events);
    if (state->battle.outcome) {
        combat_settle(&state->battle, &state->party);
        journey_finish_fight(&state->journey, &state->battle, &state->party);
        cleared_record(&state->cleared, &state->journey);
        replay_log_end(&room->replay_part, state->battle.outcome, state->replay_truncated);
        if (state->battle.outcome == OUTCOME_VICTORY)
            govern_note_victory(room);
        clock_renew_host(room);
        play_follow_pack(room);
    }
    count_logged(room, logged);
    room->changed = true;
}

combat_result play_input(room *room, combat_input *input)
{
    room_state *state = &room->state;
    input->now_ms = state->clock_ms;
    combat_result result = combat_apply(&state->battle, input, &room->hub->events);
    if (result != COMBAT_OK)
        return result;
    if (input->kind != INPUT_DICE_ROLL && input->kind != INPUT_DICE_SHARE)
        state->deadline_ms = clock_next_deadline(room);
    size_t logged = room->replay_part.length;
    state->replay_truncated = state->replay_bytes >= REPLAY_LOG_MAX_BYTES;
    if (!state->replay_truncated)
        replay_log_step(&room->replay_part, input, &state->battle, &room->hub->events);
    take_result(room, logged);
    return COMBAT_OK;
}

void play_draw_seed(room *room, int64_t number, uint8_t seed[COMBAT_SEED_BYTES])
{
    const room_state *state = &room->state;
    if (!state->seeded) {
        room->hub->world.random(room->hub->world.context, seed, COMBAT_SEED_BYTES);
        return;
    }
    char bytes[BINARY_INT_MAX_BYTES];
    size_t length = (size_t)(binary_format_int(bytes, number) - bytes);
    crypto_generichash(seed, COMBAT_SEED_BYTES, (const uint8_t *)bytes, length, state->seed,
                       sizeof state->seed);
}

combat_result play_start(room *room, battle_setup *setup)
{
    room_state *state = &room->state;
    setup->now_ms = state->clock_ms;
    bool is_of_journey = journey_is_running(&state->journey);
    if (!is_of_journey)
        play_draw_seed(room, state->battles, setup->seed);
    seat_names names;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        memcpy(names.of[seat], state->seats[seat].name, PLAYER_NAME_SIZE);
    point_at_names(setup->names, &names);
    party before = state->party;
    int64_t last_turn = state->battles ? room_turn(room) : 0;
    buffer past = {0};
    if (state->battles)
        past_with_latest(room, &past);
    combat_result result = combat_start(&state->battle, &state->party, setup, &room->hub->events);
    if (result != COMBAT_OK) {
        buffer_free(&past);
        return result;
    }

    if (!is_of_journey)
        journey_note_other_battle(&state->journey);
    state->battles++;
    past_store(room, past);
    state->planned = NO_PLAN;
    state->first_turn = last_turn + 1;
    hash_seed(setup->seed, room->seed_hash);
    state->names = names;
    point_at_names(state->battle.names, &state->names);
    state->deadline_ms = clock_next_deadline(room);

    hub_random_text(room->hub, "0123456789abcdefghijklmnopqrstuvwxyz", state->replay_id,
                    sizeof state->replay_id - 1);
    state->replay_bytes = 0;
    state->replay_truncated = false;
    replay_log_opening(&room->replay_part, &state->names, &before, setup, &state->battle,
                       &room->hub->events);
    take_result(room, 0);
    return COMBAT_OK;
}

bool play_is_due(const room *room)
{
    return clock_until_next_timer(room) == 0;
}

/* Left out where it makes no difference, so that release 1 can read the replay. */
static uint8_t seats_of_people(const room *room)
{
    if (!room->state.battle.pack->teamwork.enabled || room->state.unattended)
        return 0;
    unsigned seats = members_online_seats(room);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (room->state.seats[seat].automatic)
            seats &= ~(1U << seat);
    return (uint8_t)seats;
}

combat_input play_tactician(const room *room)
{
    const battle *battle = &room->state.battle;
    const seat *seat = &room->state.seats[battle->participants[battle->open].seat];
    return (combat_input){.kind = INPUT_AI,
                          .actor = battle->open,
                          .target = NOBODY,
                          .ai = AI_TACTICIAN,
                          .stands_in = seat->holder == SEAT_PLAYER,
                          .people = seats_of_people(room)};
}

static void tell_why_a_bot_plays(room *room)
{
    const room_state *state = &room->state;
    int index = (int)state->battle.participants[state->battle.open].seat;
    const seat *seat = &state->seats[index];
    if (seat->holder != SEAT_PLAYER || seat->automatic || state->unattended)
        return;
    if (!clock_open_seat_is_automatic(room)) {
        news_add(room, NEWS_TIMEOUT, index, seat->name);
    } else if (!room->told_covered[index]) {
        room->told_covered[index] = true;
        news_add(room, NEWS_COVERED, index, seat->name);
    }
}

static void play_bot_turn(room *room)
{
    combat_input input = {.kind = INPUT_CONTINUE, .actor = NOBODY, .target = NOBODY};
    if (room->state.battle.waiting) {
        tell_why_a_bot_plays(room);
        input = play_tactician(room);
    }
    combat_result result = play_input(room, &input);
    assert(result == COMBAT_OK);
    (void)result;
}

void play_automatically(room *room)
{
    if (room->closing)
        return;
    match_step(room);
    if (clock_until_new_host(room) == 0) {
        govern_pass_host_on(room);
        room->changed = true;
    }
    if (clock_until_vote_ends(room) == 0)
        voting_settle(room);
    while (room->events.length < EVENTS_PER_COMMIT * sizeof(combat_event) &&
           clock_until_bot_plays(room) == 0 && spending_settle(room))
        play_bot_turn(room);
    voting_keep_deadline(room);
}
