/* A Lua table as an effect. The pack's own reader decides what it means, and as that takes longer
 * than the effect itself, an interpreter remembers the latest answers. */
#include <lauxlib.h>
#include <math.h>
#include <stdio.h>

#include "common/content/effect_call.h"
#include "common/formula/formula.h"
#include "common/script/attachment.h"
#include "common/script/bridge.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

enum { MAX_NODES = 96, MAX_TEXT_BYTES = 8192, INSTRUCTIONS_A_NODE = 4 };

typedef struct effect_tree {
    lua_State *lua;
    size_t node_count, length;
    node nodes[MAX_NODES];
    char spelling[MAX_TEXT_BYTES + sizeof(uint64_t)]; /* every key and value, for the nodes */
} effect_tree;

static const char *add_text(effect_tree *tree, char mark, const char *text)
{
    size_t size = strlen(text) + 1;
    if (1 + size > MAX_TEXT_BYTES - tree->length)
        luaL_error(tree->lua, "this effect is too large");
    tree->spelling[tree->length++] = mark;
    const char *copy = memcpy(tree->spelling + tree->length, text, size);
    tree->length += size;
    return copy;
}

static node *add_node(effect_tree *tree, node_type type, const char *text)
{
    if (tree->node_count == MAX_NODES)
        luaL_error(tree->lua, "this effect is too large");
    node *added = &tree->nodes[tree->node_count++];
    *added = (node){.type = type, .text = add_text(tree, (char)('0' + type), text)};
    return added;
}

/* Like every amount, `dice` is floored: else `hp / 2` would fail whenever `hp` is odd. */
static bool to_whole(lua_State *lua, const char *key, lua_Integer *whole)
{
    if (lua_isinteger(lua, -1)) {
        *whole = lua_tointeger(lua, -1);
        return true;
    }
    if (lua_type(lua, -1) != LUA_TNUMBER || strcmp(key, "dice") != 0)
        return false;
    lua_Number floored = floor(lua_tonumber(lua, -1));
    return lua_numbertointeger(floored, whole);
}

/* Of the value on top of the stack. */
static node *add_plain_value(effect_tree *tree, const char *key)
{
    lua_State *lua = tree->lua;
    lua_Integer whole = 0;
    if (to_whole(lua, key, &whole)) {
        char digits[INT_TEXT_BYTES + 1];
        *format_int(digits, whole) = '\0';
        return add_node(tree, NODE_NUMBER, digits);
    }
    if (lua_type(lua, -1) == LUA_TNUMBER)
        return add_node(tree, NODE_NUMBER, lua_tostring(lua, -1));
    if (lua_isboolean(lua, -1))
        return add_node(tree, NODE_BOOL, lua_toboolean(lua, -1) ? "true" : "false");
    size_t length = 0;
    const char *text = lua_type(lua, -1) == LUA_TSTRING ? lua_tolstring(lua, -1, &length) : NULL;
    if (!text || length > FORMULA_MAX_BYTES || !utf8_is_printable(text, length))
        luaL_error(lua, "%s: expected a number, a name, a formula or a list of names", key);
    return add_node(tree, NODE_STRING, text);
}

static node *add_value(effect_tree *tree, const char *key)
{
    if (!lua_istable(tree->lua, -1))
        return add_plain_value(tree, key);
    node *list = add_node(tree, NODE_LIST, ""), **next = &list->first;
    list->text = NULL;
    for (int at = 1; lua_rawgeti(tree->lua, -1, at) != LUA_TNIL; at++, next = &(*next)->next) {
        *next = add_plain_value(tree, key);
        lua_pop(tree->lua, 1);
    }
    lua_pop(tree->lua, 1);
    return list;
}

static node read_table(effect_tree *tree, int at, const char *word)
{
    lua_State *lua = tree->lua;
    node *last = add_node(tree, NODE_STRING, word), object = {.type = NODE_OBJECT, .first = last};
    last->key = "do";
    if (lua_isnoneornil(lua, at))
        return object;
    luaL_checktype(lua, at, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, at); lua_pop(lua, 1)) {
        const char *key = to_name(lua, -2);
        luaL_argcheck(lua, key, at, "expected keys and values, as in {dice = 40}");
        key = add_text(tree, ':', key);
        last = last->next = add_value(tree, key);
        last->key = key;
    }
    return object;
}

