/* The methods of `battle`. Argument 1 is the battle itself. */
#include <lauxlib.h>
#include <math.h>

#include "common/combat/script/verbs.h"
#include "common/combat/turn/sides.h"
#include "common/content/load.h"
#include "common/content/numbers.h"
#include "common/script/bridge.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

typedef struct method {
    const char *name;
    int (*run)(lua_State *lua, play *play, const char *name);
    enum { READS, DRAWS, ACTS } does;
    const char *trace;
} method;

static pack_index check_entry(lua_State *lua, const play *play, int at, pack_kind kind)
{
    const char *name = check_name(lua, at);
    pack_index index = pack_find(play->pack, kind, name);
    if (index == PACK_NONE)
        luaL_error(lua, "\"%s\" is not among the pack's %s", name, pack_kind_name(kind));
    return index;
}

static int optional_participant(lua_State *lua, int at)
{
    return lua_isnoneornil(lua, at) ? NOBODY : check_participant(lua, at);
}

static int give_boolean(lua_State *lua, bool value)
{
    lua_pushboolean(lua, value);
    return 1;
}

static int list_side(lua_State *lua, play *play, const char *name)
{
    bool is_party = participant_at(play, check_participant(lua, 2))->in_party;
    participant_set side = is_party == (strcmp(name, "allies") == 0) ? play->battle->party_set
                                                                     : play->battle->enemy_set;
    /* Whom this call has brought to 0 HP is eliminated only when it ends. */
    FOR_EACH_IN (index, side)
        if (!participant_at(play, index)->hp)
            side ^= only(index);
    push_participants(lua, side);
    return 1;
}

static int list_fallen(lua_State *lua, play *play, const char *name)
{
    (void)name;
    bool is_party = participant_at(play, check_participant(lua, 2))->in_party;
    participant_set fallen = 0;
    for (int index = 0; index < play->battle->participant_count; index++)
        if (participant_at(play, index)->in_party == is_party && !participant_at(play, index)->hp)
            fallen |= only(index);
    push_participants(lua, fallen);
    return 1;
}

static int roll(lua_State *lua, play *play, const char *name)
{
    (void)name;
    dice_expression dice;
    luaL_checkstring(lua, 2);
    luaL_argcheck(lua, dice_expression_parse(check_name(lua, 2), &dice) == DICE_VALID, 2,
                  "expected dice like \"2d6\" or \"1d8+2\"");
    sandbox_charge(lua, (uint64_t)dice.count);
    lua_pushinteger(lua, verb_roll(play, &dice));
    return 1;
}

static int chance(lua_State *lua, play *play, const char *name)
{
    (void)name;
    lua_Number percent = lua_type(lua, 2) == LUA_TNUMBER ? lua_tonumber(lua, 2) : NAN;
    luaL_argcheck(lua, !isnan(percent), 2, "expected a percentage");
    return give_boolean(lua, verb_chance(play, (milli)lround(fmin(fmax(percent, 0), 100) * MILLI)));
}

static int32_t apply_effect(lua_State *lua, play *play, const char *name)
{
    int target = check_participant(lua, 2);
    effect_def effect = check_effect(lua, 3, name);
    return verb_effect(play, target, &effect);
}

static int effect_of_amount(lua_State *lua, play *play, const char *name)
{
    lua_pushinteger(lua, apply_effect(lua, play, name));
    return 1;
}

static int effect_that_takes(lua_State *lua, play *play, const char *name)
{
    return give_boolean(lua, apply_effect(lua, play, name));
}

static int cast(lua_State *lua, play *play, const char *name)
{
    (void)name;
    pack_index spell = check_entry(lua, play, 2, PACK_SPELLS);
    return give_boolean(lua, verb_cast(play, spell, optional_participant(lua, 3)));
}

static int attack(lua_State *lua, play *play, const char *name)
{
    (void)name;
    return give_boolean(lua, verb_attack(play, optional_participant(lua, 2)));
}

