#include "common/combat/dice.h"

#include "common/combat/sides.h"
#include "common/combat/stacks.h"

enum {
    CALM_LOSS_PERCENT = 30,
    LOW_HP_PERCENT = 30,
    FEW_STACKS = 20,
    MANY_STACKS = 40,
    USEFUL_CRIT = 15 * MILLI,
};

int32_t dice_tier_at(const creature_def *creature, int32_t level)
{
    int32_t tier = TIER_NONE;
    while (tier + 1 < creature->dice_level_count && level >= creature->dice_levels[tier + 1])
        tier++;
    return tier;
}

dice_outlook dice_outlook_of(const battle *battle, int index)
{
    dice_outlook outlook = {0};
    int64_t lost = 0, total = 0;
    for (int at = 0; at < battle->participant_count; at++) {
        const participant *who = &battle->participants[at];
        int64_t hp = who->hp, max_hp = who->values.max_hp;
        if (is_hero(who) == is_hero(&battle->participants[index])) {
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

static dice_view view_of(const dice_rules *rules, const dice_state *state, int32_t tier,
                         dice_outlook outlook, int64_t now_ms)
{
    int32_t cap = rules->rolls_per_turn;
    return (dice_view){
        .tier = tier,
        .stacks = state->stacks,
        .max_stacks = stacks_cap(rules, tier),
        .sevens = state->sevens,
        .rolls_left = cap < 0 ? -1 : (int32_t)greater(0, cap - state->rolls_used),
        .crit_bonus = stacks_crit_bonus(rules, state, tier, now_ms),
        .ready_at_ms = state->ready_at_ms,
        .advice = dice_advise(rules, state, tier, outlook),
    };
}

bool dice_view_of_participant(const battle *battle, int index, int64_t now_ms, dice_view *view)
{
    const participant *who = &battle->participants[index];
    int32_t tier = stacks_tier_of(battle->pack, who);
    if (tier == TIER_NONE && !who->dice.stacks)
        return false;
    *view = view_of(&battle->pack->dice, &who->dice, tier, dice_outlook_of(battle, index), now_ms);
    return true;
}

bool dice_view_of_seat(const party *party, int seat, int64_t now_ms, dice_view *view)
{
    const hero *who = &party->heroes[seat];
    if (who->creature == PACK_NONE)
        return false;
    int32_t tier = dice_tier_at(&party->pack->creatures[who->creature], who->level);
    if (tier == TIER_NONE && !who->dice.stacks)
        return false;
    *view = view_of(&party->pack->dice, &who->dice, tier, (dice_outlook){.calm = true}, now_ms);
    return true;
}
