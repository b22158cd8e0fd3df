/* A Lua table as an effect. The pack's own reader decides what it means, and as that takes longer
 * than the effect itself, an interpreter remembers the latest answers. */
#include <lauxlib.h>
#include <math.h>
#include <stdio.h>

#include "common/content/effect_call.h"
#include "common/script/attachment.h"
#include "common/script/bridge.h"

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
    const char *text = to_name(lua, -1);
    if (!text)
        luaL_error(lua, "%s: expected a number, a name or a list of names", key);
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

static effect_def interpret(lua_State *lua, const pack *pack, const node *object)
{
    effect_def effect;
    arena lists = {0};
    buffer problem = {0};
    char message[SCRIPT_MESSAGE_BYTES];
    pack_index ailments[MAX_NODES];
    bool is_sound = pack_read_effect(pack, object, &lists, &effect, &problem);
    index_list *listed = &effect.ailments.listed;
    for (int at = 0; is_sound && at < listed->count; at++)
        ailments[at] = listed->entries[at];
    snprintf(message, sizeof message, "%s", buffer_text(&problem));
    /* Before any call that could raise an error. */
    arena_free(&lists);
    buffer_free(&problem);
    if (!is_sound)
        luaL_error(lua, "%s", message);
    size_t size = listed->count * sizeof *ailments;
    listed->entries = size ? memcpy(lua_newuserdatauv(lua, size, 0), ailments, size) : NULL;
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
    if (tree.length <= EFFECT_SPELLING_BYTES && !effect.ailments.listed.count) {
        *known = (known_effect){.serial = serial, .length = tree.length, .effect = effect};
        memcpy(known->spelling, tree.spelling, tree.length);
    }
    return effect;
}
