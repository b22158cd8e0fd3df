/* What each seat's hero has done, added up from events. */
#ifndef ONCEMORE_COMBAT_TALLY_H
#define ONCEMORE_COMBAT_TALLY_H

#include "common/combat/combat.h"

typedef struct seat_tally {
    int32_t damage, healing, taken; /* of HP */
    int32_t knockdowns, eliminations, batons, all_outs;
} seat_tally;

/* Adds the events of one call. */
void combat_tally(seat_tally tallies[PARTY_SEATS], const battle *battle,
                  const combat_events *events);

#endif
