/* The HP and SP that heroes carry from stop to stop. */
#ifndef ONCEMORE_JOURNEY_WOUNDS_H
#define ONCEMORE_JOURNEY_WOUNDS_H

#include "common/journey/journey.h"

/* Keeps what a fight has left of this hero. */
void wounds_carry(journey *journey, const party *party, const participant *who);

void wounds_rest(journey *journey, const party *party, milli percent);

#endif
