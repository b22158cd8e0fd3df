#include "common/script/internals.h"

#include <assert.h>

static_assert(LUA_VERSION_NUM == 504, "this file knows the layouts of Lua 5.4");

/* The start of its global_State, which follows the main thread. */
typedef struct lua_globals {
    lua_Alloc allocate;
    void *context;
    size_t collector[4];
    void *strings;
    int string_counts[2];
    struct {
        lua_Number value;
        char type;
    } registry, nil;
    unsigned hash_seed;
} lua_globals;

void internals_pin_hash_seed(const heap *heap, lua_Alloc allocate, const void *context)
{
    lua_globals *globals = memmem(heap->start, heap->used, &allocate, sizeof allocate);
    assert(globals && globals->context == context);
    (void)context;
    globals->hash_seed = 0;
}

/* The start of its CallInfo. */
typedef struct lua_frame {
    void *function, *top, *previous, *next;
    const uint32_t *next_instruction;
} lua_frame;

enum { OP_GETTABLE = 12, OP_SETTABLE = 16, OP_EQ = 57, OP_EQK = 60, OP_MASK = 0x7F };
enum { REGISTER_A = 7, REGISTER_B = 16, REGISTER_C = 24, REGISTER_MASK = 0xFF };

bool internals_push_compared(lua_State *lua, const lua_Debug *frame)
{
    uint32_t instruction = ((const lua_frame *)frame->i_ci)->next_instruction[-1];
    uint32_t operation = instruction & OP_MASK;
    /* `<` and `<=` lie between the two kinds of `==`. */
    int shift = operation >= OP_EQ && operation <= OP_EQK ? REGISTER_A
                : operation == OP_SETTABLE                ? REGISTER_B
                : operation == OP_GETTABLE                ? REGISTER_C
                                                          : 0;
    return shift && lua_getlocal(lua, frame, 1 + (int)(instruction >> shift & REGISTER_MASK));
}
