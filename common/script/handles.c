/* `battle`, a participant, its `memory` and its `stats` are light userdata, which cost nothing to
 * make and are equal when they mean the same. They share one metatable. */
#include <assert.h>
#include <lauxlib.h>

#include "common/combat/script/verbs.h"
#include "common/script/bridge.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

enum { MAX_NAME_BYTES = 2 * PACK_MAX_NAME_BYTES };

static_assert(HANDLE_KIND_COUNT * BATTLE_MAX_PARTICIPANTS <= HEAP_RESERVED_BYTES, "one byte each");

void push_handle(lua_State *lua, handle_kind kind, int index)
{
    if (index == NOBODY)
        lua_pushnil(lua);
    else
        lua_pushlightuserdata(lua,
                              sandbox_of(lua)->heap.start + kind * BATTLE_MAX_PARTICIPANTS + index);
}

static int number_of_handle(lua_State *lua, int at)
{
    return (int)((char *)lua_touserdata(lua, at) - sandbox_of(lua)->heap.start);
}

int to_handle(lua_State *lua, int at, handle_kind kind)
{
    if (!lua_islightuserdata(lua, at))
        return NOBODY;
    int index = number_of_handle(lua, at) - (int)kind * BATTLE_MAX_PARTICIPANTS;
    return index >= 0 && index < interpreter_of(lua)->play->battle->participant_count ? index
                                                                                      : NOBODY;
}

int check_participant(lua_State *lua, int at)
{
    int index = to_handle(lua, at, HANDLE_PARTICIPANT);
    luaL_argexpected(lua, index != NOBODY, at, "participant");
    return index;
}

void push_participants(lua_State *lua, participant_set set)
{
    int count = 0;
    lua_createtable(lua, __builtin_popcount(set), 0);
    FOR_EACH_IN (index, set) {
        push_handle(lua, HANDLE_PARTICIPANT, index);
        lua_rawseti(lua, -2, ++count);
    }
}

const char *to_name(lua_State *lua, int at)
{
    if (lua_type(lua, at) != LUA_TSTRING)
        return NULL;
    size_t length;
    const char *text = lua_tolstring(lua, at, &length);
    if (length > MAX_NAME_BYTES)
        return NULL;
    /* Nearly every name is plain ASCII, which needs no decoding. */
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] <= '~')
        plain++;
    return plain == length || utf8_is_printable(text, length) ? text : NULL;
}

const char *check_name(lua_State *lua, int at)
{
    const char *name = to_name(lua, at);
    luaL_argexpected(lua, name, at, "name");
    return name;
}

void check_may_change(lua_State *lua)
{
    hook_kind kind = interpreter_of(lua)->call->kind;
    if (kind == HOOK_USABLE || kind == HOOK_RETARGET)
        luaL_error(lua, "a hook that is asked may only read");
    hook_before_change(interpreter_of(lua)->play, interpreter_of(lua)->call);
}

static participant *participant_of(lua_State *lua, int index)
{
    return participant_at(interpreter_of(lua)->play, index);
}

static int has(lua_State *lua)
{
    const participant *who = participant_of(lua, check_participant(lua, 1));
    const char *name = check_name(lua, 2);
    sandbox_charge(lua, (uint64_t)who->status_count + who->property_count);
    lua_pushboolean(lua, participant_has(interpreter_of(lua)->play->pack, who, name));
    return 1;
}

static void push_name(lua_State *lua, int index)
{
    const battle *battle = interpreter_of(lua)->play->battle;
    const participant *who = &battle->participants[index];
    const char *player = who->seat == NOBODY ? NULL : battle->names[who->seat];
    const char *creature = battle->pack->creatures[who->creature].name;
    if (player && *player)
        lua_pushfstring(lua, "%s", player);
    else
        lua_pushfstring(lua, who->letter ? "%s %c" : "%s", creature, who->letter);
}

/* A row for each field of a participant: its name, and how `who`, at `index`, gives it. */
#define FIELDS(ROW)                                                                                \
    ROW(name, push_name(lua, index))                                                               \
    ROW(creature, lua_pushfstring(lua, "%s", pack->creatures[who->creature].name))                 \
    ROW(level, lua_pushinteger(lua, who->level))                                                   \
    ROW(hp, lua_pushinteger(lua, who->hp))                                                         \
    ROW(maxhp, lua_pushinteger(lua, who->values.max_hp))                                           \
    ROW(sp, lua_pushinteger(lua, who->sp))                                                         \
    ROW(maxsp, lua_pushinteger(lua, who->values.max_sp))                                           \
    ROW(stamina, lua_pushinteger(lua, who->stamina))                                               \
    ROW(maxstamina, lua_pushinteger(lua, who->values.max_stamina))                                 \
    ROW(status,                                                                                    \
        lua_pushfstring(lua, "%s",                                                                 \
                        who->ailment == PACK_NONE ? "" : pack->ailments[who->ailment].name))       \
    ROW(down, lua_pushboolean(lua, who->down))                                                     \
    ROW(out, lua_pushstring(lua, outs[who->out]))                                                  \
    ROW(stats, push_handle(lua, HANDLE_STATS, index))                                              \
    ROW(memory, push_handle(lua, HANDLE_MEMORY, index))

