/* One call of a hook: its arguments, its answer, and what becomes of a failure. */
#include "common/script/attachment.h"
#include "common/script/bridge.h"

enum { INSTRUCTIONS_A_HOOK = 100 };

static int push_arguments(lua_State *lua, const hook_call *call)
{
    int before = lua_gettop(lua);
    push_handle(lua, HANDLE_BATTLE, 0);
    push_handle(lua, HANDLE_PARTICIPANT, call->holder);
    if (call->kind == HOOK_ACTIVATE) {
        push_participants(lua, call->targets);
    } else if (call->kind == HOOK_ONDAMAGED) {
        push_handle(lua, HANDLE_PARTICIPANT, call->other);
        lua_pushinteger(lua, call->amount);
    } else if (call->kind == HOOK_RETARGET) {
        push_handle(lua, HANDLE_PARTICIPANT, call->other);
        push_handle(lua, HANDLE_PARTICIPANT, call->target);
    }
    return lua_gettop(lua) - before;
}

static void take_choice(lua_State *lua, const pack *pack, hook_call *call)
{
    const char *name = to_name(lua, 1);
    choice *choice = &call->choice;
    *choice = (struct choice){INPUT_SPELL, PACK_NONE, to_handle(lua, 2, HANDLE_PARTICIPANT), false};
    if (!name || (choice->target == NOBODY && lua_toboolean(lua, 2)))
        return;
    if (strcmp(name, "attack") == 0)
        choice->kind = INPUT_ATTACK;
    else if (strcmp(name, "pass") == 0)
        choice->kind = INPUT_PASS;
    else
        choice->entry = pack_find(pack, PACK_SPELLS, name);
    call->chose = choice->kind != INPUT_SPELL || choice->entry != PACK_NONE;
}

static void take_answer(lua_State *lua, const pack *pack, hook_call *call)
{
    if (call->kind == HOOK_USABLE)
        call->refused = lua_isboolean(lua, 1) && !lua_toboolean(lua, 1);
    else if (call->kind == HOOK_RETARGET)
        call->answer = to_handle(lua, 1, HANDLE_PARTICIPANT);
    else if (call->kind == HOOK_CHOOSE)
        take_choice(lua, pack, call);
}

static bool perform(script_interpreter *interpreter, play *play, hook_call *call,
                    script_budget *budget, script_error *error)
{
    lua_State *lua = interpreter->box.lua;
    interpreter->play = play;
    interpreter->first_event = play->events ? play->events->count : 0;
    if (!interpreter_load(interpreter, play->pack, call->script, budget, error))
        return false;
    interpreter->call = call;
    interpreter->is_heard = !call->trial;
    budget->instructions += INSTRUCTIONS_A_HOOK;
    lua_getfield(lua, 1, hook_names[call->kind]);
    lua_replace(lua, 1);
    if (!sandbox_run(&interpreter->box, push_arguments(lua, call))) {
        error_take(&interpreter->box, play->pack, hook_names[call->kind], error);
        return false;
    }
    take_answer(lua, play->pack, call);
    if (call->kind == HOOK_CHOOSE && !call->chose && lua_gettop(lua) && lua_toboolean(lua, 1))
        TRACE(play, "its answer is no spell's name, or has no participant as its target", 0);
    return true;
}

bool call_hook(combat_hook *hook, play *play, hook_call *call)
{
    (void)hook;
    script_interpreter *caller = interpreter_in_use();
    script_budget own = {0}, *budget = caller ? caller->box.budget : &own;
    if (caller && caller->depth + 1 == SCRIPT_MAX_DEPTH)
        budget->exceeded = "its hooks cause hooks too many times over";
    if (budget->exceeded || budget->instructions > SCRIPT_MAX_INSTRUCTIONS)
        return false;

    script_error error = {
        {call->script, 0}, "the scripts before it in this turn did too much work", ""};
    script_interpreter *interpreter = interpreter_enter();
    bool succeeded = !call->starved && perform(interpreter, play, call, budget, &error);
    interpreter_leave(interpreter);
    call->work = (uint64_t)greater(0, own.instructions) + own.other_work;
    if (succeeded || call->trial)
        return succeeded;
    /* The end of a budget fails each caller in turn, and is told where it happened. */
    if (!budget->is_reported)
        failures_add(play->battle, call, &error);
    budget->is_reported = budget->exceeded;
    return false;
}
