/* `require`: the value of another script of the pack. */
#include <lauxlib.h>

#include "common/script/bridge.h"
#include "common/script/library.h"

enum { COMPILED_BYTES_AN_INSTRUCTION = 4, INSTRUCTIONS_A_FILE = 300 };

pack_index library_find_script(const pack *pack, const char *name)
{
    pack_index script = pack_find(pack, PACK_SCRIPTS, name);
    if (script != PACK_NONE)
        return script;
    buffer path = {0};
    for (; *name; name++)
        buffer_add_char(&path, (char)(*name == '.' ? '/' : *name));
    script = pack_find(pack, PACK_SCRIPTS, buffer_text(&path));
    buffer_free(&path);
    return script;
}

static int run_script(lua_State *lua, const script_def *script)
{
    sandbox_charge(lua, INSTRUCTIONS_A_FILE + script->length / COMPILED_BYTES_AN_INSTRUCTION);
    if (!sandbox_compile(sandbox_of(lua), script))
        return lua_error(lua);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1))
        lua_pushboolean(lua, true);
    return 1;
}

/* The registry has each script's value under its address, and itself while the script runs. */
int library_require(lua_State *lua)
{
    const pack *pack = interpreter_of(lua)->pack;
    const char *name = check_name(lua, 1);
    sandbox_charge(lua, 10);
    pack_index index = library_find_script(pack, name);
    if (index == PACK_NONE)
        return luaL_error(lua, "\"%s\" is not among the pack's scripts", name);
    const script_def *script = &pack->scripts[index];
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, script) == LUA_TNIL) {
        lua_pushvalue(lua, LUA_REGISTRYINDEX);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, script);
        run_script(lua, script);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, script);
    } else if (lua_rawequal(lua, -1, LUA_REGISTRYINDEX)) {
        return luaL_error(
            lua, "\"%s\" has not finished: scripts cannot require one another in a circle", name);
    }
    return 1;
}
