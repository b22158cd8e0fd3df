/* The length of a table, from its contents alone. Lua's own answer for a table with holes depends
 * on when the table last grew, and so on hashes, which Lua seeds from the clock. */
#ifndef ONCEMORE_SCRIPT_LENGTH_H
#define ONCEMORE_SCRIPT_LENGTH_H

#include <lua.h>

#include "common/text/buffer.h"

/* Raises an error unless the value is a table. */
lua_Integer length_of_table(lua_State *lua, int index);

/* `#` has no hook for plain tables, so each `#x` is compiled as `false ^ x`, which binds the same
 * way. length_open gives booleans the metamethod that answers it. */
void length_rewrite(span source, buffer *out);
void length_open(lua_State *lua);

#endif
