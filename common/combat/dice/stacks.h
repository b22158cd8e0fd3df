/* The rules of Dice stacks, in a battle and between battles. dice.h shows them to a client. */
#ifndef ONCEMORE_COMBAT_STACKS_H
#define ONCEMORE_COMBAT_STACKS_H

#include "common/combat/play.h"

enum { TIER_NONE = -1, TIER_LUCKY_STREAK = 2, TIER_PROBABILITY_MASTER = 3 };

int32_t stacks_tier_at(const creature_def *creature, int32_t level);

static inline int32_t stacks_tier_of(const pack *pack, const participant *who)
{
    return stacks_tier_at(&pack->creatures[who->creature], who->level);
}

/* Someone's Dice with the tier that governs them. */
typedef struct dice_holder {
    dice_state *state;
    int32_t tier;
} dice_holder;

int32_t stacks_cap(const dice_rules *rules, int32_t tier);
milli stacks_crit_from_stacks(const dice_rules *rules, const dice_state *state, int32_t tier);
milli stacks_crit_bonus(const dice_rules *rules, const dice_state *state, int32_t tier,
                        int64_t now_ms);
bool stacks_assure_crit(const dice_rules *rules, const dice_state *state, int32_t tier);

bool stacks_have_allowance(const dice_rules *rules, const dice_state *state);

/* A roll that nothing has refused, without its cooldown. */
void stacks_add(const dice_rules *rules, dice_holder holder);

combat_result stacks_roll(const dice_rules *rules, dice_holder holder, int64_t now_ms);

/* `ally.state` is NULL if the target is no ally. */
combat_result stacks_share(const dice_rules *rules, dice_holder holder, dice_holder ally,
                           int32_t stacks, int64_t now_ms);

/* What a crit does to the Dice. Returns the stacks consumed. */
int32_t stacks_consume(const dice_rules *rules, dice_holder holder, int64_t now_ms);

/* Raises an amount by the actor's banked sevens, and spends them. */
int32_t stacks_spend_sevens(play *play, int32_t amount);

dice_holder stacks_holder_at(const play *play, int index);
void stacks_show_gain(play *play, int target, int32_t gained);

/* The actor's INPUT_DICE_ROLL or INPUT_DICE_SHARE. */
combat_result stacks_apply_input(play *play, const combat_input *input);

#endif
