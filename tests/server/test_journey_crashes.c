/* A journey of the built-in pack through kill -9, beside a twin that is never killed. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/server/duel.h"

enum { REQUEST_SIZE = 100, STEPS_BETWEEN_CRASHES = 6 };

static player set_out(const test_server *server)
{
    player me = player_connect(server);
    player_ask(&me, "'type':'room.create','name':'Ada','seed':'road','clock':'manual'");
    for (int bots = 0; bots < 3; bots++)
        player_ask(&me, "'type':'room.addbot'");
    player_ask(&me, "'type':'hello'");
    player_ask(&me, "'type':'journey.start','journey':'%s','difficulty':'story'",
               json_get_text(json_get(me.message, "journeys")->child, "name"));
    return me;
}

static bool is_voting(const player *me)
{
    return state_at(me, "journey.choices.0") != NULL;
}

static bool is_over(const player *me)
{
    return *state_text(me, "journey.outcome");
}

static void await_decision(player *me)
{
    while (!is_voting(me) && !is_over(me) && !cJSON_IsTrue(state_at(me, "battle.waiting")))
        assert_string_not_equal(player_receive(me), "");
}

/* Each names its moment, so that sending it twice is safe. */
static void write_next_request(const player *me, char request[REQUEST_SIZE])
{
    if (is_voting(me))
        snprintf(request, REQUEST_SIZE, "'type':'journey.vote','choice':0,'stop':%" PRId64,
                 state_int(me, "journey.stop"));
    else
        snprintf(request, REQUEST_SIZE, "'type':'battle.act','action':'auto','turn':%" PRId64,
                 state_int(me, "battle.turn"));
}

static void verify_battles(const test_server *server, player *me)
{
    buffer path = {0}, body = {0};
    const char *file = scratch_path("replay.json");
    player_ask(me, "'type':'room.history'");
    const cJSON *battles = json_get(me->message, "battles");
    assert_true(cJSON_GetArraySize(battles) > 3);
    for (const cJSON *battle = battles->child; battle; battle = battle->next) {
        path.length = 0;
        buffer_add_format(&path, "/replays/%s.json", json_get_text(battle, "replay"));
        assert_int_equal(server_get(server, buffer_text(&path), &body), 200);
        write_file(file, buffer_span(&body));
        assert_int_equal(run_command(&body, "'%s' replay --verify '%s'", ONCEMORE_PROGRAM, file),
                         0);
    }
    buffer_free(&path);
    buffer_free(&body);
}

static void a_journey_keeps_step_with_its_twin_and_its_replays_verify(void **state)
{
    (void)state;
    const char *db = scratch_path("journey.db");
    test_server server = SERVE("--db", db, "--test-mode");
    test_server other = SERVE("--db", "none", "--test-mode");
    player me = set_out(&server), twin = set_out(&other);
    unsigned seed = 1;
    for (int step = 0; !is_over(&twin); step++) {
        char request[REQUEST_SIZE];
        write_next_request(&twin, request);
        if (is_voting(&twin) || step % STEPS_BETWEEN_CRASHES == 0) {
            player_send(&me, "%s", request);
            usleep((unsigned)rand_r(&seed) % (step % 2 ? 300 : 5000));
            server_kill(&server);
            server = SERVE("--db", db, "--test-mode");
            duel_resume(&me, &server);
        }
        const char *code = player_try(&me, "%s", request);
        if (*code && strcmp(code, "wrong_phase") != 0)
            assert_string_equal(code, "stale_turn");
        player_ask(&twin, "%s", request);
        await_decision(&me);
        await_decision(&twin);
        static const char *const paths[] = {"journey", "room.seats", "room.bag", "room.cleared"};
        for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
            if (!cJSON_Compare(state_at(&me, paths[i]), state_at(&twin, paths[i]), true))
                fail_msg("%s differs after step %d", paths[i], step);
    }
    verify_battles(&server, &me);
    player_close(&me);
    player_close(&twin);
    server_stop(&server);
    server_stop(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_journey_keeps_step_with_its_twin_and_its_replays_verify),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
