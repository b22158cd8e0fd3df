/* A released format. What is new goes in snapshot_blocks.c; a change to this body needs a new
 * SNAPSHOT_FORMAT, and the old ones must still be read. */
#include "server/rooms/state/snapshot.h"

#include "common/combat/save.h"
#include "server/rooms/state/match.h"
#include "server/rooms/state/snapshot_blocks.h"

enum { SNAPSHOT_FORMAT = 1 };

static bool get_bool(binary_reader *in)
{
    return binary_get_int(in, 0, 1);
}

static void write_header(buffer *out, pack_pair packs)
{
    binary_put_int(out, SNAPSHOT_FORMAT);
    binary_put_int(out, COMBAT_SAVE_VERSION);
    buffer_add(out, packs.of[0]->hash, PACK_HASH_BYTES);
    binary_put_int(out, packs.of[1] != packs.of[0]);
    if (packs.of[1] != packs.of[0])
        buffer_add(out, packs.of[1]->hash, PACK_HASH_BYTES);
}

/* Returns the version of the core's records. */
static int read_header(binary_reader *in, uint8_t hashes[STORE_ROOM_PACKS][PACK_HASH_BYTES])
{
    binary_get_int(in, 1, SNAPSHOT_FORMAT);
    int version = (int)binary_get_int(in, 1, COMBAT_SAVE_VERSION);
    binary_get_bytes(in, hashes[0], PACK_HASH_BYTES);
    if (get_bool(in))
        binary_get_bytes(in, hashes[1], PACK_HASH_BYTES);
    else
        memcpy(hashes[1], hashes[0], PACK_HASH_BYTES);
    return version;
}

static void write_settings(buffer *out, const room_state *state)
{
    const int64_t values[] = {state->seq_reserve, state->clock_ms,     state->manual_clock,
                              state->put_away,    state->is_public,    state->paused,
                              state->locked,      state->turn_seconds, state->host,
                              state->battles,     state->seeded};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        binary_put_int(out, values[i]);
    if (state->seeded)
        buffer_add(out, state->seed, sizeof state->seed);
}

static void read_settings(binary_reader *in, room_state *state)
{
    state->seq_reserve = binary_get_int(in, 0, MAX_COUNTER);
    state->clock_ms = binary_get_int(in, 0, MAX_CLOCK_MS);
    state->manual_clock = get_bool(in);
    state->put_away = get_bool(in);
    state->is_public = get_bool(in);
    state->paused = get_bool(in);
    state->locked = get_bool(in);
    state->turn_seconds = (int32_t)binary_get_int(in, 0, MAX_TURN_SECONDS);
    state->host = (int)binary_get_int(in, 0, PARTY_SEATS - 1);
    state->battles = binary_get_int(in, 0, MAX_COUNTER);
    state->seeded = get_bool(in);
    if (state->seeded)
        binary_get_bytes(in, state->seed, sizeof state->seed);
}

static void write_seat(buffer *out, const seat *seat)
{
    binary_put_int(out, seat->holder);
    if (seat->holder != SEAT_FREE)
        binary_put_text(out, seat->name);
    if (seat->holder != SEAT_PLAYER)
        return;
    buffer_add(out, &seat->token, sizeof seat->token);
    binary_put_int(out, seat->automatic);
    binary_put_int(out, seat->away_ms);
    binary_put_int(out, seat->away_or_paused_ms);
}

static void read_seat(binary_reader *in, seat *seat)
{
    *seat = seat_held_by((seat_holder)binary_get_int(in, SEAT_FREE, SEAT_BOT));
    if (seat->holder != SEAT_FREE)
        binary_get_text(in, seat->name, sizeof seat->name);
    if (seat->holder != SEAT_PLAYER)
        return;
    binary_get_bytes(in, &seat->token, sizeof seat->token);
    seat->automatic = get_bool(in);
    seat->away_ms = binary_get_int(in, 0, MAX_CLOCK_MS);
    seat->away_or_paused_ms = binary_get_int(in, 0, MAX_CLOCK_MS);
}

static void write_battle(buffer *out, const room_state *state)
{
    binary_put_int(out, state->first_turn);
    binary_put_int(out, state->deadline_ms);
    binary_put_text(out, state->replay_id);
    binary_put_int(out, state->replay_bytes);
    binary_put_int(out, state->replay_truncated);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        binary_put_text(out, state->names.of[seat]);
    save_battle(out, &state->battle);
}

static bool read_battle(binary_reader *in, int version, const pack *pack, room_state *state)
{
    state->first_turn = binary_get_int(in, 0, MAX_COUNTER);
    state->deadline_ms = binary_get_int(in, NO_DEADLINE, MAX_COUNTER);
    binary_get_text(in, state->replay_id, sizeof state->replay_id);
    state->replay_bytes = binary_get_int(in, 0, INT32_MAX);
    state->replay_truncated = get_bool(in);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        binary_get_text(in, state->names.of[seat], PLAYER_NAME_SIZE);
    if (strpbrk(state->replay_id, "\"\\") || !restore_battle_of(in, version, pack, &state->battle))
        return false;
    point_at_names(state->battle.names, &state->names);
    return true;
}

void snapshot_write(buffer *out, const room_state *state)
{
    write_header(out, state_packs(state));
    write_settings(out, state);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        write_seat(out, &state->seats[seat]);
    save_party(out, &state->party);
    if (state->battles)
        write_battle(out, state);
    snapshot_write_blocks(out, state);
}

bool snapshot_pack_hashes(span snapshot, uint8_t hashes[STORE_ROOM_PACKS][PACK_HASH_BYTES])
{
    binary_reader in = {.rest = snapshot};
    read_header(&in, hashes);
    return !in.failed;
}

static bool is_consistent(const room_state *state)
{
    bool fighting = state_is_fighting(state);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        bool is_free = state->seats[seat].holder == SEAT_FREE;
        if (is_free != (state->party.heroes[seat].creature == PACK_NONE) ||
            (is_free && fighting && combat_find_seat(&state->battle, seat) != NOBODY))
            return false;
    }
    const journey *journey = &state->journey;
    if (journey_is_running(journey) && journey_is_voting(journey) == fighting)
        return false;
    bool is_governed = state->seats[state->host].holder == SEAT_PLAYER &&
                       state->seats[state->owner].holder == SEAT_PLAYER;
    return (state->is_match ? match_can_be_fought(state) : is_governed) &&
           (!fighting || state->battle.pack == state->party.pack);
}

/* Returns the version of the core's records. */
static int read_up_to_party(binary_reader *in, room_state *state)
{
    uint8_t hashes[STORE_ROOM_PACKS][PACK_HASH_BYTES];
    int version = read_header(in, hashes);
    read_settings(in, state);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        read_seat(in, &state->seats[seat]);
    return version;
}

bool snapshot_read_seats(span snapshot, room_state *state)
{
    binary_reader in = {.rest = snapshot};
    read_up_to_party(&in, state);
    return !in.failed;
}

bool snapshot_read(span snapshot, pack_pair packs, room_state *state)
{
    binary_reader in = {.rest = snapshot};
    int version = read_up_to_party(&in, state);
    if (in.failed || !restore_party_of(&in, version, packs.of[0], &state->party) ||
        (state->battles && !read_battle(&in, version, packs.of[1], state)))
        return false;
    snapshot_read_blocks(&in, state);
    return !in.failed && !in.rest.length && is_consistent(state);
}
