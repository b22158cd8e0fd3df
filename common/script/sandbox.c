#include "common/script/sandbox.h"

#include <lauxlib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/script/internals.h"
#include "common/text/utf8.h"

enum {
    MAX_MEMORY_BYTES = SCRIPT_MAX_MEMORY_MIB << 20,
    HEAP_BYTES = 3 * MAX_MEMORY_BYTES, /* the library, a script's own start, and a call */
    INSTRUCTIONS_A_TICK = 250,
    LARGE_BYTES = 8192,
    LONG_STRING_BYTES = 256,
};

static const char CHUNK_NAME[] = "=line";

void sandbox_charge(lua_State *lua, uint64_t instructions)
{
    sandbox *box = sandbox_of(lua);
    script_budget *budget = box->budget;
    budget->instructions += instructions < UINT32_MAX ? instructions : UINT32_MAX;
    if (!budget->exceeded && budget->instructions > SCRIPT_MAX_INSTRUCTIONS)
        budget->exceeded = "it ran too many instructions";
    if (budget->exceeded)
        luaL_error(lua, "%s", budget->exceeded);
}

void sandbox_charge_comparison(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TSTRING)
        return;
    size_t length;
    const char *text = lua_tolstring(lua, index, &length);
    /* `<` calls strcoll anew after each zero byte. */
    sandbox_charge(lua, memchr(text, 0, length) ? length : length / BYTES_AN_INSTRUCTION);
}

static void count_a_tick(lua_State *lua, lua_Debug *frame)
{
    (void)frame;
    sandbox_charge(lua, INSTRUCTIONS_A_TICK);
}

static void count_warily(lua_State *lua, lua_Debug *frame)
{
    sandbox *box = sandbox_of(lua);
    if (internals_push_compared(lua, frame))
        sandbox_charge_comparison(lua, -1);
    /* `...` copies all of them in one instruction. */
    if (lua_getlocal(lua, frame, -SCRIPT_MAX_VALUES - 1) && !box->budget->exceeded)
        box->budget->exceeded = "it gave a function too many arguments";
    sandbox_charge(lua, 1);
}

static void start_counting(sandbox *box)
{
    lua_sethook(box->lua, box->is_wary ? count_warily : count_a_tick, LUA_MASKCOUNT,
                box->is_wary ? 1 : INSTRUCTIONS_A_TICK);
}

/* Without a block, `old_size` is the type of the new object. */
static void *allocate(void *context, void *block, size_t old_size, size_t new_size)
{
    sandbox *box = context;
    /* Before each of a new state's later blocks, and so before its first string is hashed. */
    if (!box->lua && old_size != LUA_TTHREAD)
        internals_pin_hash_seed(&box->heap, allocate, box);
    void *placed = heap_resize(&box->heap, block, block ? old_size : 0, new_size);
    if (!placed && new_size) {
        box->budget->exceeded = "it used too much memory";
    } else if (new_size >= (!block && old_size == LUA_TSTRING ? LONG_STRING_BYTES : LARGE_BYTES)) {
        box->is_wary = true;
        start_counting(box);
    }
    return placed;
}

void sandbox_open(sandbox *box, void (*furnish)(lua_State *lua), sandbox_image *empty)
{
    *box = (sandbox){.heap = heap_open(HEAP_BYTES)};
    box->lua = lua_newstate(allocate, box);
    *(sandbox **)lua_getextraspace(box->lua) = box;
    lua_gc(box->lua, LUA_GCSTOP);
    furnish(box->lua);
    sandbox_save(box, empty);
}

void sandbox_close(sandbox *box)
{
    heap_close(&box->heap);
}

void sandbox_save(sandbox *box, sandbox_image *image)
{
    heap_save(&box->heap, &image->bytes);
    image->is_wary = box->is_wary;
}

void sandbox_restore(sandbox *box, const sandbox_image *image, script_budget *budget)
{
    heap_restore(&box->heap, &image->bytes);
    box->heap.limit = box->heap.used + MAX_MEMORY_BYTES;
    box->budget = budget;
    box->is_wary = image->is_wary;
    start_counting(box);
}

/* A failed lua_resume leaves the frames in place. */
static int line_being_run(lua_State *lua)
{
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++)
        if (lua_getinfo(lua, "l", &frame) && frame.currentline > 0)
            return frame.currentline;
    return 0;
}

static bool take_error(sandbox *box, script_error *error)
{
    const char *name = CHUNK_NAME + 1, *text = "it raised an error that is not text";
    if (lua_type(box->lua, -1) == LUA_TSTRING)
        text = lua_tostring(box->lua, -1);
    error->line = line_being_run(box->lua);
    if (strncmp(text, name, strlen(name)) == 0 && text[strlen(name)] == ':') {
        char *rest;
        long stated = strtol(text + strlen(name) + 1, &rest, 10);
        error->line = error->line ? error->line : (int)stated;
        text = rest + strspn(rest, ": ");
    }
    text = box->budget->exceeded ? box->budget->exceeded : text;
    buffer printable = {0};
    utf8_add_printable(&printable, text, strnlen(text, SCRIPT_MESSAGE_BYTES));
    size_t length =
        printable.length < SCRIPT_MESSAGE_BYTES ? printable.length : SCRIPT_MESSAGE_BYTES - 1;
    for (text = buffer_text(&printable); (text[length] & 0xC0) == 0x80;)
        length--;
    snprintf(error->message, sizeof error->message, "%.*s", (int)length, text);
    buffer_free(&printable);
    return false;
}

bool sandbox_compile(sandbox *box, span text, script_error *error)
{
    return luaL_loadbufferx(box->lua, text.data, text.length, CHUNK_NAME, "t") == LUA_OK ||
           take_error(box, error);
}

bool sandbox_run(sandbox *box, int arguments, script_error *error)
{
    int results;
    bool ended = lua_resume(box->lua, NULL, arguments, &results) == LUA_OK;
    return (ended && !box->budget->exceeded) || take_error(box, error);
}

void sandbox_push_text(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    int type = lua_type(lua, index);
    if (type == LUA_TTABLE || type == LUA_TFUNCTION)
        lua_pushstring(lua, lua_typename(lua, type));
    else if (type == LUA_TNUMBER && isnan(lua_tonumber(lua, index)))
        lua_pushliteral(lua, "nan"); /* its sign depends on the processor */
    else
        luaL_tolstring(lua, index, NULL);
}

lua_Integer sandbox_age_of(lua_State *lua, int index)
{
    const heap *heap = &sandbox_of(lua)->heap;
    uintptr_t offset = (uintptr_t)lua_topointer(lua, index) - (uintptr_t)heap->start;
    return offset < heap->size ? (lua_Integer)offset : -1;
}
