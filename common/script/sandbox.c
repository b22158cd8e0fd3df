#include "common/script/sandbox.h"

#include <lauxlib.h>
#include <math.h>

#include "common/script/length.h"

enum {
    MAX_MEMORY_BYTES = SCRIPT_MAX_MEMORY_MIB << 20,
    HEAP_BYTES = 3 * MAX_MEMORY_BYTES, /* the library, a script's own start, and a call */
    INSTRUCTIONS_A_TICK = 250,
    COMPARED_BYTES_AN_INSTRUCTION = 1024,
    COMPARED_ZEROS_AN_INSTRUCTION = 8,
};

void sandbox_charge(lua_State *lua, uint64_t instructions)
{
    sandbox *box = sandbox_of(lua);
    script_budget *budget = box->budget;
    budget->instructions += instructions < UINT32_MAX ? (int64_t)instructions : UINT32_MAX;
    if (!budget->exceeded && budget->instructions > SCRIPT_MAX_INSTRUCTIONS)
        budget->exceeded = "it ran too many instructions";
    if (budget->exceeded)
        luaL_error(lua, "%s", budget->exceeded);
}

/* Lua does not say which instructions compare strings, so each counts as if it compared the
 * longest. */
static size_t weight_of_an_instruction(const sandbox_load *load)
{
    return 1 + load->longest_string / (load->has_zero_bytes ? COMPARED_ZEROS_AN_INSTRUCTION
                                                            : COMPARED_BYTES_AN_INSTRUCTION);
}

void sandbox_charge_comparison(lua_State *lua)
{
    sandbox_charge(lua, weight_of_an_instruction(&sandbox_of(lua)->load));
}

static void count(lua_State *lua, lua_Debug *frame)
{
    sandbox *box = sandbox_of(lua);
    if (frame->event == LUA_HOOKCOUNT) {
        sandbox_charge(lua, (uint64_t)lua_gethookcount(lua) * weight_of_an_instruction(&box->load));
    } else if (lua_getlocal(lua, frame, -SCRIPT_MAX_VALUES - 1)) {
        box->budget->exceeded = "it gave a function too many arguments";
        sandbox_charge(lua, 0);
    }
}

static void start_counting(sandbox *box)
{
    size_t instructions = INSTRUCTIONS_A_TICK / weight_of_an_instruction(&box->load);
    lua_sethook(box->lua, count, LUA_MASKCOUNT | (box->load.has_varargs ? LUA_MASKCALL : 0),
                instructions ? (int)instructions : 1);
}

static void note_new_string(sandbox *box, size_t size)
{
    size_t weight = weight_of_an_instruction(&box->load);
    box->load.string_bytes += size;
    box->budget->other_work += size / BYTES_AN_INSTRUCTION;
    if (size > box->load.longest_string)
        box->load.longest_string = size;
    if (weight_of_an_instruction(&box->load) != weight)
        start_counting(box);
}

void sandbox_note_string(lua_State *lua, int index)
{
    sandbox *box = sandbox_of(lua);
    size_t length;
    const char *text = lua_tolstring(lua, index, &length);
    if (box->load.has_zero_bytes || !memchr(text, 0, length))
        return;
    box->load.has_zero_bytes = true;
    start_counting(box);
}

/* Without a block, `old_size` is the type of the new object. */
static void *allocate(void *context, void *block, size_t old_size, size_t new_size)
{
    sandbox *box = context;
    void *placed = heap_resize(&box->heap, block, block ? old_size : 0, new_size);
    if (!placed && new_size)
        box->budget->exceeded = "it used too much memory";
    else if (!block && old_size == LUA_TSTRING && box->budget)
        note_new_string(box, new_size);
    return placed;
}

void sandbox_open(sandbox *box, void (*furnish)(lua_State *lua), sandbox_image *empty)
{
    *box = (sandbox){.heap = heap_open(HEAP_BYTES)};
    box->lua = lua_newstate(allocate, box);
    *(sandbox **)lua_getextraspace(box->lua) = box;
    lua_gc(box->lua, LUA_GCSTOP);
    length_open(box->lua);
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
    image->load = box->load;
}

void sandbox_restore(sandbox *box, const sandbox_image *image, script_budget *budget)
{
    heap_restore(&box->heap, &image->bytes);
    box->heap.limit = box->heap.used + MAX_MEMORY_BYTES;
    box->budget = budget;
    box->load = image->load;
    start_counting(box);
}

static int load_chunk(lua_State *lua, span text, const char *name)
{
    return luaL_loadbufferx(lua, text.data, text.length, name, "t");
}

bool sandbox_compile(sandbox *box, const script_def *script)
{
    span source = {script->text, script->length};
    box->load.has_varargs |= strstr(source.data, "...") != NULL;
    box->load.has_zero_bytes |=
        strstr(source.data, "\\0") || strstr(source.data, "\\x00") || strstr(source.data, "\\u{0");
    start_counting(box);

    buffer name = {0}, rewritten = {0};
    buffer_add_format(&name, "@scripts/%s.lua", script->name);
    length_rewrite(source, &rewritten);
    bool compiled = load_chunk(box->lua, (span){buffer_text(&rewritten), rewritten.length},
                               buffer_text(&name)) == LUA_OK;
    /* A mistake is told in the author's own words. */
    if (!compiled && load_chunk(box->lua, source, buffer_text(&name)) == LUA_OK)
        lua_pop(box->lua, 1);
    buffer_free(&name);
    buffer_free(&rewritten);
    return compiled;
}

static int add_bytecode(lua_State *lua, const void *bytes, size_t size, void *out)
{
    (void)lua;
    buffer_add(out, bytes, size);
    return 0;
}

bool sandbox_shed_garbage(sandbox *box, const sandbox_image *before)
{
    script_budget *budget = box->budget, uncounted = {0};
    sandbox_load load = box->load;
    buffer bytecode = {0};
    lua_dump(box->lua, add_bytecode, &bytecode, false);
    sandbox_restore(box, before, &uncounted);
    bool is_loaded = luaL_loadbufferx(box->lua, bytecode.data, bytecode.length, "", "b") == LUA_OK;
    buffer_free(&bytecode);
    box->budget = budget;
    box->load = load;
    start_counting(box);
    return is_loaded;
}

bool sandbox_run(sandbox *box, int arguments)
{
    int results;
    return lua_resume(box->lua, NULL, arguments, &results) == LUA_OK && !box->budget->exceeded;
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
