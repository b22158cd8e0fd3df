#include "protocol/request.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "common/text/utf8.h"
#include "protocol/limits.h"
#include "protocol/words.h"

typedef enum need { OPTIONAL, REQUIRED } need;

/* Only the first problem is kept, so the readers below need not check after each field. */
static void reject(request *request, const char *key, const char *expected)
{
    if (request->error)
        return;
    request->error = ERROR_BAD_REQUEST;
    snprintf(request->problem, sizeof request->problem, "\"%s\" must be %s.", key, expected);
}

static const cJSON *field(request *request, const char *key, need need)
{
    const cJSON *value = json_get(request->document, key);
    if (value && !cJSON_IsNull(value))
        return value;
    if (need == REQUIRED)
        reject(request, key, "given");
    return NULL;
}

static const char *read_text(request *request, const char *key, need need)
{
    const cJSON *value = field(request, key, need);
    if (value && !cJSON_IsString(value))
        reject(request, key, "a string");
    return cJSON_GetStringValue(value);
}

/* For a field where "" is the protocol's way to say "none". */
static const char *read_choice(request *request, const char *key)
{
    const char *text = read_text(request, key, OPTIONAL);
    return text && *text ? text : NULL;
}

/* Text that other players will be shown. */
static const char *read_shown_text(request *request, const char *key, size_t max_characters)
{
    const char *text = read_text(request, key, REQUIRED);
    if (text && (!*text || utf8_count(text) > max_characters)) {
        char expected[48];
        snprintf(expected, sizeof expected, "1 to %zu characters long", max_characters);
        reject(request, key, expected);
    } else if (text && !utf8_is_printable(text, strlen(text))) {
        reject(request, key, "free of control characters");
    }
    return text;
}

static bool read_flag(request *request, const char *key, need need)
{
    const cJSON *value = field(request, key, need);
    if (value && !cJSON_IsBool(value))
        reject(request, key, "true or false");
    return cJSON_IsTrue(value);
}

static int64_t read_whole(request *request, const char *key, need need, int64_t fallback)
{
    const cJSON *value = field(request, key, need);
    int64_t number = fallback;
    if (value && !json_as_int(value, &number))
        reject(request, key, "a whole number");
    return number;
}

static int64_t read_ranged(request *request, const char *key, need need, int64_t min, int64_t max)
{
    int64_t number = read_whole(request, key, need, min);
    if (number >= min && number <= max)
        return number;
    char expected[64];
    snprintf(expected, sizeof expected, "from %" PRId64 " to %" PRId64, min, max);
    reject(request, key, expected);
    return min;
}

/* Whether an index exists is for the battle to say, so one far out of range stays out of range. */
static int32_t read_index(request *request, const char *key)
{
    int64_t number = read_whole(request, key, OPTIONAL, -1);
    return number < -1 || number > INT32_MAX ? INT32_MAX : (int32_t)number;
}

static void read_target(request *request)
{
    const cJSON *value = field(request, "targetindex", OPTIONAL);
    request->target_index = NOBODY;
    if (cJSON_IsString(value))
        request->target_name = read_choice(request, "targetindex");
    else
        request->target_index = read_index(request, "targetindex");
}

static void read_player(request *request)
{
    request->name = read_shown_text(request, "name", PLAYER_NAME_MAX_CHARACTERS);
    if (request->name && !request->name[strspn(request->name, " ")])
        reject(request, "name", "more than spaces");
    request->hero = read_choice(request, "hero");
}

static void read_quickjoin(request *request)
{
    read_player(request);
    request->password = read_text(request, "password", OPTIONAL);
    request->is_public = true;
    request->turn_seconds = DEFAULT_TURN_SECONDS;
}