#define FIELD_CONSTANT(name, push) FIELD_##name,
#define FIELD_NAME(name, push) #name,
#define FIELD_CASE(name, push)                                                                     \
    case FIELD_##name:                                                                             \
        (push);                                                                                    \
        break;

enum { FIELDS(FIELD_CONSTANT) };

static void push_field(lua_State *lua, int index, lua_Integer field)
{
    static const char *const outs[] = {
        [OUT_NOT] = "", [OUT_ELIMINATED] = "eliminated", [OUT_FLED] = "fled"};
    const pack *pack = interpreter_of(lua)->play->pack;
    const participant *who = participant_of(lua, index);
    switch (field) {
        FIELDS(FIELD_CASE)
    }
}

static span check_memory_name(lua_State *lua)
{
    const char *name = to_name(lua, 2);
    if (!name)
        luaL_error(lua, "memory goes by names, as in self.memory.turns");
    return (span){name, lua_rawlen(lua, 2)};
}

/* A whole one is an integer, as scripts may print it or use it as a key. */
static void push_stat(lua_State *lua, milli value)
{
    if (value % MILLI)
        lua_pushnumber(lua, value / 1e3);
    else
        lua_pushinteger(lua, value / MILLI);
}

static int read_stat(lua_State *lua, int index)
{
    const pack *pack = interpreter_of(lua)->play->pack;
    const char *name = to_name(lua, 2);
    for (creature_stat stat = 0; name && stat < pack->rules.stat_count; stat++) {
        if (strcmp(name, stat_name(pack, stat)) == 0) {
            push_stat(lua, participant_of(lua, index)->values.stats[stat]);
            return 1;
        }
    }
    return 0;
}

/* The upvalues hold the members of a participant and of the battle: functions, or numbers that
 * stand for fields. */
static int read_member(lua_State *lua)
{
    int kind = number_of_handle(lua, 1) / BATTLE_MAX_PARTICIPANTS;
    int index = number_of_handle(lua, 1) % BATTLE_MAX_PARTICIPANTS;
    if (kind == HANDLE_MEMORY) {
        lua_pushinteger(lua, memory_get(participant_of(lua, index), check_memory_name(lua)));
        return 1;
    }
    if (kind == HANDLE_STATS)
        return read_stat(lua, index);
    if (lua_rawget(lua, lua_upvalueindex(kind == HANDLE_PARTICIPANT ? 1 : 2)) != LUA_TNUMBER)
        return 1;
    lua_Integer field = lua_tointeger(lua, -1);
    if (kind == HANDLE_PARTICIPANT)
        push_field(lua, index, field);

    else
        lua_pushinteger(lua, interpreter_of(lua)->play->battle->round);
    return 1;
}

static int write_member(lua_State *lua)
{
    int index = to_handle(lua, 1, HANDLE_MEMORY), is_whole = lua_isnil(lua, 3);
    if (index == NOBODY)
        return luaL_error(lua, "this is read-only: change it through `battle`, or use `memory`");
    check_may_change(lua);
    span name = check_memory_name(lua);
    lua_Integer value = lua_type(lua, 3) == LUA_TNUMBER ? lua_tointegerx(lua, 3, &is_whole) : 0;
    if (!is_whole || value < INT32_MIN || value > INT32_MAX)
        return luaL_error(lua, "memory.%s must be a whole number of 32 bits", name.data);
    if (!memory_set(participant_of(lua, index), name, (int32_t)value))
        return luaL_error(lua, "memory holds at most %d names", PARTICIPANT_MAX_MEMORIES);
    return 0;
}

static int describe(lua_State *lua)
{
    int index = to_handle(lua, 1, HANDLE_PARTICIPANT);
    if (index == NOBODY)
        lua_pushliteral(lua, "userdata");
    else
        push_name(lua, index);
    return 1;
}

/* For `pairs`, which of all handles goes through `stats` alone. */
static int list_contents(lua_State *lua)
{
    int index = to_handle(lua, 1, HANDLE_STATS);
    if (index == NOBODY)
        return 1;
    const pack *pack = interpreter_of(lua)->play->pack;
    lua_createtable(lua, 0, pack->rules.stat_count);
    for (creature_stat stat = 0; stat < pack->rules.stat_count; stat++) {
        push_stat(lua, participant_of(lua, index)->values.stats[stat]);
        lua_setfield(lua, -2, stat_name(pack, stat));
    }
    return 1;
}

static void push_participant_members(lua_State *lua)
{
    static const char *const names[] = {FIELDS(FIELD_NAME)};
    lua_createtable(lua, 0, COUNT_OF(names) + 1);
    for (size_t field = 0; field < COUNT_OF(names); field++) {
        lua_pushinteger(lua, (lua_Integer)field);
        lua_setfield(lua, -2, names[field]);
    }
    lua_pushcfunction(lua, has);
    lua_setfield(lua, -2, "has");
}

void bridge_open(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"__newindex", write_member},
                                       {"__tostring", describe},
                                       {"contents", list_contents},
                                       {NULL, NULL}};
    push_handle(lua, HANDLE_BATTLE, 0);
    luaL_newlibtable(lua, methods);
    luaL_setfuncs(lua, methods, 0);
    push_participant_members(lua);

    push_battle_members(lua);
    lua_pushcclosure(lua, read_member, 2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}
