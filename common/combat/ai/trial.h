/* What a scripted spell or item is worth: it is tried on a copy of the battle, with rolls that are
 * made up, so that nothing is learned of the coming ones. */
#ifndef ONCEMORE_COMBAT_AI_TRIAL_H
#define ONCEMORE_COMBAT_AI_TRIAL_H

#include "common/combat/ai/survey.h"
#include "common/combat/effects.h"

/* False if the script failed. */
bool trial_appraise(const survey *survey, event_source tried, aim aim, int64_t *worth);

#endif
