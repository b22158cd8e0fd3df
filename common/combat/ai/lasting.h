/* What ailments, statuses and properties are worth to the tactician's side. */
#ifndef ONCEMORE_COMBAT_LASTING_H
#define ONCEMORE_COMBAT_LASTING_H

#include "common/combat/ai/survey.h"

/* Each is for a holder that has it with `turns` to go, and is negative if that is bad. */
int64_t lasting_ailment_worth(const survey *survey, int holder, pack_index ailment, int32_t turns);
int64_t lasting_status_worth(const survey *survey, int holder, const effect_def *effect,
                             int32_t turns);
int64_t lasting_property_worth(const survey *survey, int holder, pack_index property,
                               int32_t turns);

#endif
