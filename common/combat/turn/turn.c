#include "common/combat/turn/turn.h"

#include "common/combat/ai/ai.h"
#include "common/combat/choice/teamwork.h"
#include "common/combat/script/hook.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/property.h"
#include "common/combat/turn/aftermath.h"
#include "common/combat/turn/order.h"
#include "common/combat/turn/sides.h"
#include "common/combat/turn/upkeep.h"

static bool is_decided(battle *battle)
{
    if (!heroes_in(battle))
        battle->outcome = OUTCOME_DEFEAT;
    else if (!battle->enemy_set)
        battle->outcome = OUTCOME_VICTORY;
    return battle->outcome != OUTCOME_NONE;
}

static void end_round(play *play)
{
    battle *battle = play->battle;
    if (battle->round >= play->pack->max_rounds) {
        battle->outcome = OUTCOME_DRAW;
        return;
    }
    FOR_EACH_IN (index, everyone_in(battle))
        property_end_round(play, index);
    battle->round++;
    order_begin_round(play);
}

static void open_next(play *play)
{
    battle *battle = play->battle;
    battle->turn_started = false;
    battle->once_more_count = battle->actions_left = 0;
    teamwork_end_chain(battle);
    if (is_decided(battle))
        return;
    if (has_bit(everyone_in(battle), battle->open))
        property_end_turn(play, battle->open);
    if (!order_advance(play))
        end_round(play);
}

void turn_open_first(play *play)
{
    if (!is_decided(play->battle))
        order_begin_round(play);
}

void turn_retreat(play *play)
{
    FOR_EACH_IN (index, play->battle->party_set)
        sides_remove(play, index, OUT_FLED, play->source);
    play->battle->waiting = false;
    open_next(play);
}

/* A counter or its own blow may have put it down. */
static bool can_act_again(const play *play)
{
    const participant *who = participant_at(play, play->actor);
    return who->out == OUT_NOT && !who->down;
}

void turn_take(play *play, const choice *choice)
{
    battle *battle = play->battle;
    battle->waiting = false;
    action_perform(play, choice);
    battle->just_passed = choice->kind == INPUT_BATON;
    if (battle->just_passed)
        return;
    if (play->knocked_down && battle->once_more_count < COMBAT_MAX_ONCE_MORE &&
        can_act_again(play) && !is_decided(battle)) {
        battle->once_more_count++;
        show_alone(play, EVENT_ONCE_MORE, play->actor);
    } else if (battle->actions_left && !battle->chain_set && can_act_again(play) &&
               !is_decided(battle)) {
        battle->actions_left--;
        battle->once_more_count = 0;
    } else {
        open_next(play);
    }
}

/* After a hook, which may have removed the actor or ended the battle. */
static bool turn_goes_on(play *play)
{
    aftermath_settle(play);
    return !is_decided(play->battle) && participant_at(play, play->actor)->out == OUT_NOT;
}

static bool start_turn(play *play)
{
    bool may_act = upkeep_run(play);
    if (!play->pack->hook)
        return may_act;
    if (!turn_goes_on(play) || !may_act)
        return false;
    hook_run_all(play, &(hook_call){.kind = HOOK_ONTURN, .holder = play->actor});
    return turn_goes_on(play);
}

static void grant_actions(play *play)
{
    exchange alone = exchange_rolled(play, play->actor, play->actor);
    play->battle->turn_started = true;
    play->battle->actions_left = (uint8_t)clamp(
        exchange_whole(&alone, play->pack->rules.extra_actions, 0), 0, COMBAT_MAX_ONCE_MORE);
}

static void take_turn_by_itself(play *play, const participant *who)
{
    hook_call call = {.kind = HOOK_CHOOSE, .holder = play->actor};
    if (hook_exists(play->pack, play->pack->creatures[who->creature].script, HOOK_CHOOSE) &&
        !has_seat(who) && ailment_control_of(play->pack, who) == CONTROL_NONE) {
        if (!hook_run(play, (event_source){SOURCE_CREATURE, who->creature}, &call))
            call.chose = false;
        if (!turn_goes_on(play)) {
            open_next(play);
            return;
        }
    }
    ai_orders orders = {.kind = play->pack->creatures[who->creature].ai,
                        .wish = call.chose ? &call.choice : NULL};
    choice choice = ai_choose(play, &orders);
    turn_take(play, &choice);
}

/* Every turn shows something, so without scripts the limit on events bounds the time of a call. */
void turn_run_loop(play *play)
{
    battle *battle = play->battle;
    while (battle->outcome == OUTCOME_NONE) {
        play->actor = (int)battle->open;
        const participant *who = participant_at(play, play->actor);
        if (battle->turn_started && has_seat(who) &&
            ailment_control_of(play->pack, who) == CONTROL_NONE) {
            battle->waiting = true;
            return;
        }
        script_meter *meter = &play->events->script_work;
        if (play->events->count >= COMBAT_EVENTS_PER_CALL ||
            meter->spent >= COMBAT_SCRIPT_WORK_PER_CALL)
            return;
        meter_allow(meter, WORK_FOR_EFFECTS);
        if (battle->turn_started)
            take_turn_by_itself(play, who);
        else if (start_turn(play))
            grant_actions(play);
        else
            open_next(play);
    }
}
