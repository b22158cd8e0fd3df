/* The start of a battle. */
#ifndef ONCEMORE_COMBAT_OPENING_H
#define ONCEMORE_COMBAT_OPENING_H

#include "common/combat/combat.h"

/* The heroes as a battle would open, with nobody to fight. `boons` may be NULL. */
void opening_preview(battle *battle, const party *party, const boon_list *boons,
                     combat_events *scratch);

#endif
