/* Seeded runs of the simulator. */
#ifndef ONCEMORE_TESTS_BUILTIN_TRIALS_H
#define ONCEMORE_TESTS_BUILTIN_TRIALS_H

#include "server/sim/estimate.h"
#include "server/sim/run.h"
#include "tests/builtin/builtin.h"

/* The caller frees it with sim_match_free. */
sim_match play(const pack *pack, sim_request request, int64_t runs);

double percent_won(const outcome_counts *counts);
double win_rate(const pack *pack, sim_request request, int64_t runs);

#endif
