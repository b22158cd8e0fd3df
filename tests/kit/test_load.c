#include "tests/kit/support.h"

#include <sys/socket.h>

/* Checks the status, and gives the JSON report for the caller to free. */
static cJSON *finish(program_run *run, int status, const char *complaint)
{
    program_finish(run);
    if (run->status != status)
        fail_msg("status %d:\n%s%s", run->status, run->out.data, run->err.data);
    assert_contains(run->err.data, complaint);
    cJSON *report = cJSON_Parse(run->out.data);
    assert_non_null(report);
    program_free(run);
    return report;
}

static int64_t figure(const cJSON *report, const char *key)
{
    const cJSON *value = json_get(report, key);
    assert_true(cJSON_IsNumber(value));
    return (int64_t)cJSON_GetNumberValue(value);
}

static void bots_play_on_a_server_of_their_own_over_either_transport(void **state)
{
    (void)state;
    static const char *const transports[] = {"tcp", "websocket"};
    for (size_t i = 0; i < COUNT_OF(transports); i++) {
        program_run run = program_start(WORDS("load", "--rooms", "3", "--duration", "3", "--json",
                                              "--timeout", "60000", "--transport", transports[i]));
        cJSON *report = finish(&run, 0, "actions/s");
        assert_string_equal(json_get_text(report, "transport"), transports[i]);
        assert_int_equal(figure(report, "rooms"), 3);
        assert_true(figure(report, "actions") > 0 && figure(report, "battles") >= 3);
        assert_true(figure(report, "p50_ms") <= figure(report, "p99_ms"));
        assert_true(figure(report, "p99_ms") <= figure(report, "max_ms"));
        assert_int_equal(cJSON_GetArraySize(json_get(report, "errors")), 0);
        cJSON_Delete(report);
    }
}

static void patches_and_compression_each_take_fewer_bytes_and_no_choice_is_refused(void **state)
{
    (void)state;
    int64_t most = INT64_MAX;
    for (const char *const *kind = WORDS("full", "patches", "compressed"); *kind; kind++) {
        program_run run =
            program_start(WORDS("load", "--rooms", "2", "--duration", "2", "--json", "--timeout",
                                "60000", "--store", "none", "--updates", *kind));
        cJSON *report = finish(&run, 0, "");
        assert_string_equal(json_get_text(report, "updates"), *kind);
        assert_int_equal(cJSON_GetArraySize(json_get(report, "errors")), 0);
        int64_t each = figure(report, "wire_bytes") / figure(report, "actions");
        assert_in_range(each, 1, most);
        most = each * 3 / 4;
        cJSON_Delete(report);
    }
}

/* Kills the server under load, and starts another on its port. */
static cJSON *crash_under_load(const char *store, int status, const char *complaint)
{
    char address[LINK_ADDRESS_BYTES], port[INT_TEXT_BYTES];
    test_server server = SERVE("--test-mode", "--db", store);
    link_address_format(&server.child.address, address);
    snprintf(port, sizeof port, "%d", server.child.address.port);
    program_run run = program_start(WORDS("load", "--rooms", "4", "--duration", "600", "--timeout",
                                          "60000", "--json", address));
    program_await_error_output(&run, "actions/s");
    server_kill(&server);
    server = SERVE("--test-mode", "--db", store, "--port", port);
    kill(run.pid, SIGINT);
    cJSON *report = finish(&run, status, complaint);
    server_stop(&server);
    return report;
}

static void a_stored_game_loses_nothing_to_a_crash(void **state)
{
    (void)state;
    cJSON *report = crash_under_load(scratch_path("rooms.db"), 0, "");
    assert_int_equal(figure(report, "reconnects"), 16);
    assert_int_equal(figure(report, "lost") + figure(report, "duplicated"), 0);
    cJSON_Delete(report);
}

static void a_server_without_a_store_is_caught_losing_actions(void **state)
{
    (void)state;
    cJSON *report = crash_under_load("none", 1, "acknowledged actions were lost");
    assert_true(figure(report, "lost") >= figure(report, "actions") / 2);
    cJSON_Delete(report);
}

static void expect_explanation(const char *flag, const char *value, int status, const char *words)
{
    char address[LINK_ADDRESS_BYTES];
    test_server server = SERVE("--db", "none", "--burst", "3", flag, value);
    link_address_format(&server.child.address, address);
    program_run run =
        program_start(WORDS("load", "--rooms", "3", "--duration", "3", "--json", address));
    cJSON_Delete(finish(&run, status, words));
    server_stop(&server);
}

