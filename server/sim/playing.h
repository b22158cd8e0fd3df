/* One run of a plan, which is a battle or a whole journey, played step by step. */
#ifndef ONCEMORE_SIM_PLAYING_H
#define ONCEMORE_SIM_PLAYING_H

#include "common/journey/journey.h"
#include "server/sim/plan.h"

/* Large: zero one for each thread and reuse it. */
typedef struct sim_playing {
    const sim_plan *plan;
    uint8_t seed[COMBAT_SEED_BYTES];
    party party;
    journey journey;
    combat_rng votes;

    int battles; /* begun so far */
    battle battle;
    bool hero_acted; /* in this battle */
    int64_t now_ms;
    combat_events events; /* of the latest call */
} sim_playing;

/* A run depends only on the plan and its number, which counts from 0. */
void sim_begin(sim_playing *playing, const sim_plan *plan, uint64_t number);

/* Starts the run's next battle, after any stops before it. False once the run is over. */
bool sim_next_battle(sim_playing *playing);

/* False, with nothing done, once the battle is over. The last step settles it. */
bool sim_step(sim_playing *playing);

#endif
