/* The effects of spells and items. */
#ifndef ONCEMORE_COMBAT_EFFECTS_H
#define ONCEMORE_COMBAT_EFFECTS_H

#include "common/combat/play.h"

/* Whom a spell or an item is aimed at. */
typedef struct aim {
    participant_set targets;
    participant_set fallen; /* whom a `revive` reaches */
} aim;

/* `picked` counts only if the scope needs a pick. */
aim effects_aim(const battle *battle, int actor, target_scope scope, int picked, bool turncoat);

/* A heal before the caster's statuses, given what its dice rolled. */
int32_t effects_healing(const participant *caster, const participant *target,
                        const effect_def *effect, int32_t rolled);

/* An effect that stands alone. True if it did something. */
bool effects_apply_one(play *play, int target, const effect_def *effect);

/* Both leave costs and eliminations to the caller. */
void effects_cast(play *play, pack_index spell, aim aim);
void effects_use_item(play *play, pack_index item, aim aim);

#endif
