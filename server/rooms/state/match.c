#include "server/rooms/state/match.h"

#include "common/combat/party.h"
#include "common/text/json_write.h"
#include "protocol/build.h"
#include "protocol/dump.h"
#include "protocol/dump_parts.h"
#include "protocol/words.h"

void match_issue_tokens(room_state *state, const uint8_t key[MATCH_KEY_BYTES])
{
    match_state *match = &state->match;
    match_take_key(&match->terms, key);
    for (int index = 0; index < match->terms.seat_count; index++) {
        seat *seat = &state->seats[index];
        char token[MATCH_TOKEN_SIZE];
        match_token(&match->terms, index, key, token);
        token_hash hash = hash_token(token);
        if (seat->holder == SEAT_PLAYER && !hashes_match(&hash, &seat->token))
            seat_set_token(seat, hash);
    }
    /* A result is written once: its backend may have collected it already. */
    if (match->recorded != MATCH_FINISHED)
        match->recorded = MATCH_UNRECORDED;
}

match_status match_status_of(const room_state *state)
{
    if (state->battles && state->battle.outcome)
        return MATCH_FINISHED;
    return state->unattended ? MATCH_UNATTENDED : state->battles ? MATCH_RUNNING : MATCH_WAITING;
}

static void write_seat(buffer *out, const room_state *state, const party *after, int seat)
{
    const hero *hero = &after->heroes[seat];
    const match_terms *terms = &state->match.terms;
    bool is_bot = !*terms->players[seat];
    json_object(out, NULL);
    json_int(out, "seat", seat);
    json_string(out, "player", terms->players[seat]);
    json_bool(out, "bot", is_bot);
    json_int(out, "commander", is_bot ? state->seats[seat].commander : NOBODY);
    json_string(out, "name", state->seats[seat].name);
    json_string(out, "hero", after->pack->creatures[hero->creature].name);
    json_int(out, "level", hero->level);
    json_int(out, "xp", hero->xp);
    json_int(out, "hp", hero->vitals.hp);
    json_int(out, "sp", hero->vitals.sp);
    json_int(out, "stamina", hero->vitals.stamina);
    write_equipment(out, after->pack, hero->equipment);
    write_build(out, after->pack, &hero->build);
    json_end_object(out);
}

static void write_result(buffer *out, const room_state *state)
{
    party after = state->party;
    party_carry_vitals(&after, &state->battle);
    uint8_t seed_hash[SEED_HASH_BYTES];
    hash_seed(state->battle.rng.seed, seed_hash);
    json_object(out, NULL);
    json_word(out, "outcome", outcome_words[state->battle.outcome]);
    json_int(out, "rounds", state->battle.round);
    write_rewards(out, &state->battle, &state->names);
    json_word(out, "replay", state->replay_id);
    json_hex(out, "seedhash", seed_hash, sizeof seed_hash);
    write_item_counts(out, "bag", after.pack, &after.bag);
    json_list(out, "seats");
    for (int seat = 0; seat < state->match.terms.seat_count; seat++)
        write_seat(out, state, &after, seat);
    json_end_list(out);
    json_end_document(out);
}

void match_write_record(buffer *out, const char *code, const room_state *state)
{
    match_record record = {.terms = state->match.terms, .status = match_status_of(state)};
    memcpy(record.room, code, sizeof record.room);
    buffer result = {0};
    if (record.status == MATCH_FINISHED)
        write_result(&result, state);
    record.result = buffer_span(&result);
    match_record_write(out, &record);
    buffer_free(&result);
}

void match_write_block(buffer *out, const room_state *state)
{
    const match_state *match = &state->match;
    if (!state->is_match)
        return;
    match_terms_write(out, &match->terms);
    binary_put_int(out, state->unattended);
    binary_put_int(out, state->start_at_ms);
    binary_put_int(out, match->join_seconds);
    binary_put_int(out, match->entered);
    binary_put_int(out, match->fight.powerlevel);
    binary_put_int(out, match->fight.enemy_count);
    for (int i = 0; i < match->fight.enemy_count; i++)
        binary_put_int(out, match->fight.enemies[i]);
}

void match_read_block(binary_reader *in, room_state *state)
{
    match_state *match = &state->match;
    state->is_match = true;
    match_terms_read(in, &match->terms);
    state->unattended = binary_get_int(in, 0, 1);
    state->start_at_ms = binary_get_int(in, NO_DEADLINE, 2 * MAX_CLOCK_MS);
    match->join_seconds = (int32_t)binary_get_int(in, 0, MATCH_MAX_JOIN_SECONDS);
    match->entered = (unsigned)binary_get_int(in, 0, (1 << PARTY_SEATS) - 1);
    match->fight = (battle_setup){.powerlevel = (int32_t)binary_get_int(in, -1, INT32_MAX)};
    match->fight.enemy_count = (uint8_t)binary_get_int(in, 0, PACK_MAX_ENEMIES);
    int64_t last_creature = (int64_t)state->party.pack->counts[PACK_CREATURES] - 1;
    for (int i = 0; i < match->fight.enemy_count; i++)
        match->fight.enemies[i] = (pack_index)binary_get_int(in, 0, last_creature);
    match->recorded = match_status_of(state);
}

void match_write_options(buffer *out, const room_state *state)
{
    const match_state *match = &state->match;
    if (!state->is_match)
        return;
    binary_put_int(out, match->fight.has_encounter ? match->fight.encounter : -1);
    binary_put_text(out, match->return_url);
}

void match_read_options(binary_reader *in, room_state *state)
{
    match_state *match = &state->match;
    int64_t last = (int64_t)state->party.pack->counts[PACK_ENCOUNTERS] - 1;
    int64_t encounter = binary_get_int(in, -1, last);
    match->fight.has_encounter = encounter >= 0;
    match->fight.encounter = encounter >= 0 ? (pack_index)encounter : 0;
    binary_get_text(in, match->return_url, sizeof match->return_url);
}

bool match_can_be_fought(const room_state *state)
{
    const match_state *match = &state->match;
    const pack *pack = state->party.pack;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if ((state->party.heroes[seat].creature != PACK_NONE) != (seat < match->terms.seat_count))
            return false;
    bool has_foes = match->fight.enemy_count > 0 || match->fight.has_encounter;
    for (uint32_t i = 0; i < pack->powerlevel_count; i++)
        has_foes |= pack->powerlevels[i] == match->fight.powerlevel;
    return has_foes && (!state->battles || state->battle.pack == pack);
}
