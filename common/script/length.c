#include "common/script/length.h"

#include <lauxlib.h>

#include "common/script/lexer.h"
#include "common/script/sandbox.h"

enum { LONGEST_HOLE = 7, LOOKUPS_AN_INSTRUCTION = 8, INSTRUCTIONS_OF_THE_REWRITE = 2 };

typedef struct border_search {
    lua_State *lua;
    int table;
    uint64_t lookups;
} border_search;

static bool holds(border_search *search, lua_Integer index)
{
    bool found = lua_rawgeti(search->lua, search->table, index) != LUA_TNIL;
    lua_pop(search->lua, 1);
    search->lookups++;
    return found;
}

/* An index from `border` on that is followed by nil. */
static lua_Integer end_of_run(border_search *search, lua_Integer border)
{
    lua_Integer step = 1;
    for (; step <= INT32_MAX && holds(search, border + step); step *= 2)
        border += step;
    while ((step /= 2))
        border += holds(search, border + step) ? step : 0;
    return border;
}

/* It looks beyond short holes, so that {1, nil, 3} has the 3 that people know from Lua. */
lua_Integer length_of_table(lua_State *lua, int index)
{
    luaL_checktype(lua, index, LUA_TTABLE);
    border_search search = {lua, index, 0};
    lua_Integer border = end_of_run(&search, 0);
    for (int hole = 1; hole <= LONGEST_HOLE; hole++) {
        if (holds(&search, border + hole + 1)) {
            border = end_of_run(&search, border + hole + 1);
            hole = 0;
        }
    }
    sandbox_charge(lua, search.lookups / LOOKUPS_AN_INSTRUCTION);
    return border;
}

void length_rewrite(span source, buffer *out)
{
    lua_lexer lexer = {source, 1};
    const char *copied = source.data;
    for (lua_token token = lexer_next(&lexer); token.kind != TOKEN_END;
         token = lexer_next(&lexer)) {
        if (!token_is(token, "#"))
            continue;
        buffer_add(out, copied, (size_t)(token.text.data - copied));
        buffer_add_text(out, " false^");
        copied = token.text.data + 1;
    }
    buffer_add(out, copied, (size_t)(source.data + source.length - copied));
}

static int length_operator(lua_State *lua)
{
    if (!lua_isboolean(lua, 1) || lua_toboolean(lua, 1))
        return luaL_error(lua, "attempt to perform arithmetic on a boolean value");
    bool is_text = lua_type(lua, 2) == LUA_TSTRING;
    if (!is_text && !lua_istable(lua, 2))
        return luaL_error(lua, "attempt to get length of a %s value", luaL_typename(lua, 2));
    script_budget *budget = sandbox_of(lua)->budget;
    budget->instructions -= INSTRUCTIONS_OF_THE_REWRITE;
    budget->other_work += 4 * (uint64_t)INSTRUCTIONS_OF_THE_REWRITE;
    lua_pushinteger(lua, is_text ? (lua_Integer)lua_rawlen(lua, 2) : length_of_table(lua, 2));
    return 1;
}

void length_open(lua_State *lua)
{
    lua_pushboolean(lua, false);
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, length_operator);
    lua_setfield(lua, -2, "__pow");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}
