/* The part of Lua's standard library that a script has. The count hook does not fire inside a C
 * function, so each of these pays for its work before doing it. */
#ifndef ONCEMORE_SCRIPT_LIBRARY_H
#define ONCEMORE_SCRIPT_LIBRARY_H

#include <lua.h>

#include "common/content/pack.h"
#include "common/text/buffer.h"

void library_open(lua_State *lua, span script);

/* order.c: these replace functions whose order differs between runs. */

int ordered_next(lua_State *lua);
int ordered_pairs(lua_State *lua);
int ordered_sort(lua_State *lua);

/* output.c */

int library_print(lua_State *lua);

/* require.c */

int library_require(lua_State *lua);

/* "lib.maths" is taken for "lib/maths", as in Lua. PACK_NONE if there is no such script. */
pack_index library_find_script(const pack *pack, const char *name);

#endif
