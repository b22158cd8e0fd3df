#include "server/rooms/match.h"

#include <assert.h>

#include "common/combat/party.h"
#include "common/text/json_write.h"
#include "protocol/build.h"
#include "protocol/dump_parts.h"
#include "protocol/words.h"
#include "server/rooms/clock.h"
#include "server/rooms/play.h"
#include "server/rooms/seats.h"

void match_issue_tokens(room *room, const uint8_t key[MATCH_KEY_BYTES])
{
    match_state *match = &room->state.match;
    match_take_key(&match->terms, key);
    for (int seat = 0; seat < match->terms.seat_count; seat++) {
        char token[MATCH_TOKEN_SIZE];
        match_token(&match->terms, seat, key, token);
        if (room->state.seats[seat].holder == SEAT_PLAYER)
            room->state.seats[seat].token = hash_token(token);
    }
    /* A result is written once: its backend may have collected it already. */
    if (match->recorded != MATCH_FINISHED)
        match->recorded = MATCH_UNRECORDED;
}

void match_furnish(room *room, const match_terms *terms, const match_body *body,
                   const uint8_t key[MATCH_KEY_BYTES])
{
    room_state *state = &room->state;
    match_state *match = &state->match;
    const rooms_world *world = &room->hub->world;
    *match = (match_state){.terms = *terms, .join_seconds = body->join_seconds};
    match->powerlevel = body->fight.powerlevel;
    match->enemy_count = body->fight.enemy_count;
    memcpy(match->enemies, body->fight.enemies, sizeof match->enemies);
    world->random(world->context, match->terms.salt, sizeof match->terms.salt);

    state->is_match = true;
    state->turn_seconds = body->turn_seconds;
    state->manual_clock = body->manual_clock;
    state->seeded = body->seeded;
    memcpy(state->seed, body->seed, sizeof state->seed);
    match_fill_party(&body->party, &state->party, NULL);
    match->terms.seat_count = body->party.seat_count;
    for (int index = 0; index < body->party.seat_count; index++) {
        const match_seat *seat = &body->party.seats[index];
        memcpy(match->terms.players[index], seat->player, sizeof seat->player);
        if (!seat->bot && !seats_count_players(state))
            state->host = state->owner = index;
        seats_occupy(room, index, seat->bot ? SEAT_BOT : SEAT_PLAYER,
                     *seat->name ? seat->name
                                 : state->party.pack->creatures[seat->hero.creature].name);
    }
    state->unattended = !seats_count_players(state);
    match_issue_tokens(room, key);
}

match_stage match_stage_of(const room_state *state)
{
    if (state->battles && state->battle.outcome)
        return MATCH_FINISHED;
    return state->unattended ? MATCH_UNATTENDED : state->battles ? MATCH_RUNNING : MATCH_WAITING;
}

/* Bit n: the player of seat n has not entered yet, and is online or not as asked. */
static unsigned awaited_seats(const room *room, bool online)
{
    unsigned seats = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (room->state.seats[seat].holder == SEAT_PLAYER &&
            (room->players[seat] != NULL) == online)
            seats |= 1U << seat;
    return seats & ~room->state.match.entered;
}

bool match_is_counting_down(const room *room)
{
    const room_state *state = &room->state;
    return state->start_at_ms != NO_DEADLINE && !state->paused && !state->manual_clock;
}

static int64_t until_start(const room *room)
{
    const room_state *state = &room->state;
    if (state->unattended || !awaited_seats(room, false))
        return 0;
    if (state->start_at_ms == NO_DEADLINE || state->paused)
        return NEVER;
    return state->start_at_ms > state->clock_ms ? state->start_at_ms - state->clock_ms : 0;
}

int64_t match_until_step(const room *room)
{
    if (!room->state.is_match || room->state.battles)
        return NEVER;
    return awaited_seats(room, true) ? 0 : until_start(room);
}

void match_step(room *room)
{
    room_state *state = &room->state;
    match_state *match = &state->match;
    if (match_until_step(room))
        return;
    room->changed = true;
    if (!match->entered)
        state->start_at_ms = state->clock_ms + match->join_seconds * INT64_C(1000);
    match->entered |= awaited_seats(room, true);
    if (until_start(room))
        return;
    state->start_at_ms = NO_DEADLINE;
    battle_setup setup = {.powerlevel = match->powerlevel, .enemy_count = match->enemy_count};
    memcpy(setup.enemies, match->enemies, sizeof setup.enemies);
    combat_result result = play_start(room, &setup);
    assert(result == COMBAT_OK);
    (void)result;
}

