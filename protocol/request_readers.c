#include "protocol/request_readers.h"

#include "common/journey/journey.h"
#include "common/text/utf8.h"
#include "protocol/player_name.h"
#include "protocol/request_fields.h"
#include "protocol/words.h"

static void read_target(request *request)
{
    const cJSON *value = old_find(request, "targetindex", OPTIONAL);
    request->target_index = NOBODY;
    if (cJSON_IsString(value))
        request->target_name = old_choice(request, "targetindex");
    else
        request->target_index = old_index(request, "targetindex");
}

void read_hello(request *request)
{
    request->sets_patches = old_find(request, "patches", OPTIONAL) != NULL;
    request->patches = old_flag(request, "patches", OPTIONAL);
    request->sets_news = old_find(request, "news", OPTIONAL) != NULL;
    request->news = old_flag(request, "news", OPTIONAL);
    request->instance = old_choice(request, "instance");
    if (request->instance && strlen(request->instance) > INSTANCE_MAX_BYTES)
        old_reject(request, "instance", "at most 64 bytes long");
}

void read_hero(request *request)
{
    request->hero = old_choice(request, "hero");
}

static void read_player(request *request)
{
    request->name = old_shown_text(request, "name", PLAYER_NAME_MAX_CHARACTERS);
    if (!request->error && !player_name_is_visible(request->name))
        old_reject(request, "name", "more than spaces and invisible characters");
    read_hero(request);
    request->key = old_choice(request, "key");
    size_t characters = request->key ? utf8_count(request->key) : KEY_MIN_CHARACTERS;
    if (characters < KEY_MIN_CHARACTERS || characters > KEY_MAX_CHARACTERS)
        old_reject(request, "key", "16 to 64 characters long");
}

void read_quickjoin(request *request)
{
    read_player(request);
    request->password = old_text(request, "password", OPTIONAL);
    request->is_public = true;
    request->turn_seconds = DEFAULT_TURN_SECONDS;
}

void read_create(request *request)
{
    read_quickjoin(request);
    request->is_public = old_flag(request, "public", OPTIONAL);
    if (old_find(request, "turnseconds", OPTIONAL))
        request->turn_seconds =
            (int32_t)old_ranged(request, "turnseconds", REQUIRED, 0, MAX_TURN_SECONDS);
    request->seed = old_text(request, "seed", OPTIONAL);
    const char *clock = old_choice(request, "clock");
    request->manual_clock = clock != NULL;
    if (clock && !name_equals(clock, "manual"))
        old_reject(request, "clock", "\"manual\" or left out");
}

void read_room(request *request)
{
    request->room = old_text(request, "room", REQUIRED);
}

void read_join(request *request)
{
    read_room(request);
    read_player(request);
    request->spectate = old_flag(request, "spectate", OPTIONAL);
    request->yields = old_flag(request, "yield", OPTIONAL);
}

void read_resume(request *request)
{
    read_room(request);
    request->token = old_text(request, "token", REQUIRED);
    request->yields = old_flag(request, "yield", OPTIONAL);
}

void read_list(request *request)
{
    request->page = (int32_t)old_ranged(request, "page", OPTIONAL, 0, 1000000);
}

void read_chat(request *request)
{
    request->text = old_shown_text(request, "text", CHAT_MAX_CHARACTERS);
}

void read_seat(request *request)
{
    request->seat = (int32_t)old_ranged(request, "seat", REQUIRED, 0, PARTY_SEATS - 1);
}

void read_optional_seat(request *request)
{
    request->seat = (int32_t)old_ranged(request, "seat", OPTIONAL, NOBODY, PARTY_SEATS - 1);
}

void read_kick(request *request)
{
    request->ban = old_flag(request, "ban", OPTIONAL);
    request->spectator = old_whole(request, "spectator", OPTIONAL, NOBODY);
    if (request->spectator == NOBODY) {
        read_seat(request);
        return;
    }
    read_optional_seat(request);
    if (request->seat != NOBODY)
        old_reject(request, "seat", "left out beside \"spectator\"");
}

