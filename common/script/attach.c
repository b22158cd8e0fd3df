/* Compiling a pack's scripts, and telling their author what is wrong with them. */
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/content/suggest.h"
#include "common/script/attachment.h"
#include "common/script/bridge.h"
#include "common/text/alloc.h"

const char *const hook_names[HOOK_KIND_COUNT] = {
    [HOOK_ACTIVATE] = "activate",
    [HOOK_USABLE] = "usable",
    [HOOK_CHOOSE] = "choose",
    [HOOK_ONSTART] = "onstart",
    [HOOK_ONTURN] = "onturn",
    [HOOK_ONDAMAGED] = "ondamaged",
    [HOOK_ONELIMINATED] = "oneliminated",
    [HOOK_RETARGET] = "retarget",
    [HOOK_ONHURT] = "onhurt",
};

enum {
    ALL_HOOKS = (1 << HOOK_KIND_COUNT) - 1,
    ACTION_HOOKS = 1 << HOOK_ACTIVATE | 1 << HOOK_USABLE,
    CREATURE_HOOKS = ALL_HOOKS & ~ACTION_HOOKS,
    PROPERTY_HOOKS = CREATURE_HOOKS & ~(1 << HOOK_CHOOSE),
};

void review_complain(script_review *review, bool is_error, script_place place, const char *format,
                     ...)
{
    char message[2 * SCRIPT_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    buffer text = {0};
    const char *file = review->pack->scripts[place.script].file;
    buffer_add_format(&text, "%s:%d:1: %s: %s", file, place.line, is_error ? "error" : "warning",
                      message);
    pack_diagnostic diagnostic = {is_error, file,       "", "",
                                  message,  place.line, 1,  buffer_text(&text)};
    if (review->report)
        review->report(review->context, &diagnostic);
    review->is_sound &= !is_error;
    buffer_free(&text);
}

/* Where the function on top of the stack starts, if that is in this file, or else where its key is
 * first written. */
static int line_of_member(lua_State *lua, const script_def *script, const char *key)
{
    lua_Debug function = {0};
    if (lua_isfunction(lua, -1) && !strstr(script->text, "require")) {
        lua_pushvalue(lua, -1);
        lua_getinfo(lua, ">S", &function);
    }
    if (function.linedefined > 0)
        return function.linedefined;
    const char *found = memmem(script->text, script->length, key, strlen(key));
    int line = 1;
    for (const char *at = script->text; found && at < found; at++)
        line += *at == '\n';
    return line;
}

static void refuse_key(script_review *review, script_place place, const char *key)
{
    int64_t budget = SUGGESTION_BUDGET;
    suggestion search = suggestion_begin(key, &budget);
    for (int kind = 0; kind < HOOK_KIND_COUNT; kind++)
        suggestion_offer(&search, hook_names[kind]);
    review_complain(review, true, place, "\"%s\" is not a hook%s", key,
                    suggestion_end(&search).text);
}

/* Returns a bit for each hook in the table on the stack. `runnable` has those of its holders. */
static unsigned review_hooks(script_review *review, uint32_t script, lua_State *lua,
                             unsigned runnable)
{
    unsigned hooks = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        const char *key = to_name(lua, -2);
        script_place place = {
            script, line_of_member(lua, &review->pack->scripts[script], key ? key : "return")};
        int kind = 0;
        if (!key) {
            review_complain(review, true, place,
                            "a hook needs a name, as in {onturn = function ...}");
            continue;
        }
        while (kind < HOOK_KIND_COUNT && strcmp(key, hook_names[kind]) != 0)
            kind++;
        if (kind == HOOK_KIND_COUNT)
            refuse_key(review, place, key);
        else if (!lua_isfunction(lua, -1))
            review_complain(review, true, place, "%s must be a function", key);
        else if (!(runnable >> kind & 1))
            review_complain(review, false, place,
                            "%s never runs: nothing that uses this script has it", key);
        hooks |= 1U << kind & ALL_HOOKS;
    }
    return hooks;
}

/* For each script, at 1 + its index: the hooks that the entries which name it can have. */
static uint16_t *find_runnable_hooks(const pack *pack)
{
    uint16_t *runnable = alloc_zeroed(1 + pack->counts[PACK_SCRIPTS], sizeof *runnable);
    for (uint32_t at = 0; at < pack->counts[PACK_SPELLS]; at++)
        runnable[pack->spells[at].script] |= ACTION_HOOKS;
    for (uint32_t at = 0; at < pack->counts[PACK_ITEMS]; at++)
        runnable[pack->items[at].script] |=
            pack->items[at].type == ITEM_WEAPON ? 1 << HOOK_ACTIVATE : ACTION_HOOKS;
    for (uint32_t at = 0; at < pack->counts[PACK_CREATURES]; at++)
        runnable[pack->creatures[at].script] |= CREATURE_HOOKS;
    for (uint32_t at = 0; at < pack->counts[PACK_PROPERTIES]; at++)
        runnable[pack->properties[at].script] |= PROPERTY_HOOKS;
    return runnable;
}

static void detach(combat_hook *hook)
{
    attachment *attached = (attachment *)hook;
    pthread_mutex_destroy(&attached->lock);
    buffer_free(&attached->failures);
    free(attached);
}

bool script_attach(pack *pack, pack_report *report, void *context)
{
    static atomic_uint_fast64_t next_serial = 1;
    uint32_t count = pack->counts[PACK_SCRIPTS];
    if (!count || pack->hook)
        return true;
    attachment *attached = alloc_zeroed(1, sizeof *attached + count * sizeof *attached->hooks);
    attached->hook = (combat_hook){.run = call_hook, .hooks = attached->hooks};
    attached->first_serial = atomic_fetch_add(&next_serial, count);
    pthread_mutex_init(&attached->lock, NULL);
    pack->hook = &attached->hook;
    pack->free_hook = detach;

    uint16_t *runnable = find_runnable_hooks(pack);
    script_review review = {pack, report, context, true};
    script_interpreter *interpreter = interpreter_enter();
    for (uint32_t at = 0; at < count; at++) {
        script_budget budget = {0};
        script_error error;
        /* One that no entry names is there for `require`, and may give any value. */
        bool has_hooks = runnable[1 + at];
        if (!(has_hooks ? interpreter_load : interpreter_run_file)(interpreter, pack, at, &budget,
                                                                   &error)) {
            attached->hooks[at] = 1 << HOOK_ACTIVATE | 1 << HOOK_ONSTART; /* so that it fizzles */
            review_complain(&review, true, error.place, "%s", error.message);
        } else if (has_hooks) {
            attached->hooks[at] =
                (uint16_t)review_hooks(&review, at, interpreter->box.lua, runnable[1 + at]);
        }
    }
    interpreter_leave(interpreter);
    free(runnable);
    return review.is_sound;
}
