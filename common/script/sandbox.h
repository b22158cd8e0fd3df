/* A Lua state that one call runs in, and the budget that stops it. docs/scripting.md states the
 * same numbers. */
#ifndef ONCEMORE_SCRIPT_SANDBOX_H
#define ONCEMORE_SCRIPT_SANDBOX_H

#include <lua.h>
#include <stdbool.h>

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
    uint64_t instructions;
    int battle_calls;
    const char *exceeded; /* why no more may run, or NULL */
    bool is_reported;
} script_budget;

typedef struct sandbox {
    heap heap;
    lua_State *lua;
    script_budget *budget;
    bool is_wary; /* it holds something so large that each instruction is looked at */
} sandbox;

/* What the sandbox holds at one moment between calls. */
typedef struct sandbox_image {
    buffer bytes;
    bool is_wary;
} sandbox_image;

enum { SCRIPT_MESSAGE_BYTES = 240 };

typedef struct script_error {
    int line; /* 0 if unknown */
    char message[SCRIPT_MESSAGE_BYTES];
} script_error;

/* The sandbox must stay where it is. `furnish` fills its state once, and `empty` gets the image. */
void sandbox_open(sandbox *box, void (*furnish)(lua_State *lua), sandbox_image *empty);
void sandbox_close(sandbox *box);

void sandbox_save(sandbox *box, sandbox_image *image);
void sandbox_restore(sandbox *box, const sandbox_image *image, script_budget *budget);

/* Pushes the text, compiled. */
bool sandbox_compile(sandbox *box, span text, script_error *error);

/* Calls the function that is under its `arguments`, and leaves its results in their place. */
bool sandbox_run(sandbox *box, int arguments, script_error *error);

/* For C functions that Lua calls. */

static inline sandbox *sandbox_of(lua_State *lua)
{
    return *(sandbox **)lua_getextraspace(lua);
}

/* Raises an error once any part of the budget is exceeded, and every time after. */
void sandbox_charge(lua_State *lua, uint64_t instructions);

/* Charges for comparing the value with another, which takes long only if it is a string. */
void sandbox_charge_comparison(lua_State *lua, int index);

/* `tostring`, without addresses. */
void sandbox_push_text(lua_State *lua, int index);

/* Larger for an object that was made later. */
lua_Integer sandbox_age_of(lua_State *lua, int index);

#endif
