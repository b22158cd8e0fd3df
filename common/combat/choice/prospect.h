/* What a choice would surely do to its targets, or surely fail to do. */
#ifndef ONCEMORE_COMBAT_PROSPECT_H
#define ONCEMORE_COMBAT_PROSPECT_H

#include "common/combat/combat.h"

/* Fills `knockdowns`, `wasted` and `wastes` of an option for participants[open]. */
void prospect_of_option(const battle *battle, combat_option *option);

#endif
