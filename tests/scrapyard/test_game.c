/* Plays examples/scrapyard, which shares no rule with the built-in game, in every way there is. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/check.h"
#include "tests/support/player.h"
#include "tests/support/scratch.h"

#define GAME ONCEMORE_SOURCE_DIR "/examples/scrapyard"

static const char game[] = GAME;
static buffer output;

static const char *run(const char *arguments)
{
    output.length = 0;
    if (run_command(&output, "'%s' %s", ONCEMORE_PROGRAM, arguments))
        fail_msg("%s: %s", arguments, buffer_text(&output));
    return buffer_text(&output);
}

static int64_t victories(const char *flags)
{
    char command[500];
    snprintf(command, sizeof command, "sim --data '" GAME "' --json --battles 100 %s", flags);
    cJSON *report = cJSON_Parse(run(command));
    int64_t count = json_get_int(report, "victories", -1);
    cJSON_Delete(report);
    return count;
}

static void it_checks_without_a_warning(void **state)
{
    (void)state;
    assert_contains(run("check --json '" GAME "'"), "\"warnings\":[]");
}

static void the_tactician_wins_where_chance_loses(void **state)
{
    (void)state;
    assert_in_range(victories("--powerlevel 3 --ai tactician"), 90, 100);
    assert_in_range(victories("--powerlevel 3 --ai random"), 0, 45);
    assert_in_range(victories("--journey 'Over the heap'"), 80, 100);
}

static void threads_change_no_result(void **state)
{
    (void)state;
    char *alone = strdup(run("sim --data '" GAME "' --json --battles 40 --threads 1"));
    assert_string_equal(run("sim --data '" GAME "' --json --battles 40 --threads 5"), alone);
    free(alone);
}

/* Gives the steps of the verified replay. */
static char *play_through(const char *name, bool kills)
{
    const char *store = scratch_path("%s.db", name);
    test_server server = SERVE("--db", store, "--test-mode", "--data", game);
    player me = player_connect(&server);
    player_ask(&me, "'type':'room.create','name':'Ada','seed':'a','clock':'manual'");
    player_ask(&me, "'type':'room.addbot'");
    player_ask(&me, "'type':'room.addbot'");
    player_ask(&me, "'type':'battle.start','encounter':'The gate'");
    for (player_settle(&me); !*state_text(&me, "battle.outcome");) {
        player_choose(&me);
        if (!kills)
            continue;
        server_kill(&server);
        server = SERVE("--db", store, "--test-mode", "--data", game);
        player_close(&me);
        me.link = player_connect(&server).link;
        player_ask(&me, "'type':'room.resume','room':'%s','token':'%s'", me.room, me.token);
        player_settle(&me);
    }
    assert_int_equal(state_int(&me, "room.money"), 18);
    char text[500];
    snprintf(text, sizeof text, "/replays/%s.json", state_text(&me, "battle.replay"));
    assert_int_equal(server_get(&server, text, &output), 200);
    write_file(scratch_path("replay.json"), buffer_span(&output));
    char *steps = strdup(strstr(buffer_text(&output), "\"steps\":"));
    snprintf(text, sizeof text, "replay --verify --data '" GAME "' '%s'",
             scratch_path("replay.json"));
    run(text);
    player_close(&me);
    server_stop(&server);
    return steps;
}

static void kill_9_after_each_move_changes_nothing(void **state)
{
    (void)state;
    char *undisturbed = play_through("calm", false), *killed = play_through("killed", true);
    assert_string_equal(killed, undisturbed);
    free(undisturbed);
    free(killed);
}

static void its_scenarios_pass(void **state)
{
    (void)state;
    assert_contains(
        run("test --data '" GAME "' '" ONCEMORE_SOURCE_DIR "/tests/scrapyard/plays.json'"),
        "2 passed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_checks_without_a_warning),
        cmocka_unit_test(the_tactician_wins_where_chance_loses),
        cmocka_unit_test(threads_change_no_result),
        cmocka_unit_test(kill_9_after_each_move_changes_nothing),
        cmocka_unit_test(its_scenarios_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
