/* What ailments, statuses and properties are worth to the tactician's side. */
#ifndef ONCEMORE_COMBAT_LASTING_H
#define ONCEMORE_COMBAT_LASTING_H

#include "common/combat/ai/survey.h"

/* The worth of the blows that the holder can expect in a round, of those that a filter meets. */
int64_t lasting_incoming(const survey *survey, int holder, element_set filter);

/* Each is for a holder that has it with `turns` to go, and is negative if that is bad. */
int64_t lasting_ailment_worth(const survey *survey, int holder, pack_index ailment, int32_t turns);
int64_t lasting_status_worth(const survey *survey, int holder, const effect_def *effect,
                             int32_t turns);

/* What applying it now would add. Renewing gains only the turns that it adds. */
int64_t lasting_status_gain(const survey *survey, int holder, const effect_def *effect);
/* `turns` may be 0 for the property's own. */
int64_t lasting_property_gain(const survey *survey, int holder, pack_index property, int32_t turns);

/* 0 if it does not hold it. */
int64_t lasting_property_loss(const survey *survey, int holder, pack_index property);

#endif
