#include "common/script/library.h"

#include <lauxlib.h>
#include <lualib.h>

#include "common/script/length.h"
#include "common/script/sandbox.h"

/* Pays for reading the arguments, and calls Lua's own function, which is the upvalue. */
static int stock(lua_State *lua)
{
    int count = lua_gettop(lua);
    size_t bytes = 0;
    for (int at = 1; at <= count; at++)
        bytes += lua_type(lua, at) == LUA_TSTRING ? lua_rawlen(lua, at) : 0;
    sandbox_charge(lua, (uint64_t)count + bytes / BYTES_AN_INSTRUCTION);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int plain_tostring(lua_State *lua)
{
    luaL_checkany(lua, 1);
    sandbox_push_text(lua, 1);
    return 1;
}

static int pcall_within_budget(lua_State *lua)
{
    luaL_checkany(lua, 1);
    sandbox_charge(lua, 10);
    bool succeeded = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0) == LUA_OK;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    sandbox_charge(lua, (uint64_t)lua_gettop(lua));
    lua_pushboolean(lua, succeeded);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

/* One less than the numbers from `first` to `last`, which could overflow. */
static uint64_t steps_between(lua_Integer first, lua_Integer last)
{
    return last < first ? 0 : (uint64_t)last - (uint64_t)first;
}

static int limit_results(lua_State *lua, uint64_t steps)
{
    if (steps >= SCRIPT_MAX_VALUES)
        return luaL_error(lua, "a function may give at most %d values", SCRIPT_MAX_VALUES);
    sandbox_charge(lua, steps);
    return stock(lua);
}

static int string_byte(lua_State *lua)
{
    size_t length;
    luaL_checklstring(lua, 1, &length);
    lua_Integer first = luaL_optinteger(lua, 2, 1), last = luaL_optinteger(lua, 3, first);
    first += first < 0 ? (lua_Integer)length + 1 : 0;
    last += last < 0 ? (lua_Integer)length + 1 : 0;
    return limit_results(lua,
                         steps_between(first < 1 ? 1 : first,
                                       last > (lua_Integer)length ? (lua_Integer)length : last));
}

static int string_rep(lua_State *lua)
{
    sandbox_charge(lua, steps_between(0, luaL_checkinteger(lua, 2)) / BYTES_AN_INSTRUCTION);
    return stock(lua);
}

/* Neither %p nor %s may show an address. */
static int string_format(lua_State *lua)
{
    size_t length;
    const char *format = luaL_checklstring(lua, 1, &length), *end = format + length;
    while ((format = memchr(format, '%', (size_t)(end - format))) && ++format < end) {
        format += strspn(format, "-+ #.0123456789");
        luaL_argcheck(lua, *format != 'p', 1, "there is no %p");
        format += format < end;
    }
    for (int at = 2; at <= lua_gettop(lua); at++) {
        if (lua_isstring(lua, at) || lua_isnil(lua, at) || lua_isboolean(lua, at))
            continue;
        sandbox_push_text(lua, at);
        lua_replace(lua, at);
    }
    sandbox_charge(lua, 10 * (uint64_t)lua_gettop(lua));
    stock(lua);
    sandbox_note_string(lua, -1);
    return 1;
}

static int string_char(lua_State *lua)
{
    stock(lua);
    sandbox_note_string(lua, -1);
    return 1;
}

static int raw_length(lua_State *lua)
{
    if (!lua_istable(lua, 1))
        return stock(lua);
    lua_pushinteger(lua, length_of_table(lua, 1));
    return 1;
}

/* Fills in the last index of a range, so that Lua's function need not ask for the length. */
static uint64_t complete_range(lua_State *lua, int first)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, first + 1);
    if (lua_isnil(lua, -1)) {
        lua_pushinteger(lua, length_of_table(lua, 1));
        lua_replace(lua, first + 1);
    }
    return steps_between(luaL_optinteger(lua, first, 1), luaL_checkinteger(lua, first + 1));
}

static int table_concat(lua_State *lua)
{
    sandbox_charge(lua, complete_range(lua, 3));
    return stock(lua);
}

static int table_unpack(lua_State *lua)
{
    return limit_results(lua, complete_range(lua, 2));
}

static int table_move(lua_State *lua)
{
    sandbox_charge(lua, steps_between(luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3)));
    return stock(lua);
}

/* Lua's own `insert` and `remove` cannot be told the length. */

static int table_insert(lua_State *lua)
{
    lua_Integer end = length_of_table(lua, 1) + 1;
    if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3)
        return luaL_error(lua, "wrong number of arguments to 'insert'");
    lua_Integer place = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
    sandbox_charge(lua, 1 + steps_between(place, end) / 4);
    for (; end > place; end--) {
        lua_rawgeti(lua, 1, end - 1);
        lua_rawseti(lua, 1, end);
    }
    lua_rawseti(lua, 1, place);
    return 0;
}

