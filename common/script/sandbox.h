/* A Lua state that one call runs in, and the budget that stops it. docs/scripting.md states the
 * same numbers. */
#ifndef ONCEMORE_SCRIPT_SANDBOX_H
#define ONCEMORE_SCRIPT_SANDBOX_H

#include <lua.h>
#include <stdbool.h>

#include "common/content/pack.h"
#include "common/script/heap.h"

enum {
    SCRIPT_MAX_INSTRUCTIONS = 200000,
    SCRIPT_MAX_MEMORY_MIB = 8,
    SCRIPT_MAX_BATTLE_CALLS = 128,
    SCRIPT_MAX_DEPTH = 8,     /* of hooks that cause hooks */
    SCRIPT_MAX_VALUES = 1000, /* arguments or results of one function */
    BYTES_AN_INSTRUCTION = 64,
};

/* What a call and the hooks that it causes have spent. A zeroed one is whole. */
typedef struct script_budget {
    int64_t instructions;
    uint64_t other_work; /* in instructions too; it counts only towards the core's allowances */
    int battle_calls, prints;
    const char *exceeded; /* why no more may run, or NULL */
    bool is_reported;
} script_budget;

/* What a state holds that makes its instructions, or a copy of it, take long. Tables are not
 * measured, since their sizes can depend on hashes. */
typedef struct sandbox_load {
    size_t string_bytes, longest_string;
    bool has_zero_bytes; /* `<` starts anew after each */
    bool has_varargs;    /* `...` copies them all in one instruction */
} sandbox_load;

typedef struct sandbox {
    heap heap;
    lua_State *lua;
    script_budget *budget;
    sandbox_load load;
} sandbox;

/* What the sandbox holds at one moment between calls. */
typedef struct sandbox_image {
    buffer bytes;
    sandbox_load load;
} sandbox_image;

/* The sandbox must stay where it is. `furnish` fills its state once, and `empty` gets the image. */
void sandbox_open(sandbox *box, void (*furnish)(lua_State *lua), sandbox_image *empty);
void sandbox_close(sandbox *box);

void sandbox_save(sandbox *box, sandbox_image *image);
void sandbox_restore(sandbox *box, const sandbox_image *image, script_budget *budget);

/* Pushes the script, compiled, or else the error. Its chunk is named "@scripts/NAME.lua". */
bool sandbox_compile(sandbox *box, const script_def *script);

/* Goes back to an image from before sandbox_compile, and pushes the compiled script again. What the
 * compiler left behind would otherwise be copied for every call. Nothing is counted twice. */
bool sandbox_shed_garbage(sandbox *box, const sandbox_image *before);

/* Calls the function that is under its `arguments`, and leaves its results in their place. A
 * failure leaves the error on the stack, and the frames as they were. */
bool sandbox_run(sandbox *box, int arguments);

/* For C functions that Lua calls. */

static inline sandbox *sandbox_of(lua_State *lua)
{
    return *(sandbox **)lua_getextraspace(lua);
}

/* Raises an error once any part of the budget is exceeded, and every time after. */
void sandbox_charge(lua_State *lua, uint64_t instructions);

/* Charges for one step that may compare two strings. */
void sandbox_charge_comparison(lua_State *lua);

/* Call it for a new string that may hold a zero byte. */
void sandbox_note_string(lua_State *lua, int index);

/* `tostring`, without addresses. */
void sandbox_push_text(lua_State *lua, int index);

/* Larger for an object that was made later. */
lua_Integer sandbox_age_of(lua_State *lua, int index);

#endif
