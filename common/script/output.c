/* `print`, and the observer that hears it. */
#include <lauxlib.h>

#include "common/script/attachment.h"
#include "common/script/interpreter.h"
#include "common/script/library.h"

enum { MOST_PRINTS = 100, PRINTED_BYTES = 1000, INSTRUCTIONS_A_PRINT = 10, WORK_OF_A_LINE = 500 };

void observer_tell(const pack *pack, const script_message *message)
{
    attachment *attached = attachment_of(pack);
    pthread_mutex_lock(&attached->lock);
    if (attached->observer)
        attached->observer(attached->observer_context, pack, message);
    pthread_mutex_unlock(&attached->lock);
}

static void tell_print(lua_State *lua, const char *text)
{
    const script_interpreter *interpreter = interpreter_of(lua);
    const hook_call *call = interpreter->call;
    script_place place = {call ? call->script : 0, 0};
    error_find_place(lua, interpreter->pack, &place);
    observer_tell(interpreter->pack,
                  &(script_message){.file = interpreter->pack->scripts[place.script].file,
                                    .line = place.line,
                                    .hook = call ? hook_names[call->kind] : "",
                                    .text = text,
                                    .stack = "",
                                    .battle = call ? interpreter->play->battle : NULL});
}

/* It costs the same whether or not anyone hears it. */
int library_print(lua_State *lua)
{
    char line[PRINTED_BYTES + 1], text[sizeof line];
    size_t length = 0;
    sandbox_charge(lua, INSTRUCTIONS_A_PRINT * (1 + (uint64_t)lua_gettop(lua)));
    script_budget *budget = sandbox_of(lua)->budget;
    if (++budget->prints > MOST_PRINTS + 1)
        return 0;
    budget->other_work += WORK_OF_A_LINE;
    for (int at = 1; at <= lua_gettop(lua) && length < sizeof line; at++) {
        if (at > 1)
            line[length++] = ' ';
        size_t size;
        sandbox_push_text(lua, at);
        for (const char *part = lua_tolstring(lua, -1, &size); size-- && length < sizeof line;
             part++)
            line[length++] = (char)(*part >= '\t' && *part <= '\r' ? ' ' : *part);
        lua_pop(lua, 1);
    }
    copy_printable(text, sizeof text, (span){line, length});
    if (interpreter_of(lua)->is_heard)
        tell_print(lua, budget->prints > MOST_PRINTS ? "(this call prints more, which is left out)"
                                                     : text);
    return 0;
}

void script_observe(const pack *pack, script_observer *observer, void *context)
{
    attachment *attached = attachment_of(pack);
    if (!attached)
        return;
    pthread_mutex_lock(&attached->lock);
    attached->observer = observer;
    attached->observer_context = context;
    pthread_mutex_unlock(&attached->lock);

    script_interpreter *interpreter = interpreter_enter();
    interpreter->is_heard = true;
    for (uint32_t at = 0; observer && at < pack->counts[PACK_SCRIPTS]; at++)
        if (strstr(pack->scripts[at].text, "print"))
            interpreter_run_file(interpreter, pack, at, &(script_budget){0}, &(script_error){0});
    interpreter_leave(interpreter);
}
