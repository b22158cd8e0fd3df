#include "protocol/replay/given.h"

#include "common/combat/party.h"
#include "common/combat/save.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "protocol/build.h"
#include "protocol/dump_parts.h"
#include "protocol/words.h"

static int32_t get_small(const cJSON *object, const char *key, int32_t fallback)
{
    int64_t number = json_get_int(object, key, fallback);
    return number < INT32_MIN || number > INT32_MAX ? fallback : (int32_t)number;
}

static int64_t get_time(const cJSON *object, const char *key)
{
    int64_t number = json_get_int(object, key, 0);
    return number < 0 ? 0 : number;
}

void replay_write_name(buffer *out, const seat_names *names, int seat)
{
    json_int(out, "seat", seat);
    json_string(out, "name", names->of[seat]);
}

int replay_read_name(const cJSON *entry, seat_names *names)
{
    int32_t seat = get_small(entry, "seat", NOBODY);
    const char *name = json_get_text(entry, "name");
    if (seat < 0 || seat >= PARTY_SEATS || strlen(name) >= PLAYER_NAME_SIZE ||
        !utf8_is_printable(name, strlen(name)))
        return NOBODY;
    memcpy(names->of[seat], name, strlen(name) + 1);
    return seat;
}

static void write_hero(buffer *out, const replay_start *start, int seat)
{
    const pack *pack = start->party.pack;
    const hero *hero = &start->party.heroes[seat];
    json_object(out, NULL);
    replay_write_name(out, &start->names, seat);
    json_string(out, "hero", pack->creatures[hero->creature].name);
    json_int(out, "level", hero->level);
    json_int(out, "xp", hero->xp);
    json_bool(out, "stocked", start->party.stocked_seats >> seat & 1);
    write_equipment(out, pack, hero->equipment);
    json_object(out, "dice");
    json_int(out, "stacks", hero->dice.stacks);
    json_int(out, "sevens", hero->dice.sevens);
    json_int(out, "rollsused", hero->dice.rolls_used);
    json_int(out, "readyat", hero->dice.ready_at_ms);
    json_int(out, "chainuntil", hero->dice.chain_until_ms);
    json_end_object(out);
    if (build_is_given(&hero->build)) {
        json_object(out, "build");
        write_build(out, pack, &hero->build);
        json_end_object(out);
    }
    if (hero->vitals.given) {
        json_object(out, "vitals");
        json_int(out, "hp", hero->vitals.hp);
        json_int(out, "sp", hero->vitals.sp);
        json_int(out, "stamina", hero->vitals.stamina);
        json_end_object(out);
    }
    json_end_object(out);
}

static bool read_hero(const cJSON *entry, replay_start *start)
{
    const pack *pack = start->party.pack;
    int seat = replay_read_name(entry, &start->names);
    if (seat == NOBODY)
        return false;
    const cJSON *dice = json_get(entry, "dice"), *vitals = json_get(entry, "vitals");
    hero *hero = &start->party.heroes[seat];
    *hero = (struct hero){
        .creature = pack_find(pack, PACK_CREATURES, json_get_text(entry, "hero")),
        .level = get_small(entry, "level", -1),
        .xp = get_small(entry, "xp", -1),
        .dice = {.ready_at_ms = get_time(dice, "readyat"),
                 .chain_until_ms = get_time(dice, "chainuntil"),
                 .stacks = get_small(dice, "stacks", -1),
                 .sevens = get_small(dice, "sevens", -1),
                 .rolls_used = get_small(dice, "rollsused", -1)},
        .vitals = {vitals != NULL, get_small(vitals, "hp", 0), get_small(vitals, "sp", 0),
                   get_small(vitals, "stamina", 0)},
    };
    for (equipment_slot slot = 0; slot < SLOT_COUNT; slot++)
        hero->equipment[slot] = pack_find(
            pack, PACK_ITEMS, json_get_text(json_get(entry, "equipment"), slot_name(slot)));
    if (json_get_bool(entry, "stocked"))
        start->party.stocked_seats |= (uint8_t)(1 << seat);
    char problem[BODY_PROBLEM_SIZE] = "";
    if (json_get(entry, "build")) {
        body_object build = body_open(json_get(entry, "build"), NULL, problem);
        read_build(&build, pack, &hero->build);
    }
    return hero->creature != PACK_NONE && !*problem;
}

/* What a journey adds, each only when it is used. */
static void write_terms(buffer *out, const pack *pack, const battle_setup *setup)
{
    if (setup->has_encounter)
        json_string(out, "encounter", pack->encounters[setup->encounter].name);
    if (setup->boons.count) {
        json_list(out, "boons");
        for (int i = 0; i < setup->boons.count; i++)
            json_string(out, NULL, pack->properties[setup->boons.properties[i]].name);
        json_end_list(out);
    }
    if (setup->foe_hp)
        json_int(out, "foehp", setup->foe_hp);
    if (setup->foe_damage)
        json_int(out, "foedamage", setup->foe_damage);
    if (setup->reward_bonus)
        json_int(out, "rewardbonus", setup->reward_bonus);
}

