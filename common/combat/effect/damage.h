/* The one damage routine, and healing. Each adds to the shot under way. */
#ifndef ONCEMORE_COMBAT_DAMAGE_H
#define ONCEMORE_COMBAT_DAMAGE_H

#include "common/combat/effect/hits.h"

/* Both are true if the target itself took damage. */
bool damage_with_part(play *play, int target, const part *part);
bool damage_by_percent(play *play, int target, const effect_def *effect);

/* Meets the defenses, but cannot miss, crit or knock down. */
void damage_unerringly(play *play, int target, element element, int32_t amount);

/* Applies the actor's HEAL statuses. True if something was restored. */
bool damage_heal(play *play, int target, attribute attribute, int32_t amount);

/* Changes HP or SP by this amount, whatever the defenses, and shows it. */
combat_event *damage_directly(play *play, int target, attribute attribute, int32_t damage);

#endif
