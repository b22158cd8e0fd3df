#include "tests/builtin/trials.h"

sim_match play(const pack *pack, sim_request request, int64_t runs)
{
    sim_match match = {.pack_count = 1};
    buffer error = {0};
    request.seed = "balance";
    assert_true(sim_plan_init(&match.plans[0], pack, &request, &error));
    sim_run(&match, runs, sim_default_threads(), NULL);
    return match;
}

double percent_won(const outcome_counts *counts)
{
    return 100 * mean_of(counts->victories, counts->battles);
}

double win_rate(const pack *pack, sim_request request, int64_t runs)
{
    sim_match match = play(pack, request, runs);
    double rate = percent_won(&match.tallies[0].total);
    sim_match_free(&match);
    return rate;
}
