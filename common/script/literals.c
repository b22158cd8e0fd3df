/* Finds misspelt names among the literal arguments of a script's calls, without running it. */
#include "common/content/effect_call.h"
#include "common/content/suggest.h"
#include "common/script/attachment.h"
#include "common/script/lexer.h"
#include "common/script/library.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

typedef struct name_check {
    script_review review;
    uint32_t script;
    int64_t suggestion_budget;
    buffer value; /* of the string being checked */
} name_check;

typedef struct checked_call checked_call;
typedef void argument_checker(name_check *check, const checked_call *call, lua_lexer argument);

struct checked_call {
    const char *name;
    enum { OF_BATTLE, OF_PARTICIPANT, GLOBAL } owner;
    int argument; /* from 1 */
    argument_checker *check;
    pack_kind kind;
};

static lua_token peek(lua_lexer lexer)
{
    return lexer_next(&lexer);
}

static int change_of_depth(lua_token token)
{
    if (token.kind != TOKEN_SYMBOL)
        return 0;
    return (strchr("([{", *token.text.data) != NULL) - (strchr(")]}", *token.text.data) != NULL);
}

/* Takes one expression off a list of them, with the comma after it. False if the list is over, or
 * goes on with a function, whose commas are not the list's. */
static bool take_expression(lua_lexer *list, lua_lexer *expression)
{
    *expression = *list;
    for (int depth = 0;;) {
        const char *end = list->rest.data;
        lua_token token = lexer_next(list);
        depth += change_of_depth(token);
        if (token_is(token, "function") && !depth)
            return false;
        bool is_last = token.kind == TOKEN_END || depth < 0;
        if (is_last)
            list->rest.length = 0;
        if (is_last || (!depth && (token_is(token, ",") || token_is(token, ";")))) {
            expression->rest.length = (size_t)(end - expression->rest.data);
            return expression->rest.length;
        }
    }
}

/* The next string that the expression may have as its whole value, as in `x and "A" or "B"`. It is
 * left in `check->value`; the result is its line, or 0. */
static int next_literal(name_check *check, lua_lexer *expression)
{
    bool may_start = true;
    int depth = 0;
    for (lua_token token = lexer_next(expression); token.kind != TOKEN_END;
         token = lexer_next(expression)) {
        lua_token next = peek(*expression);
        if (may_start && token.kind == TOKEN_STRING &&
            (next.kind == TOKEN_END || token_is(next, "or")) &&
            !memchr(token.text.data, '\\', token.text.length) &&
            utf8_is_printable(token.text.data, token.text.length)) {
            check->value.length = 0;
            buffer_add(&check->value, token.text.data, token.text.length);
            return token.line;
        }
        depth += change_of_depth(token);
        may_start = !depth && (token_is(token, "and") || token_is(token, "or"));
    }
    return 0;
}

static const char *name_of_entry(const pack *pack, pack_kind kind, uint32_t index)
{
    static const source_kind sources[PACK_KIND_COUNT] = {[PACK_CREATURES] = SOURCE_CREATURE,
                                                         [PACK_ITEMS] = SOURCE_ITEM,
                                                         [PACK_PROPERTIES] = SOURCE_PROPERTY,
                                                         [PACK_SPELLS] = SOURCE_SPELL,
                                                         [PACK_AILMENTS] = SOURCE_AILMENT};
    return kind == PACK_SCRIPTS ? pack->scripts[index].name
                                : event_source_name(pack, (event_source){sources[kind], index});
}

static void offer_names(suggestion *search, const pack *pack, pack_kind kind)
{
    for (uint32_t at = 0; at < pack->counts[kind]; at++)
        if (!suggestion_offer(search, name_of_entry(pack, kind, at)))
            return;
}

static void check_entry_name(name_check *check, const checked_call *call, lua_lexer argument)
{
    const pack *pack = check->review.pack;
    for (int line; (line = next_literal(check, &argument));) {
        const char *name = buffer_text(&check->value);
        if ((call->kind == PACK_SCRIPTS ? library_find_script(pack, name)
                                        : pack_find(pack, call->kind, name)) != PACK_NONE)
            continue;
        suggestion search = suggestion_begin(name, &check->suggestion_budget);
        offer_names(&search, pack, call->kind);
        review_complain(&check->review, true, (script_place){check->script, line},
                        "%s: \"%.*s\" is not among the pack's %s%s", call->name,
                        (int)utf8_prefix(name, PACK_MAX_NAME_BYTES / 4), name,
                        pack_kind_name(call->kind), suggestion_end(&search).text);
    }
}

/* Only a warning: `has` never fails, and may ask about what another mod brings. */
static void check_held_name(name_check *check, const checked_call *call, lua_lexer argument)
{
    const pack *pack = check->review.pack;
    for (int line; (line = next_literal(check, &argument));) {
        const char *name = buffer_text(&check->value);
        if (pack_find(pack, PACK_PROPERTIES, name) != PACK_NONE ||
            pack_find(pack, PACK_AILMENTS, name) != PACK_NONE || pack_find_status(pack, name))
            continue;
        suggestion search = suggestion_begin(name, &check->suggestion_budget);
        offer_names(&search, pack, PACK_PROPERTIES);
        offer_names(&search, pack, PACK_AILMENTS);
        for (uint32_t at = 0; at < pack->effect_count; at++)
            if (pack->effects[at].list != LIST_NONE)
                suggestion_offer(&search, pack->effects[at].status.name);
        review_complain(&check->review, false, (script_place){check->script, line},
                        "%s: \"%.*s\" is no status, property or ailment%s", call->name,
                        (int)utf8_prefix(name, PACK_MAX_NAME_BYTES / 4), name,
                        suggestion_end(&search).text);
    }
}

