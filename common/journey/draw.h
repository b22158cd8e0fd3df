/* All that a journey leaves to chance. */
#ifndef ONCEMORE_JOURNEY_DRAW_H
#define ONCEMORE_JOURNEY_DRAW_H

#include "common/journey/journey.h"

/* Fills the choices of the present stop. */
void draw_choices(journey *journey);

/* It tells nothing of the journey's seed, so a battle may reveal it. */
void draw_battle_seed(const journey *journey, uint8_t seed[COMBAT_SEED_BYTES]);

#endif
