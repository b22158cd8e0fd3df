/* The two things that the sandbox needs and Lua 5.4 has no call for. */
#ifndef ONCEMORE_SCRIPT_INTERNALS_H
#define ONCEMORE_SCRIPT_INTERNALS_H

#include <lua.h>
#include <stdbool.h>

#include "common/script/heap.h"

/* Lua draws the seed of its strings' hashes from the clock and from addresses. Call this while
 * lua_newstate(allocate, context) is filling the heap. */
void internals_pin_hash_seed(const heap *heap, lua_Alloc allocate, const void *context);

/* In a count hook: if the coming instruction compares a value or looks it up as a key, pushes it.
 */
bool internals_push_compared(lua_State *lua, const lua_Debug *frame);

#endif
