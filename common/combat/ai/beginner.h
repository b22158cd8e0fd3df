/* The AI that plays as a sensible newcomer does: a weakness, else healing for an ally in a bad way,
 * else its strongest spell. It uses no item and no team move. */
#ifndef ONCEMORE_COMBAT_AI_BEGINNER_H
#define ONCEMORE_COMBAT_AI_BEGINNER_H

#include "common/combat/play.h"

choice beginner_choose(play *play);

#endif
