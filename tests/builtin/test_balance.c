/* The promises of docs/balance.md. The margins keep them true for a run of 400 on any seed. */
#include <stdio.h>

#include "common/combat/party.h"
#include "server/sim/estimate.h"
#include "server/sim/run.h"
#include "tests/builtin/builtin.h"

enum { BATTLES = 1200 };

static sim_match play(const pack *pack, sim_request request, int64_t battles)
{
    sim_match match = {.pack_count = 1};
    buffer error = {0};
    request.seed = "balance";
    assert_true(sim_plan_init(&match.plans[0], pack, &request, &error));
    sim_run(&match, battles, sim_default_threads(), NULL);
    return match;
}

static double percent_won(const outcome_counts *counts)
{
    return 100 * mean_of(counts->victories, counts->battles);
}

static double win_rate(const pack *pack, sim_request request, int64_t battles)
{
    sim_match match = play(pack, request, battles);
    double rate = percent_won(&match.tallies[0].total);
    sim_match_free(&match);
    return rate;
}

static void each_powerlevel_is_fair_and_rewards_good_play(void **state)
{
    assert_between("the first powerlevel",
                   win_rate(*state, (sim_request){.powerlevel = 1, .ai = AI_TACTICIAN}, BATTLES),
                   93, 100);
    for (int32_t p = 2; p <= POWERLEVELS; p++) {
        double good = win_rate(*state, (sim_request){.powerlevel = p, .ai = AI_TACTICIAN}, BATTLES);
        double random = win_rate(*state, (sim_request){.powerlevel = p, .ai = AI_RANDOM}, BATTLES);
        print_message("powerlevel %d: tactician %.1f %%, random %.1f %%\n", p, good, random);
        assert_between("tactician", good, 79, 94.5);
        assert_between("random", random, 0, good - 30);
    }
}

static void every_encounter_can_be_won_in_three_to_eight_rounds(void **state)
{
    const pack *pack = *state;
    for (int32_t p = 1; p <= POWERLEVELS; p++) {
        sim_match match = play(pack, (sim_request){.powerlevel = p, .ai = AI_TACTICIAN}, BATTLES);
        const sim_tally *tally = &match.tallies[0];
        for (uint32_t i = 0; i < pack->counts[PACK_ENCOUNTERS]; i++) {
            const outcome_counts *counts = &tally->encounters[i];
            if (pack->encounters[i].powerlevel != p)
                continue;
            assert_between(pack->encounters[i].name, percent_won(counts), 60, 100);
            assert_between(pack->encounters[i].name, mean_of(counts->rounds, counts->battles), 3,
                           8);
        }
        int64_t usual = 0;
        for (int rounds = 3; rounds <= 8; rounds++)
            usual += tally->lengths[rounds];
        assert_between("percent of 3 to 8 rounds", 100 * mean_of(usual, BATTLES), 75, 100);
        assert_int_equal(tally->total.draws, 0);
        sim_match_free(&match);
    }
}

static void two_to_four_wins_earn_the_next_three_levels(void **state)
{
    const pack *pack = *state;
    for (uint32_t i = 0; i < pack->counts[PACK_ENCOUNTERS]; i++) {
        const encounter_def *encounter = &pack->encounters[i];
        int32_t xp = 0, needed = 0;
        for (int foe = 0; foe < encounter->enemies.count; foe++)
            xp += pack->creatures[encounter->enemies.entries[foe]].enemy_xp;
        for (int32_t step = 0; step < 3; step++)
            needed += level_xp_needed(3 * encounter->powerlevel - 2 + step);
        assert_between(encounter->name, mean_of(needed, xp), 1.01, 4);
    }
}

/* A seat that holds any hero must be worth much more than an empty one. */
static void every_hero_pulls_its_weight(void **state)
{
    static const char *const rows[][2] = {
        {"Merchant", "Warden,Stargazer,Lamplighter"},
        {"Warden", "Merchant,Stargazer,Lamplighter"},
        {"Stargazer", "Merchant,Warden,Lamplighter"},
        {"Lamplighter", "Merchant,Warden,Stargazer"},
        {"Falconer", "Merchant,Warden,Stargazer"},
        {"Nightjar", "Merchant,Stargazer,Lamplighter"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char party[80];
        snprintf(party, sizeof party, "%s,%s", rows[i][1], rows[i][0]);
        double with = 0, without = 0;
        for (int32_t p = 1; p <= POWERLEVELS; p++) {
            sim_request request = {.party = party, .powerlevel = p, .ai = AI_TACTICIAN};
            with += win_rate(*state, request, 100) / POWERLEVELS;
            request.party = rows[i][1];
            without += win_rate(*state, request, 100) / POWERLEVELS;
        }
        print_message("%s: %.1f %% with, %.1f %% without\n", rows[i][0], with, without);
        assert_between(rows[i][0], with, 70, 98);
        assert_between(rows[i][0], without, 0, with - 15);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_powerlevel_is_fair_and_rewards_good_play),
        cmocka_unit_test(every_encounter_can_be_won_in_three_to_eight_rounds),
        cmocka_unit_test(two_to_four_wins_earn_the_next_three_levels),
        cmocka_unit_test(every_hero_pulls_its_weight),
    };
    return cmocka_run_group_tests(tests, load_builtin, free_builtin);
}
