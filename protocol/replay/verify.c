/* Plays a replay's inputs again, records them as the server would, and compares the outcomes. */
#include <sodium.h>
#include <stdlib.h>

#include "common/combat/party.h"
#include "common/combat/save.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"
#include "protocol/dump.h"
#include "protocol/error.h"
#include "protocol/replay/file.h"
#include "protocol/replay/log.h"
#include "protocol/words.h"

typedef struct rerun {
    const pack *pack;
    buffer *problem;
    seat_names names;
    party party;
    battle_setup setup;
    battle battle;
    combat_events events;
    buffer log;
} rerun;

static bool fail(rerun *run, const char *problem)
{
    buffer_add_text(run->problem, problem);
    return false;
}

/* A value out of range is changed here, and so shows as a difference. */
static int32_t get_small(const cJSON *object, const char *key)
{
    int64_t number = json_get_int(object, key, -1);
    return number < -1 || number > INT32_MAX ? -1 : (int32_t)number;
}

static int64_t get_time(const cJSON *object, const char *key)
{
    int64_t number = json_get_int(object, key, 0);
    return number < 0 ? 0 : number;
}

static bool get_bytes(const cJSON *object, const char *key, uint8_t *bytes, size_t size)
{
    const char *hex = json_get_text(object, key);
    return strlen(hex) == size * 2 && !sodium_hex2bin(bytes, size, hex, size * 2, NULL, NULL, NULL);
}

bool replay_pack_hash(const cJSON *replay, uint8_t hash[PACK_HASH_BYTES])
{
    return get_bytes(json_get(replay, "pack"), "hash", hash, PACK_HASH_BYTES);
}

static bool check_header(rerun *run, const cJSON *replay)
{
    uint8_t stated[SEED_HASH_BYTES], computed[SEED_HASH_BYTES], pack_hash[PACK_HASH_BYTES];
    if (!get_bytes(replay, "seed", run->setup.seed, COMBAT_SEED_BYTES))
        return fail(run, "its seed is not 64 hex digits");
    hash_seed(run->setup.seed, computed);
    if (!get_bytes(replay, "seedhash", stated, sizeof stated) ||
        memcmp(stated, computed, sizeof stated) != 0)
        return fail(run, "its seed is not the one that its hash promised");
    if (json_get_int(replay, "rules", 0) != COMBAT_RULES_VERSION)
        return fail(run, "it was played under another version of the rules");
    if (!replay_pack_hash(replay, pack_hash) ||
        memcmp(pack_hash, run->pack->hash, sizeof pack_hash) != 0)
        return fail(run, "it was played with another pack");
    return true;
}

/* Returns the seat, or NOBODY. */
static int read_name(rerun *run, const cJSON *entry)
{
    int32_t seat = get_small(entry, "seat");
    const char *name = json_get_text(entry, "name");
    if (seat < 0 || seat >= PARTY_SEATS || strlen(name) >= PLAYER_NAME_SIZE ||
        !utf8_is_printable(name, strlen(name)))
        return NOBODY;
    memcpy(run->names.of[seat], name, strlen(name) + 1);
    return seat;
}

static bool read_hero(rerun *run, const cJSON *entry)
{
    int seat = read_name(run, entry);
    if (seat == NOBODY)
        return false;
    const cJSON *dice = json_get(entry, "dice");
    hero *hero = &run->party.heroes[seat];
    *hero = (struct hero){
        .creature = pack_find(run->pack, PACK_CREATURES, json_get_text(entry, "hero")),
        .level = get_small(entry, "level"),
        .xp = get_small(entry, "xp"),
        .dice = {.ready_at_ms = get_time(dice, "readyat"),
                 .chain_until_ms = get_time(dice, "chainuntil"),
                 .stacks = get_small(dice, "stacks"),
                 .sevens = get_small(dice, "sevens"),
                 .rolls_used = get_small(dice, "rollsused")},
    };
    for (equipment_slot slot = 0; slot < SLOT_COUNT; slot++)
        hero->equipment[slot] = pack_find(
            run->pack, PACK_ITEMS, json_get_text(json_get(entry, "equipment"), slot_name(slot)));
    if (json_get_bool(entry, "stocked"))
        run->party.stocked_seats |= (uint8_t)(1 << seat);
    return hero->creature != PACK_NONE;
}

/* The stored form's readers know what a party and a set-up may hold. */
static bool is_possible(rerun *run)
{
    buffer saved = {0};
    save_party(&saved, &run->party);
    save_setup(&saved, &run->setup);
    binary_reader in = {.rest = buffer_span(&saved)};
    bool possible =
        restore_party(&in, run->pack, &run->party) && restore_setup(&in, run->pack, &run->setup);
    buffer_free(&saved);
    return possible;
}

static bool read_setup(rerun *run, const cJSON *setup)
{
    const cJSON *entry;
    party_init(&run->party, run->pack);
    cJSON_ArrayForEach (entry, json_get(setup, "heroes"))
        if (!read_hero(run, entry))
            return false;
    bag *bag = &run->party.bag;
    cJSON_ArrayForEach (entry, json_get(setup, "bag")) {
        if (bag->kinds == BAG_MAX_KINDS)
            return false;
        bag->entries[bag->kinds++] =
            (bag_entry){pack_find(run->pack, PACK_ITEMS, json_get_text(entry, "item")),
                        (uint16_t)get_small(entry, "count")};
    }
    cJSON_ArrayForEach (entry, json_get(setup, "enemies")) {
        if (run->setup.enemy_count == PACK_MAX_ENEMIES || !cJSON_IsString(entry))
            return false;
        run->setup.enemies[run->setup.enemy_count++] =
            pack_find(run->pack, PACK_CREATURES, entry->valuestring);
    }
    run->setup.now_ms = get_time(setup, "now");
    run->setup.powerlevel = get_small(setup, "powerlevel");
    return is_possible(run);
}

