#include "common/combat/dice/advice.h"

#include "common/combat/party/creature.h"

enum {
    CALM_LOSS_PERCENT = 30,
    LOW_HP_PERCENT = 30,
    FEW_STACKS = 20,
    MANY_STACKS = 40,
    USEFUL_CRIT = 15 * MILLI,
    AI_THINKING_MS = 5000,
};

dice_outlook dice_outlook_of(const battle *battle, int index)
{
    dice_outlook outlook = {0};
    int64_t lost = 0, total = 0;
    for (int at = 0; at < battle->participant_count; at++) {
        const participant *who = &battle->participants[at];
        int64_t hp = who->hp, max_hp = who->values.max_hp;
        if (who->in_party == battle->participants[index].in_party) {
            lost += max_hp - hp;
            total += max_hp;
        } else if (who->out == OUT_NOT && hp * 100 < max_hp * LOW_HP_PERCENT) {
            outlook.foe_is_low = true;
        }
    }
    outlook.calm = lost * 100 < total * CALM_LOSS_PERCENT;
    return outlook;
}

dice_advice dice_advise(const dice_rules *rules, const dice_state *state, int32_t tier,
                        dice_outlook outlook)
{
    if (outlook.calm && state->stacks < FEW_STACKS)
        return ADVICE_KEEP_STACKING;
    if (outlook.foe_is_low && stacks_crit_from_stacks(rules, state, tier) > USEFUL_CRIT)
        return ADVICE_USE_NOW;
    return state->stacks >= MANY_STACKS ? ADVICE_USE_NEXT : ADVICE_EVALUATE;
}

/* The AI takes no time on the clock, so it gets the rolls that fit a player's pause instead. */
void advice_roll_for_ai(play *play)
{
    const dice_rules *rules = &play->pack->dice;
    dice_holder holder = stacks_holder_at(play, play->actor);
    if (holder.tier == TIER_NONE)
        return;
    int64_t most = lesser(AI_THINKING_MS / greater(1, rules->tiers[holder.tier].cooldown_ms),
                          stacks_cap(rules, holder.tier) - holder.state->stacks);
    dice_outlook outlook = dice_outlook_of(play->battle, play->actor);
    int32_t gained = 0;
    for (; gained < most && stacks_have_allowance(rules, holder.state); gained++) {
        dice_advice advice = dice_advise(rules, holder.state, holder.tier, outlook);
        if (advice == ADVICE_USE_NOW || advice == ADVICE_USE_NEXT)
            break;
        stacks_add(rules, holder);
    }
    if (gained)
        stacks_show_gain(play, play->actor, gained);
}
