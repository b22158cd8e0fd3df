/* The Merchant's Dice, as a client is shown them. */
#ifndef ONCEMORE_COMBAT_DICE_H
#define ONCEMORE_COMBAT_DICE_H

#include "common/combat/state.h"

typedef struct dice_view {
    int32_t tier; /* -1 for someone who only holds a gift */
    int32_t stacks, max_stacks, sevens;
    int32_t rolls_left; /* -1: no cap */
    milli crit_bonus;   /* with the chain */
    int64_t ready_at_ms;
    dice_advice advice;
} dice_view;

/* -1 without the ability. */
int32_t dice_tier_at(const creature_def *creature, int32_t level);

/* Both are false for someone who has neither the ability nor stacks. */
bool dice_view_of_participant(const battle *battle, int index, int64_t now_ms, dice_view *view);
bool dice_view_of_seat(const party *party, int seat, int64_t now_ms, dice_view *view);

#endif