static bool play_step(rerun *run, const cJSON *step, int number)
{
    const cJSON *given = json_get(step, "input"), *entry;
    cJSON_ArrayForEach (entry, json_get(step, "seated")) {
        int seat = read_name(run, entry);
        if (seat == NOBODY)
            return fail(run, "it seats someone who cannot be seated");
        replay_log_seat(&run->log, seat, run->names.of[seat]);
    }
    int kind = word_index(input_words, INPUT_KIND_COUNT, json_get_text(given, "action"));
    combat_input input = {
        .kind = (input_kind)(kind < 0 ? INPUT_PASS : kind),
        .now_ms = get_time(given, "now"),
        .actor = get_small(given, "actor"),
        .target = get_small(given, "targetindex"),
        .spell_index = get_small(given, "spellindex"),
        .item = pack_find(run->pack, PACK_ITEMS, json_get_text(given, "item")),
        .stacks = get_small(given, "stacks"),
        .ai = strcmp(json_get_text(given, "ai"), "random") == 0 ? AI_RANDOM : AI_TACTICIAN,
        .stands_in = json_get_bool(given, "standsin"),
    };
    error_code refusal = kind < 0
                             ? ERROR_BAD_REQUEST
                             : error_of_combat(combat_apply(&run->battle, &input, &run->events));
    if (refusal)
        buffer_add_format(run->problem, "the input of steps[%d] is refused: %s", number,
                          error_name(refusal));
    else
        replay_log_step(&run->log, &input, &run->battle, &run->events);
    return !refusal;
}

static bool play_again(rerun *run, const cJSON *replay)
{
    if (!read_setup(run, json_get(replay, "setup")))
        return fail(run, "its set-up is not one that this pack allows");
    party before = run->party;
    if (combat_start(&run->battle, &run->party, &run->setup, &run->events) != COMBAT_OK)
        return fail(run, "its set-up starts no battle");
    replay_log_opening(&run->log, &run->names, &before, &run->setup, &run->battle, &run->events);
    int number = 0;
    const cJSON *step;
    cJSON_ArrayForEach (step, json_get(replay, "steps")) {
        if (number && !play_step(run, step, number))
            return false;
        number++;
    }
    if (!run->battle.outcome)
        return fail(run, json_get_bool(replay, "truncated")
                             ? "it was too long to keep whole, so its outcome cannot be checked"
                             : "its steps stop before the battle ends");
    replay_log_end(&run->log, run->battle.outcome, false);
    return true;
}

/* Any release may word these differently. */
static bool is_wording(const char *key)
{
    return strcmp(key, "blurb") == 0 || strcmp(key, "advice") == 0;
}

/* No replay may leave these out. Any other member may be one that its release did not have. */
static bool is_outcome(const char *key)
{
    static const char *const outcomes[] = {"participants", "outcome", "round", "hp",
                                           "sp",           "turns",   "kind",  "caster",
                                           "target",       "damage",  "left"};
    for (size_t i = 0; i < COUNT_OF(outcomes); i++)
        if (strcmp(key, outcomes[i]) == 0)
            return true;
    return false;
}

/* Leaves in `path` the way to the first value that differs. */
static bool agree(const cJSON *stated, const cJSON *computed, buffer *path)
{
    bool is_list = cJSON_IsArray(computed);
    if (!stated || stated->type != computed->type || !(is_list || cJSON_IsObject(computed)))
        return cJSON_Compare(stated, computed, true);
    size_t length = path->length;
    int count = 0;
    const cJSON *item = stated->child;
    for (const cJSON *member = computed->child; member; member = member->next, count++) {
        if (is_list) {
            buffer_add_format(path, "[%d]", count);
        } else {
            item = json_get(stated, member->string);
            if (item ? is_wording(member->string) : !is_outcome(member->string))
                continue;
            buffer_add_format(path, ".%s", member->string);
        }
        if (!agree(item, member, path))
            return false;
        item = item->next;
        path->length = length;
    }
    return !is_list || !item;
}

static bool compare(rerun *run, const cJSON *replay)
{
    buffer json = {0}, path = {0};
    json_problem syntax;
    cJSON *computed = NULL;
    if (replay_log_to_json(buffer_span(&run->log), run->pack, json_get_text(replay, "id"), &json))
        computed = json_parse(buffer_span(&json), REPLAY_MAX_DEPTH, &syntax);
    bool equal = computed && agree(replay, computed, &path);
    if (!equal)
        buffer_add_format(run->problem, "playing it again gives another replay%s",
                          buffer_text(&path));
    cJSON_Delete(computed);
    buffer_free(&json);
    buffer_free(&path);
    return equal;
}

bool replay_verify(const cJSON *replay, const pack *pack, buffer *problem)
{
    rerun *run = alloc_zeroed(1, sizeof *run);
    run->pack = pack;
    run->problem = problem;
    bool verified = check_header(run, replay) && play_again(run, replay) && compare(run, replay);
    buffer_free(&run->log);
    free(run);
    return verified;
}