static int summon(lua_State *lua, play *play, const char *name)
{
    (void)name;
    int index = verb_summon(play, check_entry(lua, play, 2, PACK_CREATURES));
    push_handle(lua, HANDLE_PARTICIPANT, index);
    return 1;
}

static int transform(lua_State *lua, play *play, const char *name)
{
    (void)name;
    int target = check_participant(lua, 2);
    verb_transform(play, target, check_entry(lua, play, 3, PACK_CREATURES));
    return 0;
}

static int loot(lua_State *lua, play *play, const char *name)
{
    (void)name;
    return give_boolean(lua, verb_loot(play, check_entry(lua, play, 2, PACK_ITEMS)));
}

static int flee(lua_State *lua, play *play, const char *name)
{
    (void)name;
    verb_flee(play, check_participant(lua, 2));
    return 0;
}

static int say(lua_State *lua, play *play, const char *name)
{
    (void)name;
    size_t length;
    const char *text = luaL_checklstring(lua, 2, &length);
    char line[2 * COMBAT_SAY_SIZE];
    length = length < sizeof line ? length : sizeof line;
    for (size_t at = 0; at < length; at++)
        line[at] = (char)(text[at] >= '\t' && text[at] <= '\r' ? ' ' : text[at]);
    buffer printable = {0};
    utf8_add_printable(&printable, line, length);
    verb_say(play, buffer_text(&printable), printable.length);
    buffer_free(&printable);
    return 0;
}

/* clang-format off */
#define ACTION(name, run) {#name, run, ACTS, "the script calls " #name}
/* clang-format on */

static const method methods[] = {
    {"allies", list_side, READS, NULL},
    {"enemies", list_side, READS, NULL},
    {"fallen", list_fallen, READS, NULL},
    {"roll", roll, DRAWS, NULL},
    {"chance", chance, DRAWS, NULL},
    ACTION(damage, effect_of_amount),
    ACTION(heal, effect_of_amount),
    ACTION(drain, effect_of_amount),
    ACTION(inflict, effect_that_takes),
    ACTION(cure, effect_that_takes),
    ACTION(revive, effect_that_takes),
    ACTION(dispel, effect_that_takes),
    ACTION(property, effect_that_takes),
    ACTION(cast, cast),
    ACTION(attack, attack),
    ACTION(summon, summon),
    ACTION(transform, transform),
    ACTION(loot, loot),
    ACTION(flee, flee),
    ACTION(say, say),
};

static int call_method(lua_State *lua)
{
    const method *called = &methods[lua_tointeger(lua, lua_upvalueindex(1))];
    script_interpreter *interpreter = interpreter_of(lua);
    script_budget *budget = interpreter->box.budget;
    if (to_handle(lua, 1, HANDLE_BATTLE) == NOBODY)
        return luaL_error(lua, "write battle:%s, with a colon", called->name);
    if (called->does != READS)
        check_may_change(lua);
    if (called->does == ACTS && ++budget->battle_calls > SCRIPT_MAX_BATTLE_CALLS)
        budget->exceeded = "it made too many calls into the battle";
    sandbox_charge(lua, 4);
    if (called->does != ACTS)
        return called->run(lua, interpreter->play, called->name);

    TRACE(interpreter->play, called->trace, 0);
    int results = called->run(lua, interpreter->play, called->name);
    if (interpreter->play->events->count - interpreter->first_event > HOOK_MAX_EVENTS)
        budget->exceeded = "it made too much happen at once";
    sandbox_charge(lua, 0); /* a hook that this caused may have spent the rest */
    return results;
}

void push_battle_members(lua_State *lua)
{
    lua_createtable(lua, 0, COUNT_OF(methods) + 1);
    for (size_t at = 0; at < COUNT_OF(methods); at++) {
        lua_pushinteger(lua, (lua_Integer)at);
        lua_pushcclosure(lua, call_method, 1);
        lua_setfield(lua, -2, methods[at].name);
    }
    lua_pushinteger(lua, 0);
    lua_setfield(lua, -2, "round");
}