static void write_seat(buffer *out, const room_state *state, const party *after, int seat)
{
    const hero *hero = &after->heroes[seat];
    const char *player = state->match.terms.players[seat];
    json_object(out, NULL);
    json_int(out, "seat", seat);
    json_string(out, "player", player);
    json_bool(out, "bot", !*player);
    json_string(out, "name", state->seats[seat].name);
    json_string(out, "hero", after->pack->creatures[hero->creature].name);
    json_int(out, "level", hero->level);
    json_int(out, "xp", hero->xp);
    json_int(out, "hp", hero->vitals.hp);
    json_int(out, "sp", hero->vitals.sp);
    json_int(out, "stamina", hero->vitals.stamina);
    write_equipment(out, after->pack, hero);
    write_build(out, after->pack, &hero->build);
    json_end_object(out);
}

static void write_result(buffer *out, const room *room)
{
    const room_state *state = &room->state;
    party after = state->party;
    party_carry_vitals(&after, &state->battle);
    json_object(out, NULL);
    json_word(out, "outcome", outcome_words[state->battle.outcome]);
    json_int(out, "rounds", state->battle.round);
    write_rewards(out, &state->battle, &state->names);
    json_word(out, "replay", state->replay_id);
    json_hex(out, "seedhash", room->seed_hash, sizeof room->seed_hash);
    write_item_counts(out, "bag", after.pack, &after.bag);
    json_list(out, "seats");
    for (int seat = 0; seat < state->match.terms.seat_count; seat++)
        write_seat(out, state, &after, seat);
    json_end_list(out);
    json_end_document(out);
}

void match_write_record(buffer *out, const room *room)
{
    match_record record = {.terms = room->state.match.terms, .stage = match_stage_of(&room->state)};
    memcpy(record.room, room->code, sizeof record.room);
    buffer result = {0};
    if (record.stage == MATCH_FINISHED)
        write_result(&result, room);
    record.result = buffer_span(&result);
    match_record_write(out, &record);
    buffer_free(&result);
}

static bool must_be_recorded(const room_state *state, store_job_kind job)
{
    if (!state->is_match || state->match.recorded == MATCH_FINISHED)
        return false;
    /* As the room is put away too, so that the record expires no sooner than the room. */
    return job != STORE_SAVE || state->put_away || state->match.recorded != match_stage_of(state);
}

void match_join_job(room *room, store_job *job)
{
    match_state *match = &room->state.match;
    if (!must_be_recorded(&room->state, job->kind))
        return;
    /* Until the match has finished, the room's lease keeps every other writer off its record. */
    job->record =
        (store_record){.kind = MATCH_RECORD_KIND,
                       .expected_version = job->kind == STORE_CREATE ? 0 : STORE_ANY_VERSION};
    memcpy(job->record.key, match->terms.id, sizeof job->record.key);
    if (job->kind == STORE_DELETE)
        return;
    uint64_t version;
    room->hub->world.random(room->hub->world.context, &version, sizeof version);
    match->recorded = match_stage_of(&room->state);
    room->match_bytes.length = 0;
    match_write_record(&room->match_bytes, room);
    job->record.version = (int64_t)(version >> 2) + 1;
    job->record.stage = (int)match->recorded;
    job->record.keep_ms = match->terms.keep_ms;
    job->record.bytes = buffer_span(&room->match_bytes);
}

void match_job_stored(room *room)
{
    const rooms_world *world = &room->hub->world;
    if (!room->state.is_match || !*room->job.record.kind)
        return;
    buffer_free(&room->match_bytes);
    if (world->match_changed)
        world->match_changed(world->context, room->state.match.terms.id);
}

void match_write_block(buffer *out, const room_state *state)
{
    const match_state *match = &state->match;
    match_terms_write(out, &match->terms);
    binary_put_int(out, state->unattended);
    binary_put_int(out, state->start_at_ms);
    binary_put_int(out, match->join_seconds);
    binary_put_int(out, match->entered);
    binary_put_int(out, match->powerlevel);
    binary_put_int(out, match->enemy_count);
    for (int i = 0; i < match->enemy_count; i++)
        binary_put_int(out, match->enemies[i]);
}

static bool can_be_fought(const room_state *state)
{
    const match_state *match = &state->match;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if ((state->party.heroes[seat].creature != PACK_NONE) != (seat < match->terms.seat_count))
            return false;
    bool has_foes = match->enemy_count > 0;
    for (uint32_t i = 0; i < state->party.pack->powerlevel_count; i++)
        has_foes |= state->party.pack->powerlevels[i] == match->powerlevel;
    return has_foes && (!state->battles || state->battle.pack == state->party.pack);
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
    match->powerlevel = (int32_t)binary_get_int(in, -1, INT32_MAX);
    match->enemy_count = (uint8_t)binary_get_int(in, 0, PACK_MAX_ENEMIES);
    int64_t last_creature = (int64_t)state->party.pack->counts[PACK_CREATURES] - 1;
    for (int i = 0; i < match->enemy_count; i++)
        match->enemies[i] = (pack_index)binary_get_int(in, 0, last_creature);
    match->recorded = match_stage_of(state);
    in->failed |= !can_be_fought(state);
}
