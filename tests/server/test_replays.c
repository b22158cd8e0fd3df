#include <stdio.h>

#include "common/text/alloc.h"
#include "tests/server/duel.h"

static buffer replay, output;
static char seed[65];
static int64_t actions_seen;

/* Three bots and a player, who rolls the Dice and then chooses a few times. */
static int record_a_battle(void **state)
{
    (void)state;
    test_server server = SERVE("--db", "none", "--test-mode");
    player me = player_connect(&server);
    player_ask(&me, "'type':'room.create','name':'Zoë \\\"Z\\\"','hero':'Merchant','seed':'a'");
    for (int i = 0; i < 3; i++)
        player_ask(&me, "'type':'room.addbot'");
    player_ask(&me, "'type':'dice.roll'");
    player_ask(&me, "'type':'battle.start','powerlevel':2");
    for (player_settle(&me); !*state_text(&me, "battle.outcome"); player_choose(&me)) {
        assert_string_equal(state_text(&me, "battle.seed"), "");
        assert_string_equal(state_text(&me, "battle.replay"), "");
    }
    snprintf(seed, sizeof seed, "%s", state_text(&me, "battle.seed"));
    actions_seen = me.actions;
    buffer_add_format(&output, "/replays/%s.json", state_text(&me, "battle.replay"));
    assert_int_equal(server_get(&server, buffer_text(&output), &replay), 200);
    assert_int_equal(server_get(&server, "/replays/00000000000000000000.json", &output), 404);
    player_close(&me);
    server_stop(&server);
    return 0;
}

static int free_the_battle(void **state)
{
    (void)state;
    buffer_free(&replay);
    buffer_free(&output);
    return 0;
}

/* Runs `oncemore replay` on the replay with the first `from` changed into `to`. */
static int run_replay(const char *flags, const char *from, const char *to)
{
    const char *found = strstr(replay.data, from), *file = scratch_path("replay.json");
    assert_non_null(found);
    buffer changed = {0};
    buffer_add_format(&changed, "%.*s%s%s", (int)(found - replay.data), replay.data, to,
                      found + strlen(from));
    write_file(file, buffer_span(&changed));
    buffer_free(&changed);
    return run_command(&output, "'%s' replay %s '%s'", ONCEMORE_PROGRAM, flags, file);
}

static void it_holds_the_seed_and_all_that_the_players_saw(void **state)
{
    (void)state;
    assert_contains(replay.data, seed);
    int64_t blurbs = 0;
    for (const char *at = replay.data; (at = strstr(at + 1, "\"blurb\":"));)
        blurbs++;
    assert_int_equal(blurbs, actions_seen);
    assert_int_equal(run_replay("", "", ""), 0);
    assert_contains(output.data, "Zoë \"Z\", Merchant");
    assert_contains(output.data, "Round 2");
    assert_int_equal(run_replay("--verify", "", ""), 0);
}

