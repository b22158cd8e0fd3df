/* The gate that every input passes. */
#include "common/combat/ai/ai.h"
#include "common/combat/dice/stacks.h"
#include "common/combat/turn/turn.h"

#include <assert.h>

static_assert(sizeof(battle) <= 32 * 1024, "a server keeps one for each room");

bool input_is_choice(input_kind kind)
{
    return kind == INPUT_SPELL || kind == INPUT_ATTACK || kind == INPUT_ITEM ||
           kind == INPUT_PASS || kind == INPUT_GUARD || kind == INPUT_BATON ||
           kind == INPUT_ALL_OUT;
}

bool input_has_actor(input_kind kind)
{
    return kind != INPUT_CONTINUE && kind != INPUT_RETREAT;
}

static combat_result apply_choice(play *play, const combat_input *input)
{
    if (!play->battle->waiting || input->actor != play->battle->open)
        return COMBAT_NOT_YOUR_TURN;
    choice choice;
    if (input->kind == INPUT_AI) {
        choice = ai_choose(play, &(ai_orders){input->ai, input->stands_in, input->people, NULL});
    } else {
        combat_result result = action_check(play, input, &choice);
        if (result != COMBAT_OK)
            return result;
    }
    turn_take(play, &choice);
    turn_run_loop(play);
    return COMBAT_OK;
}

combat_result combat_apply(battle *battle, const combat_input *input, combat_events *events)
{
    play play = play_begin(battle, events, input->now_ms);
    if (battle->outcome != OUTCOME_NONE || (unsigned)input->kind >= INPUT_KIND_COUNT)
        return COMBAT_WRONG_PHASE;
    if (input->kind == INPUT_CONTINUE) {
        if (battle->waiting)
            return COMBAT_WRONG_PHASE;
        turn_run_loop(&play);
        return COMBAT_OK;
    }
    if (input->kind == INPUT_RETREAT) {
        turn_retreat(&play);
        return COMBAT_OK;
    }
    bool about_dice = input->kind == INPUT_DICE_ROLL || input->kind == INPUT_DICE_SHARE;
    if (input->actor < 0 || input->actor >= battle->participant_count)
        return about_dice ? COMBAT_WRONG_PHASE : COMBAT_NOT_YOUR_TURN;
    play.actor = input->actor;
    return about_dice ? stacks_apply_input(&play, input) : apply_choice(&play, input);
}

int combat_find_seat(const battle *battle, int seat)
{
    for (int index = 0; seat != NOBODY && index < battle->participant_count; index++)
        if (battle->participants[index].seat == seat)
            return index;
    return NOBODY;
}
