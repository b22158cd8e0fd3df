/* To store something new, add a row to `blocks` with the next tag, and say in `assume` what a
 * snapshot without the block means. A block is written only if the room differs from that, so a
 * room that uses nothing new stays readable by the releases before. A released block never changes.
 */
#include "server/rooms/snapshot_blocks.h"

#include "common/text/alloc.h"
#include "server/rooms/match.h"
#include "server/rooms/seats.h"

enum {
    SNAPSHOT_BLOCK_RANKS = 1,
    SNAPSHOT_BLOCK_KEYS,
    SNAPSHOT_BLOCK_BANS,
    SNAPSHOT_BLOCK_PLAN,
    SNAPSHOT_BLOCK_MATCH,
    SNAPSHOT_BLOCK_JOURNEY,
    SNAPSHOT_BLOCK_CLEARED,
    SNAPSHOT_BLOCK_HINTS = 63,
};

static bool seems_to_have_won(const room_state *state)
{
    const party *party = &state->party;
    if (!state->battles)
        return false;
    for (const hero *hero = party->heroes; hero < party->heroes + PARTY_SEATS; hero++)
        if (hero->creature != PACK_NONE &&
            (hero->xp || hero->level > party->pack->creatures[hero->creature].level))
            return true;
    return state->battle.outcome == OUTCOME_VICTORY;
}

static bool was_in_last_battle(const room_state *state, int seat)
{
    return state->seats[seat].holder == SEAT_PLAYER &&
           combat_find_seat(&state->battle, seat) != NOBODY &&
           strcmp(state->names.of[seat], state->seats[seat].name) == 0;
}

/* Where nothing says otherwise, the players of the last battle have won together. */
static unsigned assumed_won_before(const room_state *state, int seat)
{
    if (!state->has_won || !state->battles || !was_in_last_battle(state, seat))
        return 0;
    unsigned others = 0;
    for (int other = 0; other < PARTY_SEATS; other++)
        if (other != seat && was_in_last_battle(state, other))
            others |= 1U << other;
    return others;
}

static void assume(room_state *state)
{
    state->owner = state->host;
    state->has_won = seems_to_have_won(state);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        state->seats[seat].won_before = assumed_won_before(state, seat);
    state->journey = (journey){0};
    state->cleared.count = 0;
    state->ban_count = 0;
    state->planned = NO_PLAN;
    state->host_active_ms = state->clock_ms;
    state->is_match = state->unattended = false;
    state->start_at_ms = NO_DEADLINE;
}

static bool has_ranks(const room_state *state)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].won_before != assumed_won_before(state, seat))
            return true;
    return state->owner != state->host || state->has_won != seems_to_have_won(state);
}

static void write_ranks(buffer *out, const room_state *state)
{
    binary_put_int(out, state->owner);
    binary_put_int(out, state->has_won);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        binary_put_int(out, state->seats[seat].won_before);
}

static void read_ranks(binary_reader *in, room_state *state)
{
    state->owner = (int)binary_get_int(in, 0, PARTY_SEATS - 1);
    state->has_won = binary_get_int(in, 0, 1);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        state->seats[seat].won_before = (unsigned)binary_get_int(in, 0, (1 << PARTY_SEATS) - 1);
}

static bool has_keys(const room_state *state)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (hash_is_set(&state->seats[seat].identity.key))
            return true;
    return false;
}

static void write_keys(buffer *out, const room_state *state)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder == SEAT_PLAYER)
            buffer_add(out, &state->seats[seat].identity.key, sizeof(token_hash));
}

static void read_keys(binary_reader *in, room_state *state)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder == SEAT_PLAYER)
            binary_get_bytes(in, &state->seats[seat].identity.key, sizeof(token_hash));
}

static bool has_bans(const room_state *state)
{
    return state->ban_count > 0;
}

static void write_bans(buffer *out, const room_state *state)
{
    binary_put_int(out, state->ban_count);
    buffer_add(out, state->bans, (size_t)state->ban_count * sizeof *state->bans);
}

