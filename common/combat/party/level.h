/* What a battle leaves the party: XP, levels and loot. */
#ifndef ONCEMORE_COMBAT_LEVEL_H
#define ONCEMORE_COMBAT_LEVEL_H

#include "common/combat/state.h"

/* Sets the party's level and XP to those of its highest hero. Level 1 without XP counts as none. */
void level_record_highest(party *party);

#endif
