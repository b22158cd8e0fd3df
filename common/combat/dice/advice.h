/* When to roll the Dice and when to use them. */
#ifndef ONCEMORE_COMBAT_ADVICE_H
#define ONCEMORE_COMBAT_ADVICE_H

#include "common/combat/dice/stacks.h"

/* The rolls that the AI makes before it acts. */
void advice_roll_for_ai(play *play);

/* What the advice needs to know of the battle. */
typedef struct dice_outlook {
    bool calm;       /* the holder's side has lost little HP */
    bool foe_is_low; /* some opponent has little left */
} dice_outlook;

dice_outlook dice_outlook_of(const battle *battle, int index);
dice_advice dice_advise(const dice_rules *rules, const dice_state *state, int32_t tier,
                        dice_outlook outlook);

#endif