/* What an effect points at, apart from the pack. */
typedef struct effect_parts {
    const void **pointers[6];
    size_t sizes[6], total;
} effect_parts;

static effect_parts parts_of(effect_def *effect)
{
    const formula **formulas[] = {&effect->amount.formula, &effect->chance.formula, &effect->hit,
                                  &effect->crit};
    index_list *lists[] = {&effect->ailments.listed, &effect->properties};
    effect_parts parts = {0};
    for (size_t at = 0; at < COUNT_OF(parts.pointers); at++) {
        if (at < COUNT_OF(formulas)) {
            parts.pointers[at] = (const void **)formulas[at];
            parts.sizes[at] = *formulas[at] ? formula_size(*formulas[at]) : 0;
        } else {
            parts.pointers[at] = (const void **)&lists[at - COUNT_OF(formulas)]->entries;
            parts.sizes[at] = lists[at - COUNT_OF(formulas)]->count * sizeof(pack_index);
        }
        parts.total += (parts.sizes[at] + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    }
    return parts;
}

static int allocate(lua_State *lua)
{
    lua_newuserdatauv(lua, (size_t)lua_tointeger(lua, 1), 0);
    return 1;
}

/* Moves them to a value on Lua's stack, and so raises no error. False if memory ran out. */
static bool keep_parts(lua_State *lua, effect_def *effect)
{
    effect_parts parts = parts_of(effect);
    if (!parts.total)
        return true;
    lua_pushcfunction(lua, allocate);
    lua_pushinteger(lua, (lua_Integer)parts.total);
    if (lua_pcall(lua, 1, 1, 0) != LUA_OK)
        return false;
    char *place = lua_touserdata(lua, -1);
    for (size_t at = 0; at < COUNT_OF(parts.pointers); at++) {
        if (parts.sizes[at])
            *parts.pointers[at] = memcpy(place, *parts.pointers[at], parts.sizes[at]);
        place += (parts.sizes[at] + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    }
    return true;
}

static effect_def interpret(lua_State *lua, const pack *pack, const node *object)
{
    effect_def effect;
    arena lists = {0};
    buffer problem = {0};
    char message[SCRIPT_MESSAGE_BYTES];
    bool is_sound = pack_read_effect(pack, object, &lists, &effect, &problem);
    bool is_kept = is_sound && keep_parts(lua, &effect);
    snprintf(message, sizeof message, "%s", buffer_text(&problem));
    /* Before any call that could raise an error. */
    arena_free(&lists);
    buffer_free(&problem);
    if (!is_sound)
        luaL_error(lua, "%s", message);
    if (!is_kept)
        lua_error(lua);
    sandbox_charge(lua, parts_of(&effect).total / sizeof(double));
    return effect;
}

static uint32_t hash_of(effect_tree *tree)
{
    uint64_t hash = 0, word;
    memset(tree->spelling + tree->length, 0, sizeof word);
    for (size_t at = 0; at < tree->length; at += sizeof word) {
        memcpy(&word, tree->spelling + at, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash >> 32);
}

effect_def check_effect(lua_State *lua, int at, const char *word)
{
    effect_tree tree;
    tree.lua = lua;
    tree.node_count = tree.length = 0;
    node object = read_table(&tree, at, word);
    sandbox_charge(lua, tree.node_count * INSTRUCTIONS_A_NODE);

    script_interpreter *interpreter = interpreter_of(lua);
    uint64_t serial = attachment_of(interpreter->play->pack)->first_serial;
    known_effect *known = &interpreter->effects[hash_of(&tree) % INTERPRETER_KEPT_EFFECTS];
    if (known->serial == serial && known->length == tree.length &&
        memcmp(known->spelling, tree.spelling, tree.length) == 0)
        return known->effect;

    effect_def effect = interpret(lua, interpreter->play->pack, &object);
    if (tree.length <= EFFECT_SPELLING_BYTES && !parts_of(&effect).total) {
        *known = (known_effect){.serial = serial, .length = tree.length, .effect = effect};
        memcpy(known->spelling, tree.spelling, tree.length);
    }
    return effect;
}
