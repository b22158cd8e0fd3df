/* Choosing for foes, bots and the afflicted. */
#ifndef ONCEMORE_COMBAT_AI_H
#define ONCEMORE_COMBAT_AI_H

#include "common/combat/action.h"

/* Rolls the actor's Dice, then chooses. An ailment's control overrules `kind`. */
choice ai_choose(play *play, ai_kind kind, bool stands_in);

#endif
