#include "protocol/match.h"

#include <sodium.h>
#include <stdio.h>
#include <strings.h>

#include "common/combat/party.h"
#include "common/combat/party/bag.h"
#include "common/combat/party/creature.h"
#include "common/text/utf8.h"
#include "protocol/build.h"
#include "protocol/player_name.h"

static void read_equipment(const body_object *seat, const pack *pack, hero *who)
{
    const char *slots[SLOT_COUNT + 1] = {NULL};
    for (equipment_slot slot = 0; slot < SLOT_COUNT; slot++)
        slots[slot] = slot_name(slot);
    body_object worn =
        body_open_inner(seat, "equipment", -1, body_member(seat, "equipment"), slots);
    for (equipment_slot slot = 0; slot < SLOT_COUNT; slot++) {
        const cJSON *name = body_member(&worn, slots[slot]);
        bool is_empty = !name || (cJSON_IsString(name) && !*name->valuestring);
        pack_index item =
            is_empty ? PACK_NONE : body_entry(&worn, slots[slot], name, pack, PACK_ITEMS);
        if (item != PACK_NONE && pack->items[item].slot != slot &&
            item != pack->creatures[who->creature].equipment[slot])
            body_reject(&worn, slots[slot], "is \"%s\", which is not worn there.",
                        pack->items[item].name);
        who->equipment[slot] = item;
    }
    pack_index weapon = who->equipment[SLOT_WEAPON];
    if (weapon != PACK_NONE && pack->items[weapon].two_handed &&
        who->equipment[SLOT_OFFHAND] != PACK_NONE)
        body_reject(&worn, slots[SLOT_OFFHAND], "must be empty, since \"%s\" takes both hands.",
                    pack->items[weapon].name);
}

static int32_t read_vital(const body_object *seat, const char *key)
{
    int64_t given = body_int(seat, key, 0, INT64_C(1) << 53, -1);
    return (int32_t)lesser(given, COMBAT_MAX_AMOUNT);
}

static void read_hero(const body_object *seat, const pack *pack, hero *who)
{
    pack_index creature = body_entry(seat, "hero", body_member(seat, "hero"), pack, PACK_CREATURES);
    if (creature == PACK_NONE)
        return;
    if (!pack->creatures[creature].playable)
        body_reject(seat, "hero", "is \"%s\", which is not playable.",
                    pack->creatures[creature].name);
    *who = creature_as_given(pack, creature);
    who->level = (int32_t)body_int(seat, "level", 1,
                                   greater(level_highest(pack, creature), who->level), who->level);
    who->xp = (int32_t)body_int(seat, "xp", 0, COMBAT_MAX_AMOUNT, 0);
    who->vitals.given = true;
    who->vitals.hp = read_vital(seat, "hp");
    who->vitals.sp = read_vital(seat, "sp");
    who->vitals.stamina = read_vital(seat, "stamina");
    if (body_member(seat, "equipment"))
        read_equipment(seat, pack, who);
    read_build(seat, pack, &who->build);
}

static void read_holder(const body_object *seat, bool must_say, match_seat *read)
{
    const char *player = body_text(seat, "player", MATCH_PLAYER_SIZE - 1);
    const char *name = body_text(seat, "name", PLAYER_NAME_MAX_CHARACTERS);
    read->bot = body_flag(seat, "bot");
    if (player && strlen(player) >= MATCH_PLAYER_SIZE)
        body_reject(seat, "player", "must fit in %d bytes.", MATCH_PLAYER_SIZE - 1);
    else if (player && read->bot)
        body_reject(seat, "player", "must be left out when \"bot\" is true.");
    else if (!player && !read->bot && must_say)
        body_reject(seat, "player", "must be given, or else \"bot\" must be true.");
    if (name && !player_name_is_visible(name))
        body_reject(seat, "name", "must have something to see.");
    snprintf(read->player, sizeof read->player, "%s", player ? player : "");
    snprintf(read->name, sizeof read->name, "%s", name ? name : "");
}