/* False if the pack's reader finds fault with it. */
static bool check_member(name_check *check, const checked_call *call, node *member, int line)
{
    buffer problem = {0};
    bool is_sound = pack_check_effect_member(check->review.pack, call->name, member, &problem);
    if (!is_sound)
        review_complain(&check->review, true, (script_place){check->script, line}, "%s",
                        buffer_text(&problem));
    buffer_free(&problem);
    return is_sound;
}

static void check_member_value(name_check *check, const checked_call *call, const char *key,
                               lua_lexer value, bool in_list)
{
    for (int line; (line = next_literal(check, &value));) {
        node text = {NODE_STRING, .key = in_list ? NULL : key, .text = buffer_text(&check->value)};
        node list = {NODE_LIST, .key = key, .first = &text};
        check_member(check, call, in_list ? &list : &text, line);
    }
}

static void check_effect_table(name_check *check, const checked_call *call, lua_lexer argument)
{
    if (!token_is(lexer_next(&argument), "{"))
        return;
    buffer key = {0};
    for (lua_lexer value, item; take_expression(&argument, &value);) {
        lua_token name = lexer_next(&value);
        if (name.kind != TOKEN_WORD || !token_is(lexer_next(&value), "="))
            continue;
        key.length = 0;
        buffer_add(&key, name.text.data, name.text.length);
        if (!check_member(check, call, &(node){NODE_NULL, .key = buffer_text(&key), .text = "null"},
                          name.line))
            continue;
        check_member_value(check, call, key.data, value, false);
        bool is_list = token_is(lexer_next(&value), "{");
        while (is_list && take_expression(&value, &item))
            check_member_value(check, call, key.data, item, true);
    }
    buffer_free(&key);
}

#define NAMES(kind) check_entry_name, kind
#define EFFECT(name)                                                                               \
    {                                                                                              \
        name, OF_BATTLE, 2, check_effect_table, 0                                                  \
    }

static const checked_call calls[] = {
    {"cast", OF_BATTLE, 1, NAMES(PACK_SPELLS)},
    {"summon", OF_BATTLE, 1, NAMES(PACK_CREATURES)},
    {"transform", OF_BATTLE, 2, NAMES(PACK_CREATURES)},
    {"loot", OF_BATTLE, 1, NAMES(PACK_ITEMS)},
    {"require", GLOBAL, 1, NAMES(PACK_SCRIPTS)},
    {"has", OF_PARTICIPANT, 1, check_held_name, 0},
    EFFECT("damage"),
    EFFECT("heal"),
    EFFECT("drain"),
    EFFECT("inflict"),
    EFFECT("cure"),
    EFFECT("revive"),
    EFFECT("dispel"),
    EFFECT("property"),
};

/* `after` follows the function's name. */
static void check_call(name_check *check, const checked_call *call, lua_lexer after)
{
    lua_lexer argument = after;
    lua_token opening = lexer_next(&after);
    if (opening.kind == TOKEN_STRING && call->argument == 1) {
        argument.rest.length -= after.rest.length;
        call->check(check, call, argument);
    }
    for (int at = 1;
         token_is(opening, "(") && at <= call->argument && take_expression(&after, &argument); at++)
        if (at == call->argument)
            call->check(check, call, argument);
}

/* After `HOOK = function(`, the next word is what that hook calls the battle. */
static void note_battle_name(lua_token word, lua_lexer after, lua_token *battle)
{
    for (int kind = 0; kind < HOOK_KIND_COUNT; kind++)
        if (token_is(word, hook_names[kind]) && token_is(lexer_next(&after), "=") &&
            token_is(lexer_next(&after), "function") && token_is(lexer_next(&after), "("))
            *battle = lexer_next(&after);
}

static bool is_battle(lua_token token, lua_token battle)
{
    return token_is(token, "battle") ||
           (token.kind == TOKEN_WORD && token.text.length == battle.text.length &&
            memcmp(token.text.data, battle.text.data, token.text.length) == 0);
}

static void check_script(name_check *check, const script_def *script)
{
    lua_lexer lexer = {{script->text, script->length}, 1};
    lua_token receiver = {0}, before = {0}, battle = {0};
    for (lua_token token = lexer_next(&lexer); token.kind != TOKEN_END;
         token = lexer_next(&lexer)) {
        note_battle_name(token, lexer, &battle);
        bool is_method = token_is(before, ":");
        const bool fits[] = {[OF_BATTLE] = is_method && is_battle(receiver, battle),
                             [OF_PARTICIPANT] = is_method,
                             [GLOBAL] = !is_method && !token_is(before, ".")};
        for (const checked_call *call = calls; call < calls + COUNT_OF(calls); call++)
            if (fits[call->owner] && token_is(token, call->name))
                check_call(check, call, lexer);
        receiver = before;
        before = token;
    }
}

bool script_check_names(const pack *pack, pack_report *report, void *context)
{
    name_check check = {{pack, report, context, true}, .suggestion_budget = SUGGESTION_BUDGET};
    for (; check.script < pack->counts[PACK_SCRIPTS]; check.script++)
        check_script(&check, &pack->scripts[check.script]);
    buffer_free(&check.value);
    return check.review.is_sound;
}
