/* The promises of docs/balance.md about journeys. */
#include "common/script/script.h"
#include "tests/builtin/trials.h"

enum { JOURNEYS = 3, FEW_RUNS = 48, RUNS = 256 };

static sim_request request_for(const pack *pack, int journey, journey_difficulty difficulty)
{
    return (sim_request){
        .journey = pack->journeys[journey].name, .difficulty = difficulty, .ai = AI_TACTICIAN};
}

static void story_is_safe_and_a_beginner_can_finish_it(void **state)
{
    for (int i = 0; i < JOURNEYS; i++) {
        sim_request request = request_for(*state, i, DIFFICULTY_STORY);
        assert_between(request.journey, win_rate(*state, request, FEW_RUNS), 90, 100);
        request.ai = AI_BEGINNER;
        assert_between(request.journey, win_rate(*state, request, FEW_RUNS), 60, 100);
    }
}

static void normal_needs_every_player(void **state)
{
    for (int i = 0; i < JOURNEYS; i++) {
        sim_request request = request_for(*state, i, DIFFICULTY_NORMAL);
        assert_between(request.journey, win_rate(*state, request, RUNS), 60, 85);
        request.idle = "Merchant";
        assert_between(request.journey, win_rate(*state, request, FEW_RUNS), 0, 30);
    }
}

static void hard_needs_the_team_moves(void **state)
{
    pack apart = *(const pack *)*state;
    apart.teamwork.enabled = false;
    for (int i = 0; i < JOURNEYS; i++) {
        sim_request request = request_for(*state, i, DIFFICULTY_HARD);
        double together = win_rate(*state, request, RUNS);
        assert_between(request.journey, together, 25, 55);
        assert_between(request.journey, win_rate(&apart, request, RUNS), 0, together - 15);
    }
}

static void each_has_seven_fights_and_leads_to_the_next_ones_level(void **state)
{
    const pack *pack = *state;
    assert_int_equal(pack->counts[PACK_JOURNEYS], JOURNEYS);
    assert_int_equal(pack->journeys[0].level, 1);
    for (int i = 0; i < JOURNEYS; i++) {
        const journey_def *journey = &pack->journeys[i];
        double next_level = i + 1 < JOURNEYS ? journey[1].level : pack->rules.levels.max;
        sim_request request = request_for(pack, i, DIFFICULTY_STORY);
        for (int alone = 0; alone < 2; alone++) {
            request.party = alone ? "Warden" : NULL;
            sim_match match = play(pack, request, 16);
            const stop_counts *stops = match.tallies[0].stops,
                              *last = &stops[journey->stop_count - 1];
            int fights = 0;
            for (int stop = 0; stop < journey->stop_count; stop++) {
                fights += stops[stop].heroes > 0;
                assert_true(journey->stops[stop].offer_count >= 2);
            }
            assert_int_equal(fights, 7);
            assert_between(journey->name, mean_of(last->levels, last->heroes), next_level - 2.5,
                           next_level + 1);
            sim_match_free(&match);
        }
    }
}

static void print_failure(void *context, const pack *pack, const script_failure *failure)
{
    (void)context;
    (void)pack;
    print_error("%s:%d: %s\n", failure->file, failure->line, failure->message);
}

static void no_script_failed_above(void **state)
{
    assert_int_equal(script_list_failures(*state, print_failure, NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(story_is_safe_and_a_beginner_can_finish_it),
        cmocka_unit_test(normal_needs_every_player),
        cmocka_unit_test(hard_needs_the_team_moves),
        cmocka_unit_test(each_has_seven_fights_and_leads_to_the_next_ones_level),
        cmocka_unit_test(no_script_failed_above),
    };
    return cmocka_run_group_tests(tests, load_builtin, free_builtin);
}