static int table_remove(lua_State *lua)
{
    lua_Integer last = length_of_table(lua, 1), place = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, place == last || (place >= 1 && place <= last + 1), 2,
                  "position out of bounds");
    sandbox_charge(lua, 1 + steps_between(place, last) / 4);
    lua_rawgeti(lua, 1, place);
    for (; place < last; place++) {
        lua_rawgeti(lua, 1, place + 1);
        lua_rawseti(lua, 1, place);
    }
    lua_pushnil(lua);
    lua_rawseti(lua, 1, place);
    return 1;
}

/* Left out: what reaches outside, patterns, which can run for ever, string.pack, which shows the
 * machine, and metatables and xpcall, whose chains and handlers escape the count hook. */

static const luaL_Reg base_functions[] = {
    {"assert", stock},
    {"error", stock},
    {"ipairs", stock},
    {"next", ordered_next},
    {"pairs", ordered_pairs},
    {"pcall", pcall_within_budget},
    {"print", library_print},
    {"rawequal", stock},
    {"rawget", stock},
    {"rawlen", raw_length},
    {"rawset", stock},
    {"require", library_require},
    {"select", stock},
    {"tonumber", stock},
    {"type", stock},
    {"tostring", plain_tostring},
    {NULL, NULL},
};

static const luaL_Reg math_functions[] = {
    {"abs", stock}, {"acos", stock}, {"asin", stock},      {"atan", stock},      {"ceil", stock},
    {"cos", stock}, {"deg", stock},  {"exp", stock},       {"floor", stock},     {"fmod", stock},
    {"log", stock}, {"max", stock},  {"min", stock},       {"modf", stock},      {"rad", stock},
    {"sin", stock}, {"sqrt", stock}, {"tan", stock},       {"tointeger", stock}, {"type", stock},
    {"ult", stock}, {"huge", NULL},  {"maxinteger", NULL}, {"mininteger", NULL}, {"pi", NULL},
    {NULL, NULL},
};

static const luaL_Reg string_functions[] = {
    {"byte", string_byte}, {"char", string_char}, {"format", string_format}, {"len", stock},
    {"lower", stock},      {"rep", string_rep},   {"reverse", stock},        {"sub", stock},
    {"upper", stock},      {NULL, NULL},
};

static const luaL_Reg table_functions[] = {
    {"concat", table_concat}, {"insert", table_insert}, {"move", table_move},     {"pack", stock},
    {"remove", table_remove}, {"sort", ordered_sort},   {"unpack", table_unpack}, {NULL, NULL},
};

static bool mentions(span text, const char *name)
{
    return memmem(text.data, text.length, name, strlen(name));
}

/* Sets the entry in the table on top of `lua`, from the library on top of `full`. One without a
 * function is a number. */
static void copy_entry(lua_State *lua, lua_State *full, const luaL_Reg *entry)
{
    lua_getfield(full, -1, entry->name);
    if (entry->func) {
        lua_pushcfunction(lua, lua_tocfunction(full, -1));
        lua_pushcclosure(lua, entry->func, 1);
    } else if (lua_isinteger(full, -1)) {
        lua_pushinteger(lua, lua_tointeger(full, -1));
    } else {
        lua_pushnumber(lua, lua_tonumber(full, -1));
    }
    lua_setfield(lua, -2, entry->name);
    lua_pop(full, 1);
}

static void add_library(lua_State *lua, lua_State *full, const char *name, lua_CFunction open,
                        const luaL_Reg *entries)
{
    int count = 0;
    while (entries[count].name)
        count++;
    luaL_requiref(full, name, open, false);
    lua_createtable(lua, 0, count);
    for (int at = 0; at < count; at++)
        copy_entry(lua, full, &entries[at]);
    lua_setglobal(lua, name);
}

/* So that ("%d"):format(n) works. */
static void give_strings_methods(lua_State *lua)
{
    lua_pushliteral(lua, "");
    lua_createtable(lua, 0, 1);
    lua_getglobal(lua, LUA_STRLIBNAME);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

/* All that a state ever held is copied for each call. So Lua's own libraries are opened in another
 * state, and a script gets only the globals that it could reach: those that its text names. */
void library_open(lua_State *lua, span script)
{
    bool wants_all =
        mentions(script, LUA_GNAME) || mentions(script, "_ENV") || mentions(script, "require");
    lua_State *full = luaL_newstate();
    luaL_requiref(full, LUA_GNAME, luaopen_base, false);
    lua_pushglobaltable(lua);
    for (const luaL_Reg *entry = base_functions; entry->name; entry++)
        if (wants_all || mentions(script, entry->name))
            copy_entry(lua, full, entry);
    lua_setglobal(lua, LUA_GNAME);
    if (wants_all || mentions(script, LUA_MATHLIBNAME))
        add_library(lua, full, LUA_MATHLIBNAME, luaopen_math, math_functions);
    if (wants_all || mentions(script, LUA_TABLIBNAME))
        add_library(lua, full, LUA_TABLIBNAME, luaopen_table, table_functions);
    add_library(lua, full, LUA_STRLIBNAME, luaopen_string, string_functions);
    give_strings_methods(lua);
    lua_close(full);
}
