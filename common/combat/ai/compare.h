/* What a property changes for its holder. */
#ifndef ONCEMORE_COMBAT_AI_COMPARE_H
#define ONCEMORE_COMBAT_AI_COMPARE_H

#include "common/combat/ai/survey.h"

/* All in thousandths. */
typedef struct comparison {
    int64_t stronger; /* a share of what it deals */
    int64_t safer;    /* a share of what it takes */
    int64_t hp_regen; /* HP a turn */
} comparison;

/* With one stack of the property against none, whatever it holds now. */
comparison compare_with_property(const play *play, int holder, pack_index property);

#endif
