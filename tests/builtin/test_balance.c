/* The promises of docs/balance.md about single battles. */

#include "common/combat/party.h"
#include "tests/builtin/trials.h"

enum { BATTLES = 600 };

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
        /* In the crypt, unbroken chains of all-out attacks end one fight in five sooner. */
        assert_between("percent of 3 to 8 rounds", 100 * mean_of(usual, BATTLES), p == 4 ? 65 : 75,
                       100);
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
            needed += level_xp_needed(pack, pack->heroes.entries[0],
                                      3 * encounter->powerlevel - 2 + step);
        assert_between(encounter->name, mean_of(needed, xp), 1.01, 4);
    }
}

/* The party of the heroes whose bits are set. */
static const char *party_of(const pack *pack, unsigned heroes, buffer *names)
{
    names->length = 0;
    for (int i = 0; i < pack->heroes.count; i++)
        if (heroes >> i & 1)
            buffer_add_format(names, "%s%s", names->length ? "," : "",
                              pack->creatures[pack->heroes.entries[i]].name);
    return buffer_text(names);
}

static void every_hero_pair_and_trio_stands_a_chance_at_every_powerlevel(void **state)
{
    static const double least[] = {[1] = 50, [2] = 60, [3] = 65};
    const pack *pack = *state;
    buffer names = {0};
    for (unsigned heroes = 1; heroes < 1U << pack->heroes.count; heroes++) {
        int size = __builtin_popcount(heroes);
        for (int32_t p = 1; p <= POWERLEVELS && size < PARTY_SEATS; p++) {
            sim_request request = {party_of(pack, heroes, &names), .powerlevel = p,
                                   .ai = AI_TACTICIAN};
            /* Most are far from the line, so only the doubtful get a long run. */
            if (win_rate(pack, request, 12) < 90)
                assert_between(request.party, win_rate(pack, request, 120), least[size], 100);
        }
    }
    buffer_free(&names);
}

/* Fights fit a smaller party, so the measure is a hero who is there and only passes. */
static void every_hero_pulls_its_weight(void **state)
{
    static const char *const rows[][2] = {
        {"Merchant", "Merchant,Warden,Stargazer,Lamplighter"},
        {"Warden", "Merchant,Warden,Stargazer,Lamplighter"},
        {"Stargazer", "Merchant,Warden,Stargazer,Lamplighter"},
        {"Lamplighter", "Merchant,Warden,Stargazer,Lamplighter"},
        {"Falconer", "Merchant,Warden,Stargazer,Falconer"},
        {"Nightjar", "Merchant,Stargazer,Lamplighter,Nightjar"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        double playing = 0, idle = 0;
        for (int32_t p = 1; p <= POWERLEVELS; p++) {
            sim_request request = {.party = rows[i][1], .powerlevel = p, .ai = AI_TACTICIAN};
            playing += win_rate(*state, request, 32) / POWERLEVELS;
            request.idle = rows[i][0];
            idle += win_rate(*state, request, 32) / POWERLEVELS;
        }
        print_message("%s: %.1f %% playing, %.1f %% idle\n", rows[i][0], playing, idle);
        assert_between(rows[i][0], playing, 70, 98);
        assert_between(rows[i][0], idle, 0, playing - 15);
    }
}

static void a_party_one_step_too_high_still_gets_to_act(void **state)
{
    int64_t wipeouts = 0, battles = 0;
    for (int32_t p = 1; p < POWERLEVELS; p++) {
        sim_request request = {.powerlevel = p + 1, .level = 3 * p - 2, .ai = AI_RANDOM};
        sim_match match = play(*state, request, 1000);
        wipeouts += match.tallies[0].total.wipeouts;
        battles += match.tallies[0].total.battles;
        sim_match_free(&match);
    }
    assert_true(wipeouts * 1000 < battles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_powerlevel_is_fair_and_rewards_good_play),
        cmocka_unit_test(every_encounter_can_be_won_in_three_to_eight_rounds),
        cmocka_unit_test(two_to_four_wins_earn_the_next_three_levels),
        cmocka_unit_test(every_hero_pair_and_trio_stands_a_chance_at_every_powerlevel),
        cmocka_unit_test(every_hero_pulls_its_weight),
        cmocka_unit_test(a_party_one_step_too_high_still_gets_to_act),
    };
    return cmocka_run_group_tests(tests, load_builtin, free_builtin);
}
