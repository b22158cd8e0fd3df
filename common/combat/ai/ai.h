/* Choosing for foes, bots and the afflicted. */
#ifndef ONCEMORE_COMBAT_AI_H
#define ONCEMORE_COMBAT_AI_H

#include "common/combat/choice/action.h"

typedef struct ai_orders {
    ai_kind kind;
    bool stands_in; /* as in combat_input, like `people` */
    uint8_t people;
    const choice *wish; /* a script's, which holds if it can be made; or NULL */
} ai_orders;

/* Rolls the actor's Dice, then chooses. An ailment's control overrules the orders. */
choice ai_choose(play *play, const ai_orders *orders);

#endif