void read_plan(request *request)
{
    old_find(request, "powerlevel", REQUIRED);
    request->powerlevel = old_index(request, "powerlevel");
}

void read_switch(request *request)
{
    request->on = old_flag(request, "on", REQUIRED);
}

void read_pick(request *request)
{
    request->hero = old_text(request, "hero", REQUIRED);
    read_optional_seat(request);
}

void read_equip(request *request)
{
    request->item = old_text(request, "item", REQUIRED);
    read_optional_seat(request);
}

void read_sheet(request *request)
{
    request->item = old_choice(request, "item");
    read_optional_seat(request);
}

void read_unequip(request *request)
{
    read_optional_seat(request);
    const char *slot = old_text(request, "slot", REQUIRED);
    request->slot = slot ? slot_of_word(slot) : SLOT_NONE;
    if (request->slot == SLOT_NONE)
        old_reject(request, "slot", "helmet, armor, legwear, weapon or offhand");
}

void read_start(request *request)
{
    const cJSON *enemies = old_find(request, "enemies", OPTIONAL);
    request->powerlevel = old_index(request, "powerlevel");
    bool has_powerlevel = old_find(request, "powerlevel", OPTIONAL) != NULL;
    if (!enemies || (has_powerlevel && cJSON_IsArray(enemies) && !enemies->child)) {
        if (!has_powerlevel)
            old_reject(request, "powerlevel", "given, or else \"enemies\"");
        return;
    }
    const cJSON *enemy = cJSON_IsArray(enemies) ? enemies->child : NULL;
    for (; enemy && cJSON_IsString(enemy) && request->enemy_count < PACK_MAX_ENEMIES;
         enemy = enemy->next)
        request->enemies[request->enemy_count++] = enemy->valuestring;
    if (enemy || !request->enemy_count)
        old_reject(request, "enemies", "a list of 1 to 8 creature names");
}

void read_act(request *request)
{
    const char *action = old_choice(request, "action");
    int kind = action ? word_index(input_words, INPUT_KIND_COUNT, action) : INPUT_SPELL;
    if (action && name_equals(action, "auto")) {
        kind = INPUT_AI;
    } else if (kind < 0 || !input_is_choice((input_kind)kind)) {
        old_reject(request, "action", "spell, attack, item, pass, guard, baton, allout or auto");
        return;
    }
    request->action = (input_kind)kind;
    if (kind == INPUT_ITEM)
        request->item = old_text(request, "item", REQUIRED);
    if (kind == INPUT_SPELL) {
        request->spell_name = old_choice(request, "spellname");
        request->spell_index = old_index(request, "spellindex");
        if (!request->spell_name && !old_find(request, "spellindex", OPTIONAL))
            old_reject(request, "spellindex", "given, or else \"spellname\"");
    }
    read_target(request);
    request->has_turn = old_find(request, "turn", OPTIONAL) != NULL;
    request->turn = old_whole(request, "turn", OPTIONAL, 0);
}

void read_share(request *request)
{
    read_target(request);
    request->stacks = (int32_t)old_ranged(request, "stacks", REQUIRED, 1, MAX_SHARED_STACKS);
}

void read_journey(request *request)
{
    request->journey = old_text(request, "journey", REQUIRED);
    const char *difficulty = old_choice(request, "difficulty");
    if (!journey_difficulty_find(difficulty ? difficulty : "normal", &request->difficulty))
        old_reject(request, "difficulty", "story, normal or hard");
}

void read_vote(request *request)
{
    old_find(request, "choice", REQUIRED);
    request->choice = old_index(request, "choice");
    request->stop = (int32_t)old_ranged(request, "stop", OPTIONAL, 0, INT32_MAX);
}

void read_advance(request *request)
{
    request->ms = old_ranged(request, "ms", REQUIRED, 0, INT64_C(1000000000000));
}
