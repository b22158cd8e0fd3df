/* Whose turn comes next, and when a round ends. */
#ifndef ONCEMORE_COMBAT_ORDER_H
#define ONCEMORE_COMBAT_ORDER_H

#include "common/combat/play.h"

/* What a participant's gauge fills to for a turn on a timeline. Most speeds divide it. */
#define GAUGE_FULL INT64_C(720720000000)

/* Gives the participants their indices, the fastest first. */
void order_line_up(play *play);

/* Opens the first participant of a round. */
void order_begin_round(play *play);

/* Opens the next participant of this round; false if it is over. */
bool order_advance(play *play);

/* Whether its next turn is still in this round. */
bool order_is_still_to_come(const battle *battle, int index);

#endif
