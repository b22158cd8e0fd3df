/* What a script will do: it is tried on a copy of the battle, with rolls that are
 * made up, so that nothing is learned of the coming ones. */
#ifndef ONCEMORE_COMBAT_AI_TRIAL_H
#define ONCEMORE_COMBAT_AI_TRIAL_H

#include "common/combat/ai/survey.h"
#include "common/combat/effect/effects.h"

/* False if the script failed. */
bool trial_appraise(const survey *survey, event_source tried, aim aim, int64_t *worth);

/* What a foe's next turn would do to the actor's HP, in thousandths. */
typedef struct threat {
    int64_t amount, chance;
    bool knocks_down;
} threat;

/* False unless the foe's script settles that turn, as it does after a warning. */
bool trial_foresee(const play *play, int foe, threat *threat);

#endif
