#include "common/combat/dice/stacks.h"

#include "common/combat/turn/sides.h"

int32_t stacks_tier_at(const creature_def *creature, int32_t level)
{
    int32_t tier = TIER_NONE;
    while (tier + 1 < creature->dice_level_count && level >= creature->dice_levels[tier + 1])
        tier++;
    return tier;
}

/* A gift to someone without Dice follows tier 0. */
static const dice_tier *numbers_of(const dice_rules *rules, int32_t tier)
{
    return &rules->tiers[tier == TIER_NONE ? 0 : tier];
}

static int64_t time_after(int64_t now_ms, int32_t delay_ms)
{
    return lesser(clamp(now_ms, 0, COMBAT_MAX_TIME_MS) + delay_ms, COMBAT_MAX_TIME_MS);
}

int32_t stacks_cap(const dice_rules *rules, int32_t tier)
{
    return tier == TIER_NONE ? rules->max_shared_stacks : rules->tiers[tier].max_stacks;
}

milli stacks_crit_from_stacks(const dice_rules *rules, const dice_state *state, int32_t tier)
{
    return saturate((int64_t)state->stacks * numbers_of(rules, tier)->crit_per_stack);
}

milli stacks_crit_bonus(const dice_rules *rules, const dice_state *state, int32_t tier,
                        int64_t now_ms)
{
    milli chain = now_ms < state->chain_until_ms ? rules->chain_crit : 0;
    return saturate((int64_t)stacks_crit_from_stacks(rules, state, tier) + chain);
}

bool stacks_assure_crit(const dice_rules *rules, const dice_state *state, int32_t tier)
{
    return tier >= TIER_PROBABILITY_MASTER && state->stacks >= rules->sure_crit_stacks;
}

bool stacks_have_allowance(const dice_rules *rules, const dice_state *state)
{
    return rules->rolls_per_turn < 0 || state->rolls_used < rules->rolls_per_turn;
}

static bool is_ready(const dice_rules *rules, const dice_state *state, int64_t now_ms)
{
    return now_ms >= state->ready_at_ms && stacks_have_allowance(rules, state);
}

static void spend_allowance(dice_state *state)
{
    state->rolls_used = saturate((int64_t)state->rolls_used + 1);
}

void stacks_add(const dice_rules *rules, dice_holder holder)
{
    dice_state *state = holder.state;
    state->stacks++;
    if (holder.tier >= TIER_LUCKY_STREAK && rules->seven_every > 0 &&
        state->stacks % rules->seven_every == 0 && state->sevens < rules->max_sevens)
        state->sevens++;
    spend_allowance(state);
}

static void start_cooldown(const dice_rules *rules, dice_holder holder, int64_t now_ms)
{
    holder.state->ready_at_ms = time_after(now_ms, rules->tiers[holder.tier].cooldown_ms);
}

combat_result stacks_roll(const dice_rules *rules, dice_holder holder, int64_t now_ms)
{
    if (holder.tier == TIER_NONE)
        return COMBAT_NO_DICE;
    if (!is_ready(rules, holder.state, now_ms))
        return COMBAT_COOLDOWN;
    if (holder.state->stacks >= stacks_cap(rules, holder.tier))
        return COMBAT_DICE_FULL;
    stacks_add(rules, holder);
    start_cooldown(rules, holder, now_ms);
    return COMBAT_OK;
}

combat_result stacks_share(const dice_rules *rules, dice_holder holder, dice_holder ally,
                           int32_t stacks, int64_t now_ms)
{
    if (holder.tier < TIER_PROBABILITY_MASTER)
        return COMBAT_NO_DICE;
    if (!ally.state || ally.state == holder.state)
        return COMBAT_BAD_TARGET;
    if (!is_ready(rules, holder.state, now_ms))
        return COMBAT_COOLDOWN;
    if (stacks > rules->max_shared_stacks ||
        stacks > stacks_cap(rules, ally.tier) - ally.state->stacks)
        return COMBAT_DICE_FULL;
    if (stacks < 1 || stacks > holder.state->stacks)
        return COMBAT_CANNOT_PAY;
    holder.state->stacks -= stacks;
    ally.state->stacks += stacks;
    spend_allowance(holder.state);
    start_cooldown(rules, holder, now_ms);
    return COMBAT_OK;
}

int32_t stacks_consume(const dice_rules *rules, dice_holder holder, int64_t now_ms)
{
    int32_t consumed = holder.state->stacks;
    if (holder.tier >= TIER_LUCKY_STREAK) {
        consumed = (consumed + 1) / 2;
        holder.state->chain_until_ms = time_after(now_ms, rules->chain_ms);
    }
    holder.state->stacks -= consumed;
    return consumed;
}

int32_t stacks_spend_sevens(play *play, int32_t amount)
{
    dice_state *state = &participant_at(play, play->actor)->dice;
    if (!state->sevens)
        return amount;
    int64_t bonus = (int64_t)state->sevens * play->pack->dice.seven_bonus;
    int32_t raised = percent_of(amount, MILLI_100_PERCENT + bonus);
    TRACE(play, "# lucky sevens raise # to #", state->sevens, amount, raised);
    state->sevens = 0;
    return raised;
}

dice_holder stacks_holder_at(const play *play, int index)
{
    participant *who = participant_at(play, index);
    return (dice_holder){&who->dice, stacks_tier_of(play->pack, who)};
}

void stacks_show_gain(play *play, int target, int32_t gained)
{
    combat_event *event = show_alone(play, EVENT_DICE, target);
    event->source = (event_source){SOURCE_DICE, 0};
    event->amount = gained;
    event->left = participant_at(play, target)->dice.stacks;
}

combat_result stacks_apply_input(play *play, const combat_input *input)
{
    const dice_rules *rules = &play->pack->dice;
    dice_holder holder = stacks_holder_at(play, play->actor);
    if (holder.tier != TIER_NONE && participant_at(play, play->actor)->out != OUT_NOT)
        return COMBAT_WRONG_PHASE;
    if (input->kind == INPUT_DICE_ROLL) {
        combat_result result = stacks_roll(rules, holder, play->now_ms);
        if (result == COMBAT_OK)
            stacks_show_gain(play, play->actor, 1);
        return result;
    }
    dice_holder ally = {NULL, TIER_NONE};
    unsigned others = allies_of(play->battle, play->actor) & ~only(play->actor);
    int target = input->target == NOBODY && is_single(others) ? first_in(others) : input->target;
    if (target >= 0 && target < play->battle->participant_count && has_bit(others, target))
        ally = stacks_holder_at(play, target);
    combat_result result = stacks_share(rules, holder, ally, input->stacks, play->now_ms);
    if (result == COMBAT_OK)
        stacks_show_gain(play, target, input->stacks);
    return result;
}
