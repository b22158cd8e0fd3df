#include "common/script/interpreter.h"

#include <stdlib.h>

#include "common/script/attachment.h"
#include "common/script/bridge.h"
#include "common/script/library.h"
#include "common/text/alloc.h"

static _Thread_local script_interpreter *first_interpreter, *busy_interpreter;

static void free_interpreters(void *first)
{
    for (script_interpreter *interpreter = first, *deeper; interpreter; interpreter = deeper) {
        deeper = interpreter->deeper;
        for (int at = 0; at < INTERPRETER_KEPT_SCRIPTS; at++)
            buffer_free(&interpreter->scripts[at].image.bytes);
        buffer_free(&interpreter->empty.bytes);
        sandbox_close(&interpreter->box);
        free(interpreter);
    }
}

static pthread_key_t thread_end;

static void make_thread_end(void)
{
    pthread_key_create(&thread_end, free_interpreters);
}

script_interpreter *interpreter_in_use(void)
{
    return busy_interpreter;
}

script_interpreter *interpreter_enter(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    script_interpreter **next = busy_interpreter ? &busy_interpreter->deeper : &first_interpreter;
    if (!*next) {
        script_interpreter *made = *next = alloc_zeroed(1, sizeof *made);
        made->caller = busy_interpreter;
        made->depth = busy_interpreter ? busy_interpreter->depth + 1 : 0;
        sandbox_open(&made->box, bridge_open, &made->empty);
        pthread_once(&once, make_thread_end);
        pthread_setspecific(thread_end, first_interpreter);
    }
    return busy_interpreter = *next;
}

void interpreter_leave(script_interpreter *interpreter)
{
    interpreter->call = NULL;
    interpreter->is_heard = false;
    busy_interpreter = interpreter->caller;
}

bool interpreter_run_file(script_interpreter *interpreter, const pack *pack, uint32_t script,
                          script_budget *budget, script_error *error)
{
    sandbox *box = &interpreter->box;
    const script_def *def = &pack->scripts[script];
    interpreter->pack = pack;
    sandbox_restore(box, &interpreter->empty, budget);
    library_open(box->lua, (span){def->text, def->length});
    sandbox_image before = {0};
    sandbox_save(box, &before);
    bool is_compiled = sandbox_compile(box, def) && sandbox_shed_garbage(box, &before);
    buffer_free(&before.bytes);
    if (is_compiled && sandbox_run(box, 0)) {
        lua_settop(box->lua, 1);
        return true;
    }
    error->place = (script_place){script, 0};
    error_take(box, pack, "the file", error);
    return false;
}

/* With a budget of its own, so that no call can tell whether its script was kept. */
static bool keep(script_interpreter *interpreter, const pack *pack, uint32_t script,
                 loaded_script *kept, script_error *error)
{
    enum { COPIED_BYTES_AN_INSTRUCTION = 256, BYTES_MADE_BY_AN_INSTRUCTION = 32 };
    script_budget budget = {0};
    if (!interpreter_run_file(interpreter, pack, script, &budget, error))
        return false;
    if (!lua_istable(interpreter->box.lua, 1)) {
        *error = (script_error){{script, 1}, "a script must return a table of hooks", ""};
        return false;
    }
    sandbox_save(&interpreter->box, &kept->image);
    size_t made = pack->scripts[script].length +
                  (size_t)llabs(budget.instructions) * BYTES_MADE_BY_AN_INSTRUCTION;
    kept->work = (kept->image.load.string_bytes + made) / COPIED_BYTES_AN_INSTRUCTION;
    return true;
}

bool interpreter_load(script_interpreter *interpreter, const pack *pack, uint32_t script,
                      script_budget *budget, script_error *error)
{
    uint64_t serial = attachment_of(pack)->first_serial + script;
    loaded_script *kept = &interpreter->scripts[serial % INTERPRETER_KEPT_SCRIPTS];
    if (kept->serial != serial && !keep(interpreter, pack, script, kept, error))
        return false;
    kept->serial = serial;
    interpreter->pack = pack;
    sandbox_restore(&interpreter->box, &kept->image, budget);
    budget->other_work += kept->work;
    return true;
}