static void read_create(request *request)
{
    read_quickjoin(request);
    request->is_public = read_flag(request, "public", OPTIONAL);
    if (field(request, "turnseconds", OPTIONAL))
        request->turn_seconds =
            (int32_t)read_ranged(request, "turnseconds", REQUIRED, 0, MAX_TURN_SECONDS);
    request->seed = read_text(request, "seed", OPTIONAL);
    const char *clock = read_choice(request, "clock");
    request->manual_clock = clock != NULL;
    if (clock && !name_equals(clock, "manual"))
        reject(request, "clock", "\"manual\" or left out");
}

static void read_join(request *request)
{
    request->room = read_text(request, "room", REQUIRED);
    read_player(request);
    request->spectate = read_flag(request, "spectate", OPTIONAL);
}

static void read_resume(request *request)
{
    request->room = read_text(request, "room", REQUIRED);
    request->token = read_text(request, "token", REQUIRED);
}

static void read_list(request *request)
{
    request->page = (int32_t)read_ranged(request, "page", OPTIONAL, 0, 1000000);
}

static void read_chat(request *request)
{
    request->text = read_shown_text(request, "text", CHAT_MAX_CHARACTERS);
}

static void read_addbot(request *request)
{
    request->hero = read_choice(request, "hero");
}

static void read_kick(request *request)
{
    request->seat = (int32_t)read_ranged(request, "seat", REQUIRED, 0, PARTY_SEATS - 1);
}

static void read_switch(request *request)
{
    request->on = read_flag(request, "on", REQUIRED);
}

static void read_pick(request *request)
{
    request->hero = read_text(request, "hero", REQUIRED);
}

static void read_item(request *request)
{
    request->item = read_text(request, "item", REQUIRED);
}

static void read_unequip(request *request)
{
    const char *slot = read_text(request, "slot", REQUIRED);
    request->slot = slot ? slot_of_word(slot) : SLOT_NONE;
    if (request->slot == SLOT_NONE)
        reject(request, "slot", "helmet, armor, legwear, weapon or offhand");
}

static void read_start(request *request)
{
    const cJSON *enemies = field(request, "enemies", OPTIONAL);
    request->powerlevel = read_index(request, "powerlevel");
    bool has_powerlevel = field(request, "powerlevel", OPTIONAL) != NULL;
    if (!enemies || (has_powerlevel && cJSON_IsArray(enemies) && !enemies->child)) {
        if (!has_powerlevel)
            reject(request, "powerlevel", "given, or else \"enemies\"");
        return;
    }
    const cJSON *enemy = cJSON_IsArray(enemies) ? enemies->child : NULL;
    for (; enemy && cJSON_IsString(enemy) && request->enemy_count < PACK_MAX_ENEMIES;
         enemy = enemy->next)
        request->enemies[request->enemy_count++] = enemy->valuestring;
    if (enemy || !request->enemy_count)
        reject(request, "enemies", "a list of 1 to 8 creature names");
}

static void read_act(request *request)
{
    const char *action = read_choice(request, "action");
    int kind = action ? word_index(input_words, INPUT_PASS + 1, action) : INPUT_SPELL;
    if (kind < 0) {
        reject(request, "action", "spell, attack, item or pass");
        return;
    }
    request->action = (input_kind)kind;
    if (kind == INPUT_ITEM)
        read_item(request);
    if (kind == INPUT_SPELL) {
        request->spell_name = read_choice(request, "spellname");
        request->spell_index = read_index(request, "spellindex");
        if (!request->spell_name && !field(request, "spellindex", OPTIONAL))
            reject(request, "spellindex", "given, or else \"spellname\"");
    }
    read_target(request);
    request->has_turn = field(request, "turn", OPTIONAL) != NULL;
    request->turn = read_whole(request, "turn", OPTIONAL, 0);
}

static void read_share(request *request)
{
    read_target(request);
    request->stacks = (int32_t)read_ranged(request, "stacks", REQUIRED, 1, MAX_SHARED_STACKS);
}

static void read_advance(request *request)
{
    request->ms = read_ranged(request, "ms", REQUIRED, 0, INT64_C(1000000000000));
}

