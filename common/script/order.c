/* `next`, `pairs` and `table.sort`, in an order that depends on the values alone. */
#include <lauxlib.h>
#include <stdlib.h>

#include "common/script/length.h"
#include "common/script/library.h"
#include "common/script/sandbox.h"

/* Keys go: numbers, rising; strings, by their bytes; false and true; participants, in turn order;
 * and other objects, as they were made, which is the order of their addresses in the heap. */
typedef enum key_rank { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OBJECT } key_rank;

typedef struct table_key {
    key_rank rank;
    int place;
    lua_Number number;
    lua_Integer whole; /* tells apart integers that round to one float */
    span bytes;
} table_key;

static table_key read_key(lua_State *lua, int index)
{
    table_key key = {0};
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        key.number = lua_tonumber(lua, index);
        key.whole = lua_tointeger(lua, index);
        break;
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.bytes.data = lua_tolstring(lua, index, &key.bytes.length);
        break;
    case LUA_TBOOLEAN:
        key.rank = RANK_BOOLEAN;
        key.whole = lua_toboolean(lua, index);
        break;
    default:
        key.rank = RANK_OBJECT;
        key.whole = sandbox_age_of(lua, index);
    }
    sandbox_charge(lua, 1 + key.bytes.length / BYTES_AN_INSTRUCTION);
    return key;
}

#define COMPARED(left, right) (((left) > (right)) - ((left) < (right)))

static int compare_keys(const void *left_key, const void *right_key)
{
    const table_key *left = left_key, *right = right_key;
    if (left->rank != right->rank)
        return COMPARED(left->rank, right->rank);
    if (left->rank != RANK_STRING)
        return left->number != right->number ? COMPARED(left->number, right->number)
                                             : COMPARED(left->whole, right->whole);
    size_t shorter =
        left->bytes.length < right->bytes.length ? left->bytes.length : right->bytes.length;
    int order = memcmp(left->bytes.data, right->bytes.data, shorter);
    return order ? order : COMPARED(left->bytes.length, right->bytes.length);
}

int ordered_next(lua_State *lua)
{
    enum { TABLE = 1, AFTER, BEST };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, AFTER);
    bool is_first = lua_isnil(lua, AFTER);
    table_key after = is_first ? (table_key){0} : read_key(lua, AFTER), best = {0};
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, TABLE); lua_pop(lua, 1)) {
        table_key key = read_key(lua, -2);
        if ((is_first || compare_keys(&key, &after) > 0) &&
            (lua_isnil(lua, BEST) || compare_keys(&key, &best) < 0)) {
            best = key;
            lua_copy(lua, -2, BEST);
        }
    }
    if (lua_isnil(lua, BEST))
        return 1;
    lua_pushvalue(lua, BEST);
    lua_rawget(lua, TABLE);
    return 2;
}

/* The upvalues: the table, its keys in order, and how many of them were visited. */
static int visit_next_key(lua_State *lua)
{
    lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3));
    while (lua_rawgeti(lua, lua_upvalueindex(2), ++place) != LUA_TNIL) {
        sandbox_charge_comparison(lua);
        lua_pushinteger(lua, place);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    return 1;
}

int ordered_pairs(lua_State *lua)
{
    enum { TABLE = 1, FOUND };
    luaL_checkany(lua, TABLE);
    if (luaL_callmeta(lua, TABLE, "contents"))
        lua_replace(lua, TABLE);
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, TABLE);
    lua_newtable(lua);
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, TABLE); lua_rawseti(lua, FOUND, ++count))
        lua_copy(lua, -2, -1);

    table_key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (int at = 0; at < count; at++) {
        lua_rawgeti(lua, FOUND, at + 1);
        keys[at] = read_key(lua, -1);
        keys[at].place = at + 1;
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);

    lua_pushvalue(lua, TABLE);
    lua_createtable(lua, count, 0);
    for (int at = 0; at < count; at++) {
        lua_rawgeti(lua, FOUND, keys[at].place);
        lua_rawseti(lua, -2, at + 1);
    }
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, visit_next_key, 3);
    return 1;
}

enum { SORTED = 1, COMPARISON, SPARE };

/* Of the two values on top of the stack. */
static bool top_goes_first(lua_State *lua)
{
    sandbox_charge_comparison(lua);
    if (lua_isnil(lua, COMPARISON))
        return lua_compare(lua, -1, -2, LUA_OPLT);
    lua_pushvalue(lua, COMPARISON);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    bool first = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return first;
}

static void merge_sort(lua_State *lua, lua_Integer first, lua_Integer end)
{
    if (end - first < 2)
        return;
    lua_Integer middle = first + (end - first) / 2;
    merge_sort(lua, first, middle);
    merge_sort(lua, middle, end);
    for (lua_Integer at = first; at < middle; at++) {
        lua_rawgeti(lua, SORTED, at);
        lua_rawseti(lua, SPARE, at);
    }
    for (lua_Integer left = first, right = middle, to = first; left < middle; to++) {
        lua_rawgeti(lua, SPARE, left);
        lua_rawgeti(lua, SORTED, right);
        bool takes_right = right < end && top_goes_first(lua);
        lua_remove(lua, takes_right ? -2 : -1);
        lua_rawseti(lua, SORTED, to);
        right += takes_right;
        left += !takes_right;
    }
}

/* Stable, where Lua's own picks its pivots by the clock. */
int ordered_sort(lua_State *lua)
{
    luaL_checktype(lua, SORTED, LUA_TTABLE);
    if (!lua_isnoneornil(lua, COMPARISON))
        luaL_checktype(lua, COMPARISON, LUA_TFUNCTION);
    lua_settop(lua, COMPARISON);
    lua_Unsigned length = (lua_Unsigned)length_of_table(lua, SORTED);
    sandbox_charge(lua, length);
    lua_createtable(lua, (int)length, 0);
    merge_sort(lua, 1, (lua_Integer)length + 1);
    return 0;
}
