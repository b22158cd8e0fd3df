/* The effects of spells and items. */
#ifndef ONCEMORE_COMBAT_EFFECTS_H
#define ONCEMORE_COMBAT_EFFECTS_H

#include "common/combat/play.h"

/* Whom a spell or an item is aimed at. */
typedef struct aim {
    participant_set targets;
    participant_set fallen; /* whom a `revive` reaches */
    bool is_random;         /* it reaches one of the targets at a time */
} aim;

/* `picked` counts only if the scope needs a pick. */
aim effects_aim(const battle *battle, int actor, target_scope scope, int picked, bool turncoat);

/* An effect that stands alone. True if it did something. */
bool effects_apply_one(play *play, int target, const effect_def *effect);

/* Both leave costs and eliminations to the caller. */
void effects_cast(play *play, pack_index spell, aim aim);
void effects_use_item(play *play, pack_index item, aim aim);

bool effects_weapon_activates(const pack *pack, const participant *who);

/* The action `attack`: the plain one or the rules' spell, and then the weapon's script. */
void effects_attack(play *play, int target, bool pays);

#endif
