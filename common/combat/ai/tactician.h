/* The AI that plays well: it appraises every choice on every target and takes the best. It rolls
 * nothing and knows only what the dump and the pack tell any player. */
#ifndef ONCEMORE_COMBAT_TACTICIAN_H
#define ONCEMORE_COMBAT_TACTICIAN_H

#include "common/combat/choice/action.h"

/* `stands_in` and `people` are as in combat_input. */
choice tactician_choose(play *play, bool stands_in, unsigned people);

/* The same spell or attack, on its best target. */
choice tactician_aim(play *play, choice choice);

#endif
