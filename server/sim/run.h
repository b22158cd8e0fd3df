/* Many battles on several threads, with the results that one thread would give. */
#ifndef ONCEMORE_SIM_RUN_H
#define ONCEMORE_SIM_RUN_H

#include "server/sim/progress.h"
#include "server/sim/tally.h"

enum { SIM_MAX_PACKS = 2, SIM_MAX_THREADS = 256 };

/* One request, put to one pack or to two that are compared on the same seeds. */
typedef struct sim_match {
    int pack_count;
    sim_plan plans[SIM_MAX_PACKS];

    sim_tally tallies[SIM_MAX_PACKS];   /* filled by sim_run */
    int64_t won_only_by[SIM_MAX_PACKS]; /* seeds that the other pack's party did not win */
} sim_match;

/* `progress` may be NULL. */
void sim_run(sim_match *match, int64_t battles, int threads, sim_progress *progress);
void sim_match_free(sim_match *match);

/* The cores that this process may use. */
int sim_default_threads(void);

#endif
