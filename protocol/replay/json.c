/* A stored replay as the JSON of docs/replays.md. */
#include <stdlib.h>

#include "common/combat/save.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "protocol/dump.h"
#include "protocol/dump_parts.h"
#include "protocol/replay/log.h"
#include "protocol/words.h"

typedef struct log_reader {
    binary_reader in;
    seat_names names;
    unsigned reseated; /* bit n: seat n got its name after the last step */
    party party;
    battle_setup setup;
    battle battle;
    combat_events events;
} log_reader;

/* Returns the rules version. */
static int64_t read_versions(binary_reader *in, uint8_t pack_hash[PACK_HASH_BYTES])
{
    binary_get_int(in, 1, REPLAY_LOG_FORMAT);
    binary_get_int(in, 1, COMBAT_SAVE_VERSION);
    int64_t rules = binary_get_int(in, 1, INT32_MAX);
    binary_get_bytes(in, pack_hash, PACK_HASH_BYTES);
    return rules;
}

bool replay_log_pack_hash(span log, uint8_t hash[PACK_HASH_BYTES])
{
    binary_reader in = {.rest = log};
    read_versions(&in, hash);
    return !in.failed;
}

static void write_hero(buffer *out, const log_reader *log, int seat)
{
    const pack *pack = log->party.pack;
    const hero *hero = &log->party.heroes[seat];
    json_object(out, NULL);
    json_int(out, "seat", seat);
    json_string(out, "name", log->names.of[seat]);
    json_string(out, "hero", pack->creatures[hero->creature].name);
    json_int(out, "level", hero->level);
    json_int(out, "xp", hero->xp);
    json_bool(out, "stocked", log->party.stocked_seats >> seat & 1);
    write_equipment(out, pack, hero);
    json_object(out, "dice");
    json_int(out, "stacks", hero->dice.stacks);
    json_int(out, "sevens", hero->dice.sevens);
    json_int(out, "rollsused", hero->dice.rolls_used);
    json_int(out, "readyat", hero->dice.ready_at_ms);
    json_int(out, "chainuntil", hero->dice.chain_until_ms);
    json_end_object(out);
    json_end_object(out);
}

static void write_setup(buffer *out, const log_reader *log)
{
    const pack *pack = log->party.pack;
    json_object(out, "setup");
    json_int(out, "now", log->setup.now_ms);
    json_int(out, "powerlevel", log->setup.enemy_count ? -1 : log->setup.powerlevel);
    json_list(out, "enemies");
    for (int i = 0; i < log->setup.enemy_count; i++)
        json_string(out, NULL, pack->creatures[log->setup.enemies[i]].name);
    json_end_list(out);
    json_list(out, "heroes");
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (log->party.heroes[seat].creature != PACK_NONE)
            write_hero(out, log, seat);
    json_end_list(out);
    write_item_counts(out, "bag", pack, &log->party.bag);
    json_end_object(out);
}

static void write_input(buffer *out, const pack *pack, const combat_input *input)
{
    json_word(out, "action", input_words[input->kind]);
    json_int(out, "now", input->now_ms);
    if (input->kind != INPUT_CONTINUE)
        json_int(out, "actor", input->actor);
    if (input->kind <= INPUT_ITEM || input->kind == INPUT_DICE_SHARE)
        json_int(out, "targetindex", input->target);
    if (input->kind == INPUT_SPELL)
        json_int(out, "spellindex", input->spell_index);
    if (input->kind == INPUT_ITEM)
        json_string(out, "item", pack->items[input->item].name);
    if (input->kind == INPUT_DICE_SHARE)
        json_int(out, "stacks", input->stacks);
    if (input->kind == INPUT_AI) {
        json_word(out, "ai", input->ai == AI_RANDOM ? "random" : "tactician");
        json_bool(out, "standsin", input->stands_in);
    }
}

static void write_reseated(buffer *out, log_reader *log)
{
    json_list(out, "seated");
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        if (!(log->reseated >> seat & 1))
            continue;
        json_object(out, NULL);
        json_int(out, "seat", seat);
        json_string(out, "name", log->names.of[seat]);
        json_end_object(out);
    }
    json_end_list(out);
    log->reseated = 0;
}

