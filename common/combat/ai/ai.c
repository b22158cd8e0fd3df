#include "common/combat/ai/ai.h"

#include "common/combat/ai/tactician.h"
#include "common/combat/ailment.h"
#include "common/combat/cost.h"
#include "common/combat/sides.h"
#include "common/combat/stacks.h"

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
        const spell_def *spell = &play->pack->spells[known->spell];
        /* Both sides hold someone, so only a revival can lack a target. */
        bool has_target = spell->target != TARGET_DEAD ||
                          sides_in_scope(play->battle, play->actor, TARGET_DEAD, turncoat);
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

choice ai_choose(play *play, ai_kind kind, bool stands_in)
{
    play->source = (event_source){SOURCE_NONE, 0};
    play->target = NOBODY;
    stacks_roll_for_ai(play);
    ailment_control control = ailment_control_of(play->pack, participant_at(play, play->actor));
    if (control == CONTROL_BERSERK)
        return attack_at_random(play, false);
    if (control == CONTROL_NONE && kind == AI_TACTICIAN)
        return tactician_choose(play, stands_in);
    return choose_at_random(play, control == CONTROL_TURNCOAT);
}
