#include "common/script/stage.h"

#include <stdlib.h>

#include "common/script/attachment.h"
#include "common/script/bridge.h"
#include "common/script/library.h"
#include "common/text/alloc.h"

static _Thread_local script_stage *first_stage, *busy_stage;

static void free_stages(void *first)
{
    for (script_stage *stage = first, *deeper; stage; stage = deeper) {
        deeper = stage->deeper;
        for (int at = 0; at < STAGE_KEPT_SCRIPTS; at++)
            buffer_free(&stage->scripts[at].image.bytes);
        buffer_free(&stage->empty.bytes);
        sandbox_close(&stage->box);
        free(stage);
    }
}

static pthread_key_t thread_end;

static void make_thread_end(void)
{
    pthread_key_create(&thread_end, free_stages);
}

script_stage *stage_in_use(void)
{
    return busy_stage;
}

script_stage *stage_enter(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    script_stage **next = busy_stage ? &busy_stage->deeper : &first_stage;
    if (!*next) {
        script_stage *made = *next = alloc_zeroed(1, sizeof *made);
        made->caller = busy_stage;
        made->depth = busy_stage ? busy_stage->depth + 1 : 0;
        sandbox_open(&made->box, bridge_open, &made->empty);
        pthread_once(&once, make_thread_end);
        pthread_setspecific(thread_end, first_stage);
    }
    return busy_stage = *next;
}

void stage_leave(script_stage *stage)
{
    busy_stage = stage->caller;
}

/* With a budget of its own, so that no call can tell whether its script was kept. */
static bool run_file(script_stage *stage, const script_def *script, script_error *error)
{
    sandbox *box = &stage->box;
    script_budget budget = {0};
    sandbox_restore(box, &stage->empty, &budget);
    span text = {script->text, script->length};
    library_open(box->lua, text);
    if (!sandbox_compile(box, text, error) || !sandbox_run(box, 0, error))
        return false;
    lua_settop(box->lua, 1);
    *error = (script_error){1, "a script must return a table of hooks"};
    return lua_istable(box->lua, 1);
}

bool stage_load(script_stage *stage, const pack *pack, uint32_t script, script_budget *budget,
                script_error *error)
{
    uint64_t serial = attachment_of(pack)->first_serial + script;
    loaded_script *kept = &stage->scripts[serial % STAGE_KEPT_SCRIPTS];
    if (kept->serial != serial) {
        if (!run_file(stage, &pack->scripts[script], error))
            return false;
        sandbox_save(&stage->box, &kept->image);
        kept->serial = serial;
    }
    sandbox_restore(&stage->box, &kept->image, budget);
    return true;
}
