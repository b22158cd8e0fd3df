#include "common/combat/ai/ai.h"

#include "common/combat/ai/beginner.h"
#include "common/combat/ai/tactician.h"
#include "common/combat/choice/cooldown.h"
#include "common/combat/choice/cost.h"
#include "common/combat/dice/advice.h"
#include "common/combat/script/hook.h"
#include "common/combat/status/ailment.h"
#include "common/combat/turn/sides.h"

static choice aim_at_random(play *play, choice choice, target_scope scope)
{
    if (scope_needs_pick(scope))
        choice.target =
            roll_member(play, sides_in_scope(play->battle, play->actor, scope, choice.turncoat),
                        "target pick # of #");
    return choice;
}

static choice attack_at_random(play *play, bool turncoat)
{
    return aim_at_random(play, (choice){INPUT_ATTACK, PACK_NONE, NOBODY, turncoat},
                         TARGET_ONE_ENEMY);
}

static choice choose_at_random(play *play, bool turncoat)
{
    const participant *who = participant_at(play, play->actor);
    const creature_def *creature = &play->pack->creatures[who->creature];
    milli weights[1 + PACK_MAX_SPELLS];
    pack_index spells[1 + PACK_MAX_SPELLS];
    weights[0] = creature->attack_weight;
    int count = 1;
    FOR_EACH_IN (at, who->active_spells) {
        const known_spell *known = &creature->spells[at];
        if (cooldown_of(who, known->spell))
            continue;
        const spell_def *spell = &play->pack->spells[known->spell];
        /* Both sides hold someone, so only a revival can lack a target. */
        bool has_target = spell->target != TARGET_DEAD ||
                          sides_in_scope(play->battle, play->actor, TARGET_DEAD, turncoat);
        if (spell->script)
            has_target &=
                hook_allows(play->battle, play->actor, spell->script, &play->events->script_work);
        spells[count] = known->spell;
        weights[count++] = known->weight * (has_target & cost_is_affordable(who, spell));
    }
    int picked = roll_weighted(play, weights, count, "action pick ~ of ~");
    if (picked == NOBODY)
        return (choice){INPUT_PASS, PACK_NONE, NOBODY, false};
    if (picked == 0)
        return attack_at_random(play, turncoat);
    pack_index spell = spells[picked];
    return aim_at_random(play, (choice){INPUT_SPELL, spell, NOBODY, turncoat},
                         play->pack->spells[spell].target);
}

/* False if it cannot be made. A target that the script left open is chosen by the AI. */
static bool grant_wish(play *play, const ai_orders *orders, choice *granted)
{
    const participant *who = participant_at(play, play->actor);
    const choice *wish = orders->wish;
    combat_input input = {.kind = wish->kind, .target = wish->target, .spell_index = -1};
    FOR_EACH_IN (at, who->active_spells)
        if (play->pack->creatures[who->creature].spells[at].spell == wish->entry)
            input.spell_index = at;
    target_scope scope = action_scope(play->pack, wish);
    bool is_open = wish->target == NOBODY && scope_needs_pick(scope);
    if (is_open)
        input.target = first_in(sides_in_scope(play->battle, play->actor, scope, false));
    if (action_check(play, &input, granted) != COMBAT_OK)
        return false;
    if (is_open)
        *granted = orders->kind == AI_TACTICIAN ? tactician_aim(play, *granted)
                                                : aim_at_random(play, *granted, scope);
    return true;
}

choice ai_choose(play *play, const ai_orders *orders)
{
    play->source = (event_source){SOURCE_NONE, 0};
    play->target = NOBODY;
    meter_allow(&play->events->script_work, WORK_FOR_THINKING);
    advice_roll_for_ai(play);
    ailment_control control = ailment_control_of(play->pack, participant_at(play, play->actor));
    if (control == CONTROL_BERSERK)
        return attack_at_random(play, false);
    choice granted;
    if (orders->wish && grant_wish(play, orders, &granted))
        return granted;
    if (control == CONTROL_NONE && orders->kind == AI_TACTICIAN)
        return tactician_choose(play, orders->stands_in, orders->people);
    if (control == CONTROL_NONE && orders->kind == AI_BEGINNER)
        return beginner_choose(play);
    return choose_at_random(play, control == CONTROL_TURNCOAT);
}