static void read_bans(binary_reader *in, room_state *state)
{
    state->ban_count = (int)binary_get_int(in, 0, ROOM_MAX_BANS);
    binary_get_bytes(in, state->bans, (size_t)state->ban_count * sizeof *state->bans);
}

static bool has_plan(const room_state *state)
{
    return state->planned != NO_PLAN;
}

static void write_plan(buffer *out, const room_state *state)
{
    binary_put_int(out, state->planned);
}

static void read_plan(binary_reader *in, room_state *state)
{
    state->planned = (int32_t)binary_get_int(in, 0, INT32_MAX);
}

static bool has_journey(const room_state *state)
{
    return journey_exists(&state->journey);
}

static void write_journey(buffer *out, const room_state *state)
{
    save_journey(out, &state->journey);
}

static void read_journey(binary_reader *in, room_state *state)
{
    restore_journey(in, state->party.pack, &state->journey);
}

static bool has_cleared(const room_state *state)
{
    return state->cleared.count > 0;
}

static void write_cleared(buffer *out, const room_state *state)
{
    save_cleared(out, &state->cleared);
}

static void read_cleared(binary_reader *in, room_state *state)
{
    restore_cleared(in, &state->cleared);
}

static bool holds_match(const room_state *state)
{
    return state->is_match;
}

/* Every room has these, and can do without them: the host gets a fresh term, and a player who is
 * away cannot be banned by address. So they are left out of a room that release 1 could read, until
 * the host has kept others waiting for long. */
static bool needs_hints(const room_state *state)
{
    if (state->party.pack->format > 1)
        return true;
    int players = seats_count_players(state);
    bool fighting = state->battles && !state->battle.outcome;
    return !fighting && state->clock_ms - state->host_active_ms >= HOST_TERM_MS / 2 && players > 1;
}

static void write_hints(buffer *out, const room_state *state)
{
    binary_put_int(out, state->host_active_ms);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder == SEAT_PLAYER)
            buffer_add(out, &state->seats[seat].identity.address, sizeof(token_hash));
}

static void read_hints(binary_reader *in, room_state *state)
{
    state->host_active_ms = binary_get_int(in, 0, MAX_CLOCK_MS);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder == SEAT_PLAYER)
            binary_get_bytes(in, &state->seats[seat].identity.address, sizeof(token_hash));
}

static const struct block {
    int tag;
    bool (*is_used)(const room_state *state);
    void (*write)(buffer *out, const room_state *state);
    void (*read)(binary_reader *in, room_state *state);
} blocks[] = {
    {SNAPSHOT_BLOCK_RANKS, has_ranks, write_ranks, read_ranks},
    {SNAPSHOT_BLOCK_KEYS, has_keys, write_keys, read_keys},
    {SNAPSHOT_BLOCK_BANS, has_bans, write_bans, read_bans},
    {SNAPSHOT_BLOCK_PLAN, has_plan, write_plan, read_plan},
    {SNAPSHOT_BLOCK_MATCH, holds_match, match_write_block, match_read_block},
    {SNAPSHOT_BLOCK_JOURNEY, has_journey, write_journey, read_journey},
    {SNAPSHOT_BLOCK_CLEARED, has_cleared, write_cleared, read_cleared},
    {SNAPSHOT_BLOCK_HINTS, needs_hints, write_hints, read_hints},
};

void snapshot_write_blocks(buffer *out, const room_state *state)
{
    size_t body_length = out->length;
    for (const struct block *block = blocks; block < blocks + COUNT_OF(blocks); block++) {
        bool goes_along = block->tag == SNAPSHOT_BLOCK_HINTS && out->length > body_length;
        if (!goes_along && !block->is_used(state))
            continue;
        size_t start = binary_begin_block(out, block->tag);
        block->write(out, state);
        binary_end_block(out, start);
    }
}

void snapshot_read_blocks(binary_reader *in, room_state *state)
{
    assume(state);
    for (const struct block *block = blocks; block < blocks + COUNT_OF(blocks); block++) {
        binary_reader body;
        if (!binary_get_block(in, block->tag, &body))
            continue;
        block->read(&body, state);
        binary_finish_block(in, &body);
    }
}
