#include "common/combat/dice.h"

#include "common/combat/dice/advice.h"

int32_t dice_tier_at(const creature_def *creature, int32_t level)
{
    return stacks_tier_at(creature, level);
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