static void check_commanders(const body_object *whole, const match_party *given)
{
    for (int i = 0; i < given->seat_count; i++) {
        const match_seat *seat = &given->seats[i];
        char key[32];
        snprintf(key, sizeof key, "seats[%d].commander", i);
        if (seat->commander == NOBODY)
            continue;
        if (*seat->player)
            body_reject(whole, key, "must be left out of a player's seat.");
        else if (seat->commander >= given->seat_count || given->seats[seat->commander].bot)
            body_reject(whole, key, "must be the index of a player's seat.");
    }
}

static void read_seats(const body_object *whole, const pack *pack, bool needs_holders,
                       match_party *given)
{
    /* A result's seats have `seat`, and go into the next match as they are. */
    static const char *const keys[] = {"hero",  "player", "bot",     "name",      "level", "xp",
                                       "hp",    "sp",     "stamina", "equipment", "seat",  "stats",
                                       "maxhp", "maxsp",  "spells",  "commander", NULL};
    body_require(whole, "seats");
    for (const cJSON *json = body_list(whole, "seats", 1, PARTY_SEATS); json; json = json->next) {
        body_object seat = body_open_inner(whole, "seats", given->seat_count, json, keys);
        match_seat *read = &given->seats[given->seat_count++];
        read_hero(&seat, pack, &read->hero);
        read_holder(&seat, needs_holders, read);
        read->commander = (int)body_int(&seat, "commander", NOBODY, PARTY_SEATS - 1, NOBODY);
        body_int(&seat, "seat", 0, PARTY_SEATS - 1, 0);
    }
    check_commanders(whole, given);
}

static void read_bag(const body_object *whole, const pack *pack, match_party *given)
{
    enum { MAX_ENTRIES = 1000 };
    static const char *const keys[] = {"item", "count", NULL};
    given->has_bag = body_member(whole, "bag") != NULL;
    /* Lua and PHP write an empty list as an empty object. */
    if (cJSON_IsObject(body_member(whole, "bag")) && !body_member(whole, "bag")->child)
        return;
    int index = 0;
    for (const cJSON *json = body_list(whole, "bag", 0, MAX_ENTRIES); json; json = json->next) {
        body_object entry = body_open_inner(whole, "bag", index++, json, keys);
        pack_index item = body_entry(&entry, "item", body_member(&entry, "item"), pack, PACK_ITEMS);
        int32_t count = (int32_t)body_int(&entry, "count", 0, BAG_MAX_COUNT, 1);
        if (item != PACK_NONE && count && !bag_add_many(pack, &given->bag, item, count))
            body_reject(whole, "bag", "may hold %d kinds of item, and %d of each.",
                        bag_most_kinds(pack), BAG_MAX_COUNT);
    }
}

static void read_encounter(const body_object *whole, const pack *pack, battle_setup *fight)
{
    fight->encounter =
        body_entry(whole, "encounter", body_member(whole, "encounter"), pack, PACK_ENCOUNTERS);
    if (fight->powerlevel >= 0 || fight->enemy_count)
        body_reject(whole, fight->enemy_count ? "enemies" : "powerlevel",
                    "must be left out when \"encounter\" is given.");
    else if (fight->encounter != PACK_NONE)
        fight->powerlevel = pack->encounters[fight->encounter].powerlevel;
}

static void read_fight(const body_object *whole, const pack *pack, battle_setup *fight)
{
    fight->has_encounter = body_member(whole, "encounter") != NULL;
    fight->powerlevel = (int32_t)body_int(whole, "powerlevel", 0, INT32_MAX, -1);
    int least = fight->powerlevel < 0 && !fight->has_encounter;
    for (const cJSON *name = body_list(whole, "enemies", least, PACK_MAX_ENEMIES); name;
         name = name->next) {
        char key[24];
        snprintf(key, sizeof key, "enemies[%d]", fight->enemy_count);
        fight->enemies[fight->enemy_count++] = body_entry(whole, key, name, pack, PACK_CREATURES);
    }
    if (fight->has_encounter) {
        read_encounter(whole, pack, fight);
        return;
    }
    if (fight->enemy_count) {
        if (fight->powerlevel >= 0)
            body_reject(whole, "powerlevel", "must be left out when \"enemies\" is given.");
        return;
    }
    if (fight->powerlevel < 0)
        body_reject(whole, "powerlevel", "must be given, or else \"enemies\" or \"encounter\".");
    for (uint32_t i = 0; i < pack->powerlevel_count; i++)
        if (pack->powerlevels[i] == fight->powerlevel)
            return;
    body_reject(whole, "powerlevel", "is %d, but the pack has no such encounter.",
                fight->powerlevel);
}

