/* Buildup: what hits leave behind, until it overloads or decays. */
#ifndef ONCEMORE_COMBAT_BUILDUP_H
#define ONCEMORE_COMBAT_BUILDUP_H

#include "common/combat/play.h"

enum { BUILDUP_OVERLOAD = 100 };

void buildup_add(play *play, int receiver, element element, milli factor, int hits);
void buildup_decay(play *play, int holder);

#endif
