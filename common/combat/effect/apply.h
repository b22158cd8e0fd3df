/* What each kind of effect does to one target. */
#ifndef ONCEMORE_COMBAT_APPLY_H
#define ONCEMORE_COMBAT_APPLY_H

#include "common/combat/exchange.h"

/* A percent, before the hit bonus for an ailment. */
milli effect_chance(const exchange *exchange, const effect_def *effect);

/* A heal before the caster's statuses, given what its dice or its formula came to. */
int32_t effect_healing(const exchange *exchange, const effect_def *effect, int32_t rolled);

/* True if it did something; for `damage`, if it hurt the target. */
bool effect_apply(play *play, int target, const effect_def *effect);

#endif