void replay_write_start(buffer *out, const replay_start *start)
{
    const pack *pack = start->party.pack;
    const battle_setup *setup = &start->setup;
    json_object(out, "setup");
    json_int(out, "now", setup->now_ms);
    json_int(out, "powerlevel", setup->enemy_count ? -1 : setup->powerlevel);
    json_list(out, "enemies");
    for (int i = 0; i < setup->enemy_count; i++)
        json_string(out, NULL, pack->creatures[setup->enemies[i]].name);
    json_end_list(out);
    json_list(out, "heroes");
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (start->party.heroes[seat].creature != PACK_NONE)
            write_hero(out, start, seat);
    json_end_list(out);
    write_item_counts(out, "bag", pack, &start->party.bag);
    write_terms(out, pack, setup);
    json_end_object(out);
}

static bool read_entries(const cJSON *list, const pack *pack, pack_kind kind, pack_index *entries,
                         uint8_t *count, size_t most)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, list) {
        if (*count == most || !cJSON_IsString(entry))
            return false;
        entries[(*count)++] = pack_find(pack, kind, entry->valuestring);
    }
    return true;
}

static bool read_party(const cJSON *setup, replay_start *start)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, json_get(setup, "heroes"))
        if (!read_hero(entry, start))
            return false;
    bag *bag = &start->party.bag;
    cJSON_ArrayForEach (entry, json_get(setup, "bag")) {
        if (bag->kinds == COUNT_OF(bag->entries))
            return false;
        bag->entries[bag->kinds++] =
            (bag_entry){pack_find(start->party.pack, PACK_ITEMS, json_get_text(entry, "item")),
                        (uint16_t)get_small(entry, "count", 0)};
    }
    return true;
}

/* The stored form's readers know what a party and a set-up may hold. */
static bool is_possible(replay_start *start, const pack *pack)
{
    buffer saved = {0};
    save_party(&saved, &start->party);
    save_setup(&saved, &start->setup);
    binary_reader in = {.rest = buffer_span(&saved)};
    bool possible = restore_party_of(&in, COMBAT_SAVE_VERSION, pack, &start->party) &&
                    restore_setup_of(&in, COMBAT_SAVE_VERSION, pack, &start->setup);
    buffer_free(&saved);
    return possible;
}

bool replay_read_start(const cJSON *given, const pack *pack, replay_start *start)
{
    party_init(&start->party, pack);
    battle_setup *setup = &start->setup;
    setup->now_ms = get_time(given, "now");
    setup->powerlevel = get_small(given, "powerlevel", -1);
    setup->has_encounter = json_get(given, "encounter") != NULL;
    setup->encounter = pack_find(pack, PACK_ENCOUNTERS, json_get_text(given, "encounter"));
    setup->foe_hp = get_small(given, "foehp", 0);
    setup->foe_damage = get_small(given, "foedamage", 0);
    setup->reward_bonus = get_small(given, "rewardbonus", 0);
    return read_party(given, start) &&
           read_entries(json_get(given, "enemies"), pack, PACK_CREATURES, setup->enemies,
                        &setup->enemy_count, COUNT_OF(setup->enemies)) &&
           read_entries(json_get(given, "boons"), pack, PACK_PROPERTIES, setup->boons.properties,
                        &setup->boons.count, COUNT_OF(setup->boons.properties)) &&
           is_possible(start, pack);
}

void replay_write_input(buffer *out, const pack *pack, const combat_input *input)
{
    json_word(out, "action", input_words[input->kind]);
    json_int(out, "now", input->now_ms);
    if (input_has_actor(input->kind))
        json_int(out, "actor", input->actor);
    if (input_is_choice(input->kind) || input->kind == INPUT_DICE_SHARE)
        json_int(out, "targetindex", input->target);
    if (input->kind == INPUT_SPELL)
        json_int(out, "spellindex", input->spell_index);
    if (input->kind == INPUT_ITEM)
        json_string(out, "item", pack->items[input->item].name);
    if (input->kind == INPUT_DICE_SHARE)
        json_int(out, "stacks", input->stacks);
    if (input->kind == INPUT_AI) {
        json_word(out, "ai", ai_words[input->ai]);
        json_bool(out, "standsin", input->stands_in);
    }
    if (input->people)
        json_int(out, "people", input->people);
}

bool replay_read_input(const cJSON *given, const pack *pack, combat_input *input)
{
    int kind = word_index(input_words, INPUT_KIND_COUNT, json_get_text(given, "action"));
    int ai = word_index(ai_words, COUNT_OF(ai_words), json_get_text(given, "ai"));
    *input = (combat_input){
        .kind = kind < 0 ? INPUT_PASS : (input_kind)kind,
        .now_ms = get_time(given, "now"),
        .actor = get_small(given, "actor", NOBODY),
        .target = get_small(given, "targetindex", NOBODY),
        .spell_index = get_small(given, "spellindex", -1),
        .item = pack_find(pack, PACK_ITEMS, json_get_text(given, "item")),
        .stacks = get_small(given, "stacks", -1),
        .ai = ai < 0 ? AI_TACTICIAN : (ai_kind)ai,
        .stands_in = json_get_bool(given, "standsin"),
        .people = (uint8_t)(get_small(given, "people", 0) & PARTY_ALL_SEATS),
    };
    return kind >= 0;
}
