#include "common/combat/ai/ai.h"

#include "common/combat/ai/beginner.h"
#include "common/combat/ai/tactician.h"
#include "common/combat/choice/cooldown.h"
#include "common/combat/choice/cost.h"
#include "common/combat/dice/advice.h"
#include "common/combat/party/spellbook.h"
#include "common/combat/script/hook.h"
#include "common/combat/status/ailment.h"
#include "common/combat/turn/sides.h"

static choice aim_at_random(play *play, choice choice, target_scope scope)
{
    if (scope_needs_pick(scope))
        choice.target =
            roll_target(play, sides_in_scope(play->battle, play->actor, scope, choice.turncoat));
    return choice;
}

static choice attack_at_random(play *play, bool turncoat)
{
    return aim_at_random(play, (choice){INPUT_ATTACK, PACK_NONE, NOBODY, turncoat},
                         TARGET_ONE_ENEMY);
}

static choice attack_in_confusion(play *play, ailment_control control)
{
    bool own_side = control == CONTROL_CHARMED || roll_between(play, 0, 1);
    participant_set side = (own_side ? allies_of : opponents_of)(play->battle, play->actor);
    return (choice){INPUT_ATTACK, PACK_NONE, roll_target(play, side), false};
}

static bool may_pick(play *play, const participant *who, const spell_def *spell, bool turncoat)
{
    const battle *battle = play->battle;
    /* Both sides hold someone, so only a revival can lack a target. */
    bool possible = (spell->target != TARGET_DEAD && spell->target != TARGET_ALL_DEAD) ||
                    sides_in_scope(battle, play->actor, TARGET_DEAD, turncoat);
    if (spell->script)
        possible &= hook_allows(battle, play->actor, spell->script, &play->events->script_work);
    return possible & cost_is_affordable(battle, who, spell) &&
           formula_holds(battle, who, spell->delivery.usable);
}

static choice choose_at_random(play *play, bool turncoat)
{
    enum { RATINGS_IN_PLAY = 3 };
    const participant *who = participant_at(play, play->actor);
    spellbook book = spellbook_of(play->battle, who);
    milli weights[1 + PACK_MAX_SPELLS];
    int32_t ratings[1 + PACK_MAX_SPELLS], best_rating = 0;
    pack_index spells[1 + PACK_MAX_SPELLS];
    weights[0] = play->pack->creatures[who->creature].attack_weight;
    int count = 1;
    FOR_EACH_CASTABLE (at, spell, &book) {
        known_spell known = spellbook_entry(&book, at);
        if (cooldown_of(who, known.spell))
            continue;
        bool possible = may_pick(play, who, spell, turncoat);
        spells[count] = known.spell;
        ratings[count] = known.rating * possible;
        best_rating = (int32_t)greater(best_rating, ratings[count]);
        weights[count++] = known.weight * possible;
    }
    for (int at = 1; best_rating && at < count; at++)
        if (ratings[at])
            weights[at] = (milli)greater(0, ratings[at] - best_rating + RATINGS_IN_PLAY) * MILLI;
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
    spellbook book = spellbook_of(play->battle, participant_at(play, play->actor));
    const choice *wish = orders->wish;
    combat_input input = {.kind = wish->kind,
                          .target = wish->target,
                          .spell_index = spellbook_find(&book, wish->entry)};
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
    if (control == CONTROL_CONFUSED || control == CONTROL_CHARMED)
        return attack_in_confusion(play, control);
    if (control == CONTROL_STUNNED)
        return (choice){INPUT_PASS, PACK_NONE, NOBODY, false};
    choice granted;
    if (orders->wish && grant_wish(play, orders, &granted))
        return granted;
    if (control == CONTROL_NONE && orders->kind == AI_TACTICIAN)
        return tactician_choose(play, orders->stands_in, orders->people);
    if (control == CONTROL_NONE && orders->kind == AI_BEGINNER)
        return beginner_choose(play);
    return choose_at_random(play, control == CONTROL_TURNCOAT);
}
