#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

#include "common/text/alloc.h"
#include "tests/server/duel.h"

static void assert_one_line_reason(const char *before, const char *arguments, int status,
                                   const char *reason)
{
    buffer output = {0};
    assert_int_equal(run_command(&output, "%s '%s' %s", before, ONCEMORE_PROGRAM, arguments),
                     status);
    assert_contains(output.data, reason);
    assert_ptr_equal(strchr(output.data, '\n'), output.data + output.length - 1);
    buffer_free(&output);
}

static void a_wrong_call_gets_one_line_and_status_2(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"dance", "no command \"dance\""},
        {"serve --prot 1", "no flag --prot"},
        {"serve --port", "--port needs a value"},
        {"serve --port 70000", "from 0 to 65535"},
        {"serve --port=1x", "not \"1x\""},
        {"serve --log-format xml", "text|json"},
        {"serve --db ''", "--db must not be empty"},
        {"serve --advertise ftp://x", "--advertise"},
        {"serve --public-url https://game.example/play", "use https://game.example, or"},
        {"serve --public-url game.example", "must start with http"},
        {"serve --watch", "name it with --data"},
        {"serve --test-seed a", "need --test-mode"},
        {"serve extra", "\"extra\" was not expected"},
        {"replay", "an argument is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_one_line_reason("", cases[i][0], 2, cases[i][1]);
    assert_one_line_reason("ONCEMORE_PORT=many", "serve", 2, "ONCEMORE_PORT takes");
    assert_one_line_reason("ONCEMORE_PASSWORD_FILE=/no/such", "serve", 2, "cannot read /no/such");
}

static void no_complaint_repeats_a_secret(void **state)
{
    (void)state;
    static const char *const calls[] = {
        "serve postgresql://ada:hush@127.0.0.1/game",
        "serve --dbpostgresql://ada:hush@127.0.0.1/game",
        "serve --database=postgresql://ada:hush@127.0.0.1/game",
        "serve --port postgres:/ada:hush@127.0.0.1/game",
        "serve --advertise postgresql://ada:hush@127.0.0.1/game",
        "serve --host postgresql://ada:hush@127.0.0.1/game",
        "serve --data postgresql://ada:hush@127.0.0.1/game",
        "serve --db host=127.0.0.1 password=hush",
        "serve --password very hush",
        "serve --passwordhush",
        "serve --host --password=hush",
        "serve --log-level --password hush",
    };
    buffer output = {0};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_int_equal(run_command(&output, "'%s' %s", ONCEMORE_PROGRAM, calls[i]), 2);
        assert_null(strstr(output.data, "hush"));
    }
    assert_int_equal(
        run_command(&output, "ONCEMORE_PASSWORD_FILE=hush '%s' serve", ONCEMORE_PROGRAM), 2);
    assert_null(strstr(output.data, "hush"));
    buffer_free(&output);
}

static void a_server_that_cannot_start_says_why_in_one_line(void **state)
{
    (void)state;
    test_server server = SERVE("--db", "none");
    char arguments[64];
    snprintf(arguments, sizeof arguments, "serve --db none --port %d", server.child.address.port);
    assert_one_line_reason("", arguments, 1, "in use");
    assert_one_line_reason("", "serve --port 0 --db /no/such/rooms.db", 1, "/no/such/rooms.db");
    server_stop(&server);
}

static void variables_set_flags_and_the_default_store_is_in_the_state_folder(void **state)
{
    (void)state;
    write_file(scratch_path("password"), (span){"hush\n", 5});
    char password[300], folder[300], error[LINK_ERROR_BYTES];
    snprintf(password, sizeof password, "ONCEMORE_PASSWORD_FILE=%s", scratch_path("password"));
    snprintf(folder, sizeof folder, "XDG_STATE_HOME=%s", scratch_path("new/state"));
    test_server server = {.log_path = scratch_path("json.log")};
    child_options options = {
        .program = ONCEMORE_PROGRAM,
        .arguments = (const char *const[]){"--max-rooms", "1", NULL},
        .variables = (const char *const[]){password, folder, "ONCEMORE_MAX_ROOMS=9",
                                           "ONCEMORE_LOG_FORMAT=json", NULL},
        .log_path = server.log_path,
    };
    assert_true(child_server_start(&server.child, &options, error));
    player me = player_connect(&server), late = player_connect(&server);
    player_ask(&me, "'type':'room.create','name':'Ada','password':'hush'");
    assert_string_equal(player_try(&late, "'type':'room.create','name':'Bo','password':'hush'"),
                        "server_full");
    server_await_log(&server, "\"event\":\"room_created\"");

    struct stat file;
    assert_int_equal(stat(scratch_path("new/state/oncemore/rooms.db"), &file), 0);
    assert_int_equal(file.st_mode & 077, 0);
    player_close(&me);
    player_close(&late);
    assert_int_equal(child_server_stop(&server.child, SIGINT), 0);
}

static void the_metrics_count_rooms_actions_errors_and_latency(void **state)
{
    (void)state;
    test_server server =
        SERVE("--data", duel_pack("metrics", "1", 9), "--db", "none", "--test-mode");
    player me = duel_start(&server);
    player_choose(&me);
    player_choose(&me);
    player_try(&me, "'type':'dice.roll'");
    buffer body = {0};
    assert_int_equal(server_get(&server, "/metrics", &body), 200);
    static const char *const lines[] = {
        "\noncemore_rooms 1\n",
        "\noncemore_actions_total 2\n",
        "\noncemore_battles_total 1\n",
        "\noncemore_errors_total{code=\"no_dice\"} 1\n",
        "\noncemore_action_latency_seconds_count 2\n",
        "\noncemore_commit_latency_seconds_bucket{le=\"+Inf\"} 4\n",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(body.data, lines[i]);
    buffer_free(&body);
    player_close(&me);
    server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_call_gets_one_line_and_status_2),
        cmocka_unit_test(no_complaint_repeats_a_secret),
        cmocka_unit_test(a_server_that_cannot_start_says_why_in_one_line),
        cmocka_unit_test(variables_set_flags_and_the_default_store_is_in_the_state_folder),
        cmocka_unit_test(the_metrics_count_rooms_actions_errors_and_latency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
