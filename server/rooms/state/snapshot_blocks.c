/* To store something new, add a row to `blocks` with the next tag, and say in `assume` what a
 * snapshot without the block means. A released block never changes. An empty one counts as absent.
 */
#include "server/rooms/state/snapshot_blocks.h"

#include "common/combat/save.h"
#include "common/text/alloc.h"
#include "server/rooms/state/match.h"

enum {
    BLOCK_RANKS = 1,
    BLOCK_FIRST_KEYS,
    BLOCK_BANS,
    BLOCK_PLAN,
    BLOCK_MATCH,
    BLOCK_JOURNEY,
    BLOCK_CLEARED,
    BLOCK_SEATS,
    BLOCK_SETTINGS,
    BLOCK_PASSES,
    BLOCK_MATCH_OPTIONS,
    BLOCK_OPENING,
    BLOCK_TERM_AND_ADDRESSES = 63,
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
    if (!state->has_won || !was_in_last_battle(state, seat))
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
    for (int index = 0; index < PARTY_SEATS; index++) {
        seat *seat = &state->seats[index];
        seat->won_before = assumed_won_before(state, index);
        seat->occupant = seat->holder == SEAT_FREE ? 0 : index + 1;
    }
    state->occupants = PARTY_SEATS;
    state->journey = (journey){0};
    state->ban_count = state->pass_count = 0;
    state_clear_plan(state);
    state->language[0] = state->match.return_url[0] = '\0';
    state->host_active_ms = state->clock_ms;
    state->is_match = state->unattended = false;
    state->start_at_ms = NO_DEADLINE;
    /* These two lie on pages that take no memory until they are written to. */
    if (state->cleared.count)
        state->cleared.count = 0;
    if (state->opening.is_kept)
        state->opening.is_kept = false;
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

static void read_first_keys(binary_reader *in, room_state *state)
{
    for (seat *seat = state->seats; seat < state->seats + PARTY_SEATS; seat++) {
        token_hash key = {0};
        if (seat->holder == SEAT_PLAYER)
            binary_get_bytes(in, &key, sizeof key);
        seat_add_device(seat, &key);
    }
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

static void write_plan(buffer *out, const room_state *state)
{
    binary_put_int(out, state->planned);
}

static void read_plan(binary_reader *in, room_state *state)
{
    state->planned = (int32_t)binary_get_int(in, NO_PLAN, INT32_MAX);
}

static void write_journey(buffer *out, const room_state *state)
{
    if (journey_exists(&state->journey))
        save_journey(out, &state->journey);
}

static void read_journey(binary_reader *in, room_state *state)
{
    restore_journey(in, state->party.pack, &state->journey);
}

static void write_cleared(buffer *out, const room_state *state)
{
    save_cleared(out, &state->cleared);
}

static void read_cleared(binary_reader *in, room_state *state)
{
    restore_cleared(in, &state->cleared);
}

static void write_seats(buffer *out, const room_state *state)
{
    binary_put_int(out, state->occupants);
    for (const seat *seat = state->seats; seat < state->seats + PARTY_SEATS; seat++) {
        if (seat->holder == SEAT_FREE)
            continue;
        binary_put_int(out, seat->occupant);
        binary_put_int(out, seat->commander);
        binary_put_int(out, seat->automatic);
        binary_put_int(out, seat->paced);
        binary_put_int(out, seat->device_count);
        buffer_add(out, seat->devices, (size_t)seat->device_count * sizeof *seat->devices);
    }
}

static void read_seats(binary_reader *in, room_state *state)
{
    state->occupants = binary_get_int(in, 0, MAX_COUNTER);
    for (seat *seat = state->seats; seat < state->seats + PARTY_SEATS; seat++) {
        if (seat->holder == SEAT_FREE)
            continue;
        bool is_bot = seat->holder == SEAT_BOT;
        seat->occupant = binary_get_int(in, 0, state->occupants);
        seat->commander = (int)binary_get_int(in, NOBODY, is_bot ? PARTY_SEATS - 1 : NOBODY);
        seat->automatic = binary_get_int(in, 0, 1);
        seat->paced = binary_get_int(in, 0, seat->automatic);
        seat->device_count = (int)binary_get_int(in, 0, is_bot ? 0 : SEAT_MAX_DEVICES);
        binary_get_bytes(in, seat->devices, (size_t)seat->device_count * sizeof *seat->devices);
        in->failed |=
            seat->commander != NOBODY && state->seats[seat->commander].holder != SEAT_PLAYER;
    }
}

static void write_settings(buffer *out, const room_state *state)
{
    binary_put_text(out, state->language);
    binary_put_int(out, state->planned_encounter == PACK_NONE ? -1 : state->planned_encounter);
}

static void read_settings(binary_reader *in, room_state *state)
{
    binary_get_text(in, state->language, sizeof state->language);
    int64_t last = (int64_t)state->party.pack->counts[PACK_ENCOUNTERS] - 1;
    int64_t encounter = binary_get_int(in, -1, last);
    state->planned_encounter = encounter < 0 ? PACK_NONE : (pack_index)encounter;
}

static void write_passes(buffer *out, const room_state *state)
{
    binary_put_int(out, state->pass_count);
    for (int i = 0; i < state->pass_count; i++) {
        const spectator_pass *pass = &state->passes[i];
        binary_put_int(out, pass->id);
        binary_put_text(out, pass->name);
        buffer_add(out, &pass->token, sizeof pass->token);
        buffer_add(out, &pass->identity, sizeof pass->identity);
    }
}

static void read_passes(binary_reader *in, room_state *state)
{
    state->pass_count = (int)binary_get_int(in, 0, ROOM_MAX_STORED_PASSES);
    for (int i = 0; i < state->pass_count; i++) {
        spectator_pass *pass = &state->passes[i];
        pass->id = binary_get_int(in, 1, MAX_COUNTER);
        binary_get_text(in, pass->name, sizeof pass->name);
        binary_get_bytes(in, &pass->token, sizeof pass->token);
        binary_get_bytes(in, &pass->identity, sizeof pass->identity);
    }
}

static void write_opening(buffer *out, const room_state *state)
{
    const fight_opening *opening = &state->opening;
    if (!opening->is_kept)
        return;
    binary_put_int(out, COMBAT_SAVE_VERSION);
    save_party(out, &opening->party);
    save_setup(out, &opening->setup);
    if (journey_exists(&opening->journey))
        save_journey(out, &opening->journey);
}

static void read_opening(binary_reader *in, room_state *state)
{
    fight_opening *opening = &state->opening;
    const pack *pack = state_packs(state).of[1];
    int version = (int)binary_get_int(in, 1, COMBAT_SAVE_VERSION);
    opening->journey = (journey){0};
    opening->is_kept = state->battles && restore_party_of(in, version, pack, &opening->party) &&
                       restore_setup_of(in, version, pack, &opening->setup);
    if (in->rest.length && restore_journey(in, pack, &opening->journey))
        in->failed |= opening->journey.phase != JOURNEY_FIGHTING;
}

static void write_term_and_addresses(buffer *out, const room_state *state)
{
    binary_put_int(out, state->host_active_ms);
    for (const seat *seat = state->seats; seat < state->seats + PARTY_SEATS; seat++)
        if (seat->holder == SEAT_PLAYER)
            buffer_add(out, &seat->address, sizeof seat->address);
}

static void read_term_and_addresses(binary_reader *in, room_state *state)
{
    state->host_active_ms = binary_get_int(in, 0, MAX_CLOCK_MS);
    for (seat *seat = state->seats; seat < state->seats + PARTY_SEATS; seat++)
        if (seat->holder == SEAT_PLAYER)
            binary_get_bytes(in, &seat->address, sizeof seat->address);
}

static const struct block {
    int tag;
    void (*write)(buffer *out, const room_state *state); /* NULL once another has replaced it */
    void (*read)(binary_reader *in, room_state *state);
} blocks[] = {
    {BLOCK_RANKS, write_ranks, read_ranks},
    {BLOCK_FIRST_KEYS, NULL, read_first_keys},
    {BLOCK_BANS, write_bans, read_bans},
    {BLOCK_PLAN, write_plan, read_plan},
    {BLOCK_MATCH, match_write_block, match_read_block},
    {BLOCK_JOURNEY, write_journey, read_journey},
    {BLOCK_CLEARED, write_cleared, read_cleared},
    {BLOCK_SEATS, write_seats, read_seats},
    {BLOCK_SETTINGS, write_settings, read_settings},
    {BLOCK_PASSES, write_passes, read_passes},
    {BLOCK_MATCH_OPTIONS, match_write_options, match_read_options},
    {BLOCK_OPENING, write_opening, read_opening},
    {BLOCK_TERM_AND_ADDRESSES, write_term_and_addresses, read_term_and_addresses},
};

void snapshot_write_blocks(buffer *out, const room_state *state)
{
    for (const struct block *block = blocks; block < blocks + COUNT_OF(blocks); block++) {
        if (!block->write)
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
        if (!binary_get_block(in, block->tag, &body) || !body.rest.length)
            continue;
        block->read(&body, state);
        binary_finish_block(in, &body);
    }
}
