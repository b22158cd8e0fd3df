/* Where a thread runs scripts: one interpreter for each depth of hooks within hooks. */
#ifndef ONCEMORE_SCRIPT_INTERPRETER_H
#define ONCEMORE_SCRIPT_INTERPRETER_H

#include "common/combat/script/hook.h"
#include "common/script/error.h"

enum { INTERPRETER_KEPT_SCRIPTS = 128, INTERPRETER_KEPT_EFFECTS = 64, EFFECT_SPELLING_BYTES = 120 };

/* A script just after its file has run. */
typedef struct loaded_script {
    uint64_t serial;
    sandbox_image image;
    uint64_t work; /* of putting the image in place */
} loaded_script;

/* A table that a script once passed as an effect, and what it means. */
typedef struct known_effect {
    uint64_t serial; /* of the pack's first script */
    size_t length;
    char spelling[EFFECT_SPELLING_BYTES];
    effect_def effect;
} known_effect;

typedef struct script_interpreter {
    sandbox box; /* first, so that Lua leads to the interpreter */
    sandbox_image empty;
    loaded_script scripts[INTERPRETER_KEPT_SCRIPTS];
    known_effect effects[INTERPRETER_KEPT_EFFECTS];

    /* Of the call under way. */
    const pack *pack;
    play *play;
    hook_call *call; /* NULL while the file is run */
    bool is_heard;   /* what it prints goes to the pack's observer */
    uint32_t first_event;
    struct script_interpreter *caller, *deeper;
    int depth;
} script_interpreter;

static inline script_interpreter *interpreter_of(lua_State *lua)
{
    return (script_interpreter *)sandbox_of(lua);
}

/* The deepest that this thread has entered, or NULL. */
script_interpreter *interpreter_in_use(void);

/* Takes the next deeper one, until interpreter_leave. */
script_interpreter *interpreter_enter(void);
void interpreter_leave(script_interpreter *interpreter);

/* Both make the interpreter hold nothing but this script, with the value of its file alone on the
 * stack. The first runs the file. The second wants a table, and may use a copy that it kept. */
bool interpreter_run_file(script_interpreter *interpreter, const pack *pack, uint32_t script,
                          script_budget *budget, script_error *error);
bool interpreter_load(script_interpreter *interpreter, const pack *pack, uint32_t script,
                      script_budget *budget, script_error *error);

#endif
