/* Where a thread runs scripts: one stage for each depth of hooks within hooks. */
#ifndef ONCEMORE_SCRIPT_STAGE_H
#define ONCEMORE_SCRIPT_STAGE_H

#include "common/combat/script/hook.h"
#include "common/script/sandbox.h"

enum { STAGE_KEPT_SCRIPTS = 128, STAGE_KEPT_EFFECTS = 64, EFFECT_SPELLING_BYTES = 120 };

/* A script just after its file has run. */
typedef struct loaded_script {
    uint64_t serial;
    sandbox_image image;
} loaded_script;

/* A table that a script once passed as an effect, and what it means. */
typedef struct known_effect {
    uint64_t serial; /* of the pack's first script */
    size_t length;
    char spelling[EFFECT_SPELLING_BYTES];
    effect_def effect;
} known_effect;

typedef struct script_stage {
    sandbox box; /* first, so that Lua leads to the stage */
    sandbox_image empty;
    loaded_script scripts[STAGE_KEPT_SCRIPTS];
    known_effect effects[STAGE_KEPT_EFFECTS];

    /* Of the call under way. */
    play *play;
    const hook_call *call;
    uint32_t first_event;
    struct script_stage *caller, *deeper;
    int depth;
} script_stage;

static inline script_stage *stage_of(lua_State *lua)
{
    return (script_stage *)sandbox_of(lua);
}

/* The deepest that this thread has entered, or NULL. */
script_stage *stage_in_use(void);

/* Takes the next deeper one, until stage_leave. */
script_stage *stage_enter(void);
void stage_leave(script_stage *stage);

/* Makes the stage hold nothing but this script, with its table of hooks alone on the stack. */
bool stage_load(script_stage *stage, const pack *pack, uint32_t script, script_budget *budget,
                script_error *error);

#endif
