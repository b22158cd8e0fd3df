/* Ailments: a participant has at most one. */
#ifndef ONCEMORE_COMBAT_AILMENT_H
#define ONCEMORE_COMBAT_AILMENT_H

#include "common/combat/play.h"

/* Both are false if nothing changed. */
bool ailment_inflict(play *play, int target, const effect_def *effect);
bool ailment_cure(play *play, int target, const effect_def *effect);

bool ailment_is_cured_by(const participant *who, const effect_def *effect);

/* By its ailment or its properties. */
static inline ailment_control ailment_control_of(const pack *pack, const participant *who)
{
    ailment_control by_ailment =
        who->ailment == PACK_NONE ? CONTROL_NONE : pack->ailments[who->ailment].control;
    return by_ailment > who->values.control ? by_ailment : who->values.control;
}

/* Every hit lands on someone who is down or helpless. */
static inline bool is_defenseless(const pack *pack, const participant *who)
{
    return who->down || (who->ailment != PACK_NONE && pack->ailments[who->ailment].helpless);
}

#endif