/* `input` is NULL for the opening. */
static bool write_step(buffer *out, log_reader *log, const combat_input *input)
{
    int count = log->battle.participant_count;
    int64_t round = binary_get_int(&log->in, 0, INT32_MAX), vitals[BATTLE_MAX_PARTICIPANTS][2];
    for (int i = 0; i < count; i++) {
        vitals[i][ATTRIBUTE_HP] = binary_get_int(&log->in, 0, INT32_MAX);
        vitals[i][ATTRIBUTE_SP] = binary_get_int(&log->in, 0, INT32_MAX);
    }
    if (!restore_events(&log->in, &log->battle, &log->events))
        return false;

    json_object(out, NULL);
    if (log->reseated)
        write_reseated(out, log);
    json_object(out, "input");
    if (input)
        write_input(out, log->battle.pack, input);
    else
        json_word(out, "action", "start");
    json_end_object(out);
    json_int(out, "round", round);
    write_turns(out, &log->battle, &log->names, (event_list){log->events.list, log->events.count},
                SIZE_MAX);
    for (attribute which = ATTRIBUTE_HP; which <= ATTRIBUTE_SP; which++) {
        json_list(out, which == ATTRIBUTE_HP ? "hp" : "sp");
        for (int i = 0; i < count; i++)
            json_int(out, NULL, vitals[i][which]);
        json_end_list(out);
    }
    json_end_object(out);
    return out->length <= REPLAY_MAX_BYTES;
}

/* Takes in the seats' records on the way. */
static int64_t next_record(log_reader *log)
{
    int64_t record;
    while ((record = binary_get_int(&log->in, 0, RECORD_KIND_COUNT - 1)) == RECORD_SEAT) {
        int64_t seat = binary_get_int(&log->in, 0, PARTY_SEATS - 1);
        binary_get_text(&log->in, log->names.of[seat], PLAYER_NAME_SIZE);
        log->reseated |= 1U << seat;
    }
    return record;
}

static bool write_steps(buffer *out, log_reader *log)
{
    json_list(out, "steps");
    if (!write_step(out, log, NULL))
        return false;
    int64_t record;
    while ((record = next_record(log)) == RECORD_STEP) {
        combat_input input;
        if (log->in.failed || !restore_input(&log->in, &log->battle, &input) ||
            !write_step(out, log, &input))
            return false;
    }
    json_end_list(out);
    json_bool(out, "truncated", record == RECORD_END_TRUNCATED);
    json_word(out, "outcome", outcome_words[binary_get_int(&log->in, 0, OUTCOME_DRAW)]);
    return !log->in.failed;
}

static bool write_replay(buffer *out, log_reader *log, const pack *pack, const char *id)
{
    uint8_t pack_hash[PACK_HASH_BYTES], seed_hash[SEED_HASH_BYTES];
    int64_t rules = read_versions(&log->in, pack_hash);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        binary_get_text(&log->in, log->names.of[seat], PLAYER_NAME_SIZE);
    if (log->in.failed || !restore_party(&log->in, pack, &log->party) ||
        !restore_setup(&log->in, pack, &log->setup) ||
        !restore_battle(&log->in, pack, &log->battle))
        return false;
    hash_seed(log->setup.seed, seed_hash);

    json_object(out, NULL);
    json_int(out, "format", REPLAY_FORMAT);
    json_int(out, "rules", rules);
    json_string(out, "id", id);
    json_object(out, "pack");
    json_string(out, "name", pack->name);
    json_hex(out, "hash", pack_hash, sizeof pack_hash);
    json_end_object(out);
    json_hex(out, "seed", log->setup.seed, sizeof log->setup.seed);
    json_hex(out, "seedhash", seed_hash, sizeof seed_hash);
    write_setup(out, log);
    pack_index encounter = log->battle.encounter;
    json_string(out, "encounter", encounter == PACK_NONE ? "" : pack->encounters[encounter].name);
    write_participants(out, &log->battle, &log->names, log->setup.now_ms, &full_detail);
    if (!write_steps(out, log))
        return false;
    json_end_document(out);
    return true;
}

bool replay_log_to_json(span log, const pack *pack, const char *id, buffer *out)
{
    log_reader *reader = alloc_zeroed(1, sizeof *reader);
    reader->in.rest = log;
    bool whole = write_replay(out, reader, pack, id);
    free(reader);
    return whole;
}
