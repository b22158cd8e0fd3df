/* The battle and its participants as Lua values. They hold no state, only a way to the core's.
 * Each function that may raise an error does so outside the core, which is never unwound. */
#ifndef ONCEMORE_SCRIPT_BRIDGE_H
#define ONCEMORE_SCRIPT_BRIDGE_H

#include "common/script/interpreter.h"

/* handles.c */

/* All but the last have a table of members, in this order. */
typedef enum handle_kind {
    HANDLE_PARTICIPANT,
    HANDLE_STATS,
    HANDLE_BATTLE, /* its index is 0 */
    HANDLE_MEMORY,
    HANDLE_KIND_COUNT
} handle_kind;

void bridge_open(lua_State *lua);

/* nil for NOBODY. */
void push_handle(lua_State *lua, handle_kind kind, int index);
void push_participants(lua_State *lua, participant_set set);

/* The index; if the value is something else, the first gives NOBODY and the second an error. */
int to_handle(lua_State *lua, int at, handle_kind kind);
int check_participant(lua_State *lua, int at);

/* NULL unless the value is text that could be a name; the second raises an error then. */
const char *to_name(lua_State *lua, int at);
const char *check_name(lua_State *lua, int at);

/* Call it before any roll or change. It raises an error in a hook that is only asked. */
void check_may_change(lua_State *lua);

/* battle.c */

void push_battle_members(lua_State *lua);

/* effect.c */

/* Reads the table at `at` as the pack effect `word`. The result lasts as long as the call. */
effect_def check_effect(lua_State *lua, int at, const char *word);

#endif