static const struct {
    const char *name;
    void (*read_fields)(request *request);
} types[REQUEST_TYPE_COUNT] = {
    [REQUEST_BATTLE_ACT] = {"battle.act", read_act},
    [REQUEST_DICE_ROLL] = {"dice.roll", NULL},
    [REQUEST_PING] = {"ping", NULL},
    [REQUEST_HELLO] = {"hello", NULL},
    [REQUEST_STATE_GET] = {"state.get", NULL},
    [REQUEST_ROOM_CREATE] = {"room.create", read_create},
    [REQUEST_ROOM_JOIN] = {"room.join", read_join},
    [REQUEST_ROOM_QUICKJOIN] = {"room.quickjoin", read_quickjoin},
    [REQUEST_ROOM_RESUME] = {"room.resume", read_resume},
    [REQUEST_ROOM_LIST] = {"room.list", read_list},
    [REQUEST_ROOM_LEAVE] = {"room.leave", NULL},
    [REQUEST_ROOM_CHAT] = {"room.chat", read_chat},
    [REQUEST_ROOM_ADDBOT] = {"room.addbot", read_addbot},
    [REQUEST_ROOM_KICK] = {"room.kick", read_kick},
    [REQUEST_ROOM_LOCK] = {"room.lock", read_switch},
    [REQUEST_ROOM_PAUSE] = {"room.pause", read_switch},
    [REQUEST_HERO_PICK] = {"hero.pick", read_pick},
    [REQUEST_HERO_EQUIP] = {"hero.equip", read_item},
    [REQUEST_HERO_UNEQUIP] = {"hero.unequip", read_unequip},
    [REQUEST_HERO_AUTO] = {"hero.auto", read_switch},
    [REQUEST_BATTLE_START] = {"battle.start", read_start},
    [REQUEST_DICE_SHARE] = {"dice.share", read_share},
    [REQUEST_TEST_ADVANCE] = {"test.advance", read_advance},
};

/* The id is sent back, so it has to obey the rules for all that the server sends. */
static void read_id(request *request)
{
    const cJSON *id = field(request, "id", OPTIONAL);
    if (!id)
        return;
    size_t length = cJSON_IsString(id) ? strlen(id->valuestring) : 0;
    if (cJSON_IsString(id)
            ? length <= REQUEST_ID_MAX_BYTES && utf8_is_printable(id->valuestring, length)
            : cJSON_IsNumber(id) && isfinite(id->valuedouble))
        request->id = id;
    else
        reject(request, "id", "a number, or up to 16,384 bytes of text without control characters");
}

error_code request_parse(span text, int max_depth, request *request)
{
    json_problem problem;
    *request = (struct request){.document = json_parse(text, max_depth, &problem)};
    if (!request->document) {
        snprintf(request->problem, sizeof request->problem,
                 "The request is not JSON: %s at byte %zu.", problem.what, problem.offset);
        return request->error = ERROR_BAD_JSON;
    }
    if (!cJSON_IsObject(request->document))
        reject(request, "type", "given, in a JSON object");
    read_id(request);
    const char *type = read_text(request, "type", REQUIRED);
    if (request->error || !type)
        return request->error;
    for (; request->type < REQUEST_TYPE_COUNT; request->type++) {
        if (strcmp(types[request->type].name, type) != 0)
            continue;
        if (types[request->type].read_fields)
            types[request->type].read_fields(request);
        return request->error;
    }
    return request->error = ERROR_UNKNOWN_TYPE;
}

void request_free_text(request *request)
{
    cJSON *whole = request->document;
    if (whole == request->id)
        return;
    request->document = request->id ? cJSON_DetachItemFromObjectCaseSensitive(whole, "id") : NULL;
    cJSON_Delete(whole);
}

void request_free(request *request)
{
    cJSON_Delete(request->document);
    request->document = NULL;
    request->id = NULL;
}