static void a_changed_outcome_fails_the_verification_and_is_named(void **state)
{
    (void)state;
    static const char *const changes[][3] = {
        {"\"damage\":", "\"damage\":1,\"was\":", ".steps["},
        {"\"damage\":", "\"was\":", ".damage"},
        {"\"stacks\":1", "\"stacks\":2", "another replay"},
        {"\"outcome\":\"", "\"outcome\":\"no ", ".outcome"},
        {"\"action\":\"attack\"", "\"action\":\"dance\"", "is refused"},
        {"\"hero\":\"Merchant\"", "\"hero\":\"Nobody\"", "set-up"},
        {"\"seedhash\":\"", "\"seedhash\":\"0", "promised"},
        {"\"rules\":", "\"rules\":9", "rules"},
        {"\"hash\":\"", "\"hash\":\"0", "64 hex"},
        {"\"format\":1", "\"format\":2", "newer"},
        {"{", "", "not JSON"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        int status = run_replay("--verify", changes[i][0], changes[i][1]);
        assert_int_equal(status, 1);
        if (i != 2) /* another stack may also make a later input impossible */
            assert_contains(output.data, changes[i][2]);
    }
}

static void another_releases_wording_and_fields_do_not_fail_it(void **state)
{
    (void)state;
    assert_int_equal(run_replay("--verify", "\"blurb\":\"", "\"blurb\":\"Behold! "), 0);
    assert_int_equal(run_replay("--verify", "\"maxsp\":", "\"mood\":7,\"maxsp\":"), 0);
    assert_int_equal(run_replay("--verify", "\"down\":false,\"out\"", "\"out\""), 0);
}

static void one_of_older_rules_verifies_or_says_that_they_are_older(void **state)
{
    (void)state;
    char *version = strstr(replay.data, "\"rules\":") + strlen("\"rules\":"), current = *version;
    *version = '1';
    assert_int_equal(run_replay("--verify", "", ""), 0);
    assert_int_equal(run_replay("", "\"damage\":", "\"damage\":1,\"was\":"), 0);
    assert_int_equal(run_replay("--verify", "\"damage\":", "\"damage\":1,\"was\":"), 1);
    assert_contains(output.data, "older rules");
    assert_null(strstr(output.data, "another replay"));
    *version = current;
}

static void one_saved_as_utf16_verifies(void **state)
{
    (void)state;
    const char *file = scratch_path("wide.json");
    write_file(file, buffer_span(&replay));
    assert_int_equal(run_command(&output, "iconv -f UTF-8 -t UTF-16 '%s' | '%s' replay --verify -",
                                 file, ONCEMORE_PROGRAM),
                     0);
}

static void what_is_too_large_is_refused_before_it_is_read_or_parsed(void **state)
{
    (void)state;
    const char *file = scratch_path("huge.json");
    assert_int_equal(run_command(&output, "truncate -s 1T '%s' && '%s' replay '%s'", file,
                                 ONCEMORE_PROGRAM, file),
                     1);
    assert_contains(output.data, "larger than 256 MiB");
    assert_int_equal(
        run_command(&output, "yes 1, | head -c 39000000 | '%s' replay -", ONCEMORE_PROGRAM), 1);
    assert_contains(output.data, "more than 12 million values");
}

static void verify_when_it_ends(const test_server *server, player *me, const char *expected)
{
    while (!*state_text(me, "battle.outcome"))
        assert_string_not_equal(player_receive(me), "");
    char path[64];
    snprintf(path, sizeof path, "/replays/%s.json", state_text(me, "battle.replay"));
    assert_int_equal(server_get(server, path, &output), 200);
    assert_contains(output.data, expected);
    const char *file = scratch_path("fight.json");
    write_file(file, buffer_span(&output));
    if (run_command(&output, "'%s' replay --verify '%s'", ONCEMORE_PROGRAM, file) != 0)
        fail_msg("%s", output.data);
}

static void the_fights_of_a_journey_and_of_a_supplied_party_verify(void **state)
{
    (void)state;
    test_server server = SERVE("--db", "none", "--test-mode");
    player me = player_connect(&server);
    player_ask(&me, "'type':'hello'");
    char journey[100];
    snprintf(journey, sizeof journey, "%s",
             json_get_text(json_get(me.message, "journeys")->child, "name"));
    player_ask(&me, "'type':'room.create','name':'Ada','seed':'b'");
    for (int i = 0; i < 3; i++)
        player_ask(&me, "'type':'room.addbot'");
    player_ask(&me, "'type':'hero.auto','on':true");
    player_ask(&me, "'type':'test.party','seats':[{'hero':'Warden','level':9,'hp':40,'sp':3}],"
                    "'bag':[{'item':'Tonic','count':2}]");
    player_ask(&me, "'type':'battle.start','powerlevel':2");
    verify_when_it_ends(&server, &me, "\"vitals\":{\"hp\":40,\"sp\":3,");

    player_ask(&me, "'type':'journey.start','journey':'%s','difficulty':'story'", journey);
    while (!*state_text(&me, "journey.outcome")) {
        player_ask(&me, "'type':'journey.vote','choice':0");
        if (!*state_text(&me, "battle.outcome") || state_at(&me, "battle.turns.0"))
            verify_when_it_ends(&server, &me, "\"foedamage\":");
    }
    assert_true(state_int(&me, "journey.stop") > 1);
    player_close(&me);
    server_stop(&server);
}

static void showing_one_passes_no_control_character_to_the_terminal(void **state)
{
    (void)state;
    assert_int_equal(run_replay("", "\"blurb\":\"", "\"blurb\":\"\\u001b[2J"), 0);
    assert_null(strchr(output.data, '\x1b'));
    assert_contains(output.data, "[2J");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_the_seed_and_all_that_the_players_saw),
        cmocka_unit_test(a_changed_outcome_fails_the_verification_and_is_named),
        cmocka_unit_test(another_releases_wording_and_fields_do_not_fail_it),
        cmocka_unit_test(one_of_older_rules_verifies_or_says_that_they_are_older),
        cmocka_unit_test(one_saved_as_utf16_verifies),
        cmocka_unit_test(what_is_too_large_is_refused_before_it_is_read_or_parsed),
        cmocka_unit_test(the_fights_of_a_journey_and_of_a_supplied_party_verify),
        cmocka_unit_test(showing_one_passes_no_control_character_to_the_terminal),
    };
    return cmocka_run_group_tests(tests, record_a_battle, free_the_battle);
}
