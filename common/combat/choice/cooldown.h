/* Cooldowns belong to the participant and not to its form, so they outlast a transformation. */
#ifndef ONCEMORE_COMBAT_COOLDOWN_H
#define ONCEMORE_COMBAT_COOLDOWN_H

#include "common/combat/state.h"

/* The starts of turns until the spell is ready. */
static inline int cooldown_of(const participant *who, pack_index spell)
{
    for (int at = 0; at < who->cooldowns.count; at++)
        if (who->cooldowns.spells[at] == spell)
            return who->cooldowns.turns[at];
    return 0;
}

/* In a full list it replaces the one that would end first. */
void cooldown_start(participant *who, pack_index spell, uint8_t turns);

void cooldown_count_down(participant *who);

#endif
