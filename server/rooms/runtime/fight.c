#include "server/rooms/runtime/fight.h"

#include <sodium.h>

#include "common/text/binary.h"
#include "protocol/replay/log.h"
#include "server/rooms/runtime/clock.h"
#include "server/rooms/runtime/leadership.h"
#include "server/rooms/state/battle_log.h"

/* Each time that a replay has grown by this, its battle counts as another. */
enum { REPLAY_BYTES_PER_BATTLE = 16384 };

/* Set aside at once, so that the buffers do not grow in steps on every action. */
enum { USUAL_STEP_BYTES = 512, USUAL_EVENTS = 8 };

bool fight_follow_pack(room *room)
{
    room_state *state = &room->state;
    if (packs_are_equal(state->party.pack, room->hub->pack) || state_is_fighting(state) ||
        state->is_match || journey_is_running(&state->journey) ||
        !state_move_to_pack(state, room->hub->pack))
        return false;
    room->changes.unstored = true;
    return true;
}

static void count_logged(room *room, size_t logged)
{
    int64_t paid = room->state.replay_bytes / REPLAY_BYTES_PER_BATTLE;
    room->state.replay_bytes += (int64_t)(room->changes.replay_part.length - logged);
    room->spending.owes_battle |= room->state.replay_bytes / REPLAY_BYTES_PER_BATTLE > paid;
}

void fight_rename(room *room, int seat)
{
    room_state *state = &room->state;
    memcpy(state->names.of[seat], state->seats[seat].name, PLAYER_NAME_SIZE);
    size_t logged = room->changes.replay_part.length;
    if (state->replay_bytes < REPLAY_LOG_MAX_BYTES)
        replay_log_seat(&room->changes.replay_part, seat, state->names.of[seat]);
    count_logged(room, logged);
}

static void finish_fight(room *room)
{
    room_state *state = &room->state;
    combat_settle(&state->battle, &state->party);
    journey_finish_fight(&state->journey, &state->battle, &state->party);
    cleared_record(&state->cleared, &state->journey);
    replay_log_end(&room->changes.replay_part, state->battle.outcome, state->replay_truncated);
    if (state->battle.outcome == OUTCOME_VICTORY)
        leadership_note_victory(room);
    clock_renew_host(room);
    fight_follow_pack(room);
}

/* `logged` is the length that the replay's part had before this call to the core. */
static void take_result(room *room, size_t logged)
{
    room_state *state = &room->state;
    const combat_events *events = &room->hub->events;
    buffer_add(&room->changes.events, events->list, events->count * sizeof *events->list);
    room->changes.script_work += events->script_work.spent;
    journey_observe(&state->journey, &state->battle, events);
    if (state->battle.outcome)
        finish_fight(room);
    count_logged(room, logged);
    room->changes.unstored = true;
}

combat_result fight_input(room *room, combat_input *input)
{
    room_state *state = &room->state;
    input->now_ms = state->clock_ms;
    room->hub->scripted = room;
    combat_result result = combat_apply(&state->battle, input, &room->hub->events);
    room->hub->scripted = NULL;
    if (result != COMBAT_OK)
        return result;
    if (input->kind != INPUT_DICE_ROLL && input->kind != INPUT_DICE_SHARE)
        state->deadline_ms = clock_next_deadline(room);
    buffer_reserve(&room->changes.replay_part, USUAL_STEP_BYTES);
    buffer_reserve(&room->changes.events, USUAL_EVENTS * sizeof(combat_event));
    size_t logged = room->changes.replay_part.length;
    state->replay_truncated = state->replay_bytes >= REPLAY_LOG_MAX_BYTES;
    if (!state->replay_truncated)
        replay_log_step(&room->changes.replay_part, input, &state->battle, &room->hub->events);
    take_result(room, logged);
    return COMBAT_OK;
}

void fight_draw_seed(room *room, int64_t number, uint8_t seed[COMBAT_SEED_BYTES])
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

static void keep_opening(room *room, const party *party, const battle_setup *setup)
{
    room_state *state = &room->state;
    if (room->hub->config.watch && !state->is_match)
        state->opening = (fight_opening){
            true, *setup, journey_is_running(&state->journey) ? state->journey : (journey){0},
            *party};
    else if (state->opening.is_kept)
        state->opening.is_kept = false;
}

static void open_replay(room *room, const party *party, const battle_setup *setup)
{
    room_state *state = &room->state;
    hub_random_text(room->hub, "0123456789abcdefghijklmnopqrstuvwxyz", state->replay_id,
                    sizeof state->replay_id - 1);
    state->replay_bytes = 0;
    state->replay_truncated = false;
    replay_log_opening(&room->changes.replay_part, room_battle_names(room), party, setup,
                       &state->battle, &room->hub->events);
}

combat_result fight_start(room *room, battle_setup *setup)
{
    room_state *state = &room->state;
    setup->now_ms = state->clock_ms;
    seat_names names = {0};
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        memcpy(names.of[seat], state->seats[seat].name, PLAYER_NAME_SIZE);
    point_at_names(setup->names, &names);
    party before = state->party;
    int64_t last_turn = state->battles ? state_turn(state) : 0;
    buffer log = {0};
    if (state->battles)
        battle_log_extend(&log, buffer_span(&room->stored.battle_log), state);
    room->hub->scripted = room;
    combat_result result = combat_start(&state->battle, &state->party, setup, &room->hub->events);
    room->hub->scripted = NULL;
    if (result != COMBAT_OK) {
        buffer_free(&log);
        return result;
    }

    if (!journey_is_running(&state->journey))
        journey_note_other_battle(&state->journey);
    state->battles++;
    buffer_free(&room->changes.copy.battle_log);
    room->changes.copy.battle_log = log;
    state_clear_plan(state);
    state->first_turn = last_turn + 1;
    hash_seed(setup->seed, room->output.seed_hash);
    state->names = names;
    point_at_names(state->battle.names, &state->names);
    point_at_names(setup->names, &state->names);
    state->deadline_ms = clock_next_deadline(room);
    keep_opening(room, &before, setup);
    open_replay(room, &before, setup);
    take_result(room, 0);
    return COMBAT_OK;
}

/* Bit n: someone who is online chooses for the hero of seat n. */
static uint8_t seats_of_people(const room *room)
{
    const room_state *state = &room->state;
    unsigned seats = 0;
    for (int seat = 0; seat < PARTY_SEATS && !state->unattended; seat++) {
        int player = state_player_of(state, seat);
        if (player != NOBODY && room_player(room, player) && !state->seats[player].automatic &&
            !state->seats[seat].automatic)
            seats |= 1U << seat;
    }
    return (uint8_t)seats;
}

combat_input fight_tactician(const room *room)
{
    const room_state *state = &room->state;
    return (combat_input){.kind = INPUT_AI,
                          .actor = state->battle.open,
                          .target = NOBODY,
                          .ai = AI_TACTICIAN,
                          .stands_in = state_player_of(state, state_open_seat(state)) != NOBODY,
                          .people = seats_of_people(room)};
}