static bool is_web_address(const char *url)
{
    size_t scheme = strncasecmp(url, "https://", 8) == 0  ? 8
                    : strncasecmp(url, "http://", 7) == 0 ? 7
                                                          : 0;
    return scheme && strcspn(url + scheme, "/\\?#") > 0 && !strchr(url, ' ');
}

static void read_presentation(const body_object *whole, match_body *body)
{
    const char *url = body_text(whole, "returnurl", MATCH_RETURN_URL_SIZE - 1);
    if (url && (strlen(url) >= MATCH_RETURN_URL_SIZE || !is_web_address(url)))
        body_reject(whole, "returnurl", "must be an http or https address of up to %d bytes.",
                    MATCH_RETURN_URL_SIZE - 1);
    snprintf(body->return_url, sizeof body->return_url, "%s", url ? url : "");
    const char *tag = body_text(whole, "language", LANGUAGE_TAG_SIZE - 1);
    if (tag && !language_tag(tag, body->language))
        body_reject(whole, "language", "must be a language's tag, such as \"pt-BR\".");
}

static void read_test_fields(const body_object *whole, match_body *body)
{
    const char *seed = cJSON_GetStringValue(body_member(whole, "seed"));
    body->seeded = seed != NULL;
    if (seed)
        crypto_generichash(body->seed, sizeof body->seed, (const uint8_t *)seed, strlen(seed), NULL,
                           0);
    else if (body_member(whole, "seed"))
        body_reject(whole, "seed", "must be a string.");
    const char *clock = body_text(whole, "clock", BODY_MAX_BYTES);
    body->manual_clock = clock != NULL;
    if (clock && !name_equals(clock, "manual"))
        body_reject(whole, "clock", "must be \"manual\" or left out.");
}

bool match_read(const cJSON *json, const pack *pack, match_body *body,
                char problem[MATCH_PROBLEM_SIZE])
{
    static const char *const keys[] = {"powerlevel", "enemies",   "turnseconds", "joinseconds",
                                       "seats",      "bag",       "seed",        "clock",
                                       "encounter",  "returnurl", "language",    NULL};
    *body = (match_body){0};
    body_object whole = body_open(json, keys, problem);
    read_fight(&whole, pack, &body->fight);
    read_seats(&whole, pack, true, &body->party);
    read_bag(&whole, pack, &body->party);
    body->party.has_bag = true; /* a party has only what its backend gave it */
    body->turn_seconds =
        (int32_t)body_int(&whole, "turnseconds", 0, MAX_TURN_SECONDS, DEFAULT_TURN_SECONDS);
    body->join_seconds = (int32_t)body_int(&whole, "joinseconds", 0, MATCH_MAX_JOIN_SECONDS,
                                           MATCH_DEFAULT_JOIN_SECONDS);
    read_presentation(&whole, body);
    read_test_fields(&whole, body);
    return !*problem;
}

bool match_read_party(const cJSON *json, const pack *pack, match_party *given,
                      char problem[MATCH_PROBLEM_SIZE])
{
    *given = (match_party){0};
    body_object whole = body_open(json, NULL, problem);
    read_seats(&whole, pack, false, given);
    read_bag(&whole, pack, given);
    return !*problem;
}

void match_fill_party(const match_party *given, party *party, const int *seats)
{
    for (int i = 0; i < given->seat_count; i++)
        party->heroes[seats ? seats[i] : i] = given->seats[i].hero;
    if (given->has_bag) {
        party->bag = given->bag;
        party->stocked_seats = PARTY_ALL_SEATS;
    }
}