static void the_limits_that_it_meets_are_explained(void **state)
{
    (void)state;
    expect_explanation("--rate", "1", 0, "rate limit held the bots back");
    expect_explanation("--max-address-connections", "6", 1, "--max-address-connections");
    expect_explanation("--max-rooms", "2", 1, "of 3 rooms could be filled");
    expect_explanation("--password", "secret", 1, "wrong_password");
}

static void with_no_server_it_fails_at_once(void **state)
{
    (void)state;
    link_address nowhere;
    char address[LINK_ADDRESS_BYTES];
    close(listen_on(&nowhere, "127.0.0.1:", ""));
    link_address_format(&nowhere, address);
    /* Were it to wait for an answer or play on, its complaint would be half an hour away. */
    program_run run = program_start(
        WORDS("load", "--json", "--timeout", "600000", "--duration", "1800", address));
    program_await_error_output(&run, "Connection refused");
    cJSON_Delete(finish(&run, 1, "Connection refused"));
}

#define STATE(turn)                                                                                \
    "{\"type\":\"state\",\"seq\":" #turn ",\"state\":{\"battle\":{\"turn\":" #turn                 \
    ",\"open\":0,\"waiting\":true,\"seedhash\":\"a\",\"participants\":[{\"seat\":0}],"             \
    "\"options\":[{\"action\":\"pass\"}]}}}\n"
#define OK "{\"type\":\"ok\",\"room\":\"ABCDEF\",\"seat\":0,\"token\":\"t\"}\n"

/* Plays a server for one connection: each request must hold the first text and gets the second. */
static void follow_script(int listener, const char *const *script)
{
    int fd = accept(listener, NULL, NULL);
    FILE *requests = fdopen(fd, "r");
    for (char line[512]; *script; script += 2) {
        assert_non_null(fgets(line, sizeof line, requests));
        assert_contains(line, script[0]);
        send_all(fd, (span){script[1], strlen(script[1])});
    }
    fclose(requests);
}

static void a_bot_follows_moved_resends_its_choice_and_catches_it_counting_twice(void **state)
{
    (void)state;
    link_address first, second;
    char address[LINK_ADDRESS_BYTES], moved[128];
    int listeners[] = {listen_on(&first, "127.0.0.1:", ""), listen_on(&second, "127.0.0.1:", "")};
    link_address_format(&first, address);
    snprintf(moved, sizeof moved,
             "{\"type\":\"error\",\"code\":\"moved\",\"address\":\"127.0.0.1:%d\"}\n", second.port);
    program_run run =
        program_start(WORDS("load", "--rooms", "1", "--players", "1", "--duration", "600",
                            "--timeout", "60000", "--updates", "full", "--json", address));
    follow_script(listeners[0],
                  WORDS("room.create", OK, "state.get", STATE(1) OK, "\"turn\":1}",
                        "{\"type\":\"error\",\"code\":\"storage_failed\"}\n", "\"turn\":1}", ""));
    follow_script(listeners[0], WORDS("room.resume", moved));
    kill(run.pid, SIGTERM);
    follow_script(listeners[1], WORDS("room.resume", STATE(2) OK, "\"turn\":1}",
                                      "{\"type\":\"state\",\"seq\":3,\"state\":{\"battle\":{"
                                      "\"turn\":3}}}\n" OK,
                                      "state.get", OK, "room.leave", OK));
    cJSON *report = finish(&run, 1, "1 applied twice");
    assert_int_equal(figure(report, "resends"), 2);
    assert_int_equal(figure(report, "lost"), 0);
    cJSON_Delete(report);
    close(listeners[0]);
    close(listeners[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_server_it_fails_at_once),
        cmocka_unit_test(a_bot_follows_moved_resends_its_choice_and_catches_it_counting_twice),
        cmocka_unit_test(bots_play_on_a_server_of_their_own_over_either_transport),
        cmocka_unit_test(patches_and_compression_each_take_fewer_bytes_and_no_choice_is_refused),
        cmocka_unit_test(a_stored_game_loses_nothing_to_a_crash),
        cmocka_unit_test(a_server_without_a_store_is_caught_losing_actions),
        cmocka_unit_test(the_limits_that_it_meets_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
