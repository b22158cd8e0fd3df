/* The real program and a real database, through crashes, full disks and restarts. */
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/server/duel.h"

static void assert_same(const player *left, const player *right, const char *path)
{
    assert_true(cJSON_Compare(state_at(left, path), state_at(right, path), true));
}

static void a_server_killed_at_random_moments_keeps_step_with_its_twin(void **state)
{
    (void)state;
    const char *pack = duel_pack("kill", "3d6", 1500), *db = scratch_path("kill.db");
    test_server server = SERVE("--data", pack, "--db", db, "--test-mode");
    test_server other = SERVE("--data", pack, "--db", "none", "--test-mode");
    player me = duel_start(&server), twin = duel_start(&other);
    unsigned seed = 1;
    for (int crash = 0; crash < 25; crash++) {
        for (int i = rand_r(&seed) % 4; i > 0; i--) {
            player_choose(&me);
            player_choose(&twin);
        }
        int64_t turn = state_int(&me, "battle.turn"), seq = me.seq;
        player_send(&me, "'type':'battle.act','action':'attack','turn':%" PRId64, turn);
        usleep((unsigned)rand_r(&seed) % (crash % 2 ? 300 : 5000));
        server_kill(&server);
        server = SERVE("--data", pack, "--db", db, "--test-mode");
        duel_resume(&me, &server);
        assert_true(me.seq > seq);
        bool was_stored = state_int(&me, "battle.turn") > turn;
        assert_string_equal(
            player_try(&me, "'type':'battle.act','action':'attack','turn':%" PRId64, turn),
            was_stored ? "stale_turn" : "");
        player_choose(&twin);
        assert_same(&me, &twin, "battle.participants");
        assert_same(&me, &twin, "battle.turn");
    }
    while (!*state_text(&me, "battle.outcome"))
        player_choose(&me);

    buffer path = {0}, replay = {0};
    buffer_add_format(&path, "/replays/%s.json", state_text(&me, "battle.replay"));
    assert_int_equal(server_get(&server, buffer_text(&path), &replay), 200);
    const char *file = scratch_path("kill.json");
    write_file(file, buffer_span(&replay));
    assert_int_equal(
        run_command(&replay, "'%s' replay --verify --data '%s' '%s'", ONCEMORE_PROGRAM, pack, file),
        0);
    buffer_free(&path);
    buffer_free(&replay);
    player_close(&me);
    player_close(&twin);
    server_stop(&server);
    server_stop(&other);
}

static void limit_file_size(const test_server *server, rlim_t bytes)
{
    struct rlimit limit = {bytes, RLIM_INFINITY};
    assert_int_equal(prlimit(server->child.pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

static void a_full_disk_refuses_the_move_and_play_goes_on_afterwards(void **state)
{
    (void)state;
    const char *pack = duel_pack("full", "3d6", 1000);
    test_server server = SERVE("--data", pack, "--db", scratch_path("full.db"), "--test-mode");
    test_server other = SERVE("--data", pack, "--db", "none", "--test-mode");
    player me = duel_start(&server), twin = duel_start(&other), late = player_connect(&server);
    buffer body = {0};

    limit_file_size(&server, 1);
    int64_t states = me.states;
    assert_string_equal(player_try(&me, "'type':'battle.act','action':'attack'"), "storage_failed");
    assert_string_equal(player_try(&me, "'type':'room.leave'"), "storage_failed");
    assert_string_equal(player_try(&late, "'type':'room.create','name':'Bo'"), "storage_failed");
    assert_string_equal(player_try(&late, "'type':'room.join','room':'%s','name':'Bo'", me.room),
                        "storage_failed");
    assert_int_equal(me.states, states);
    assert_int_equal(server_get(&server, "/healthz", &body), 503);
    player_ask(&me, "'type':'state.get'");
    assert_same(&me, &twin, "room.seats");
    assert_same(&me, &twin, "battle.participants");

    limit_file_size(&server, RLIM_INFINITY);
    player_choose(&me);
    player_choose(&twin);
    assert_same(&me, &twin, "battle");
    assert_int_equal(server_get(&server, "/healthz", &body), 200);
    buffer_free(&body);
    player_close(&me);
    player_close(&twin);
    player_close(&late);
    server_stop(&server);
    server_stop(&other);
}

static void a_battle_keeps_its_pack_across_a_reload_and_the_next_takes_the_new_one(void **state)
{
    (void)state;
    const char *pack = duel_pack("reload", "7", 21), *db = scratch_path("reload.db");
    test_server server = SERVE("--data", pack, "--db", db, "--test-mode");
    player me = duel_start(&server);

    scratch_pack("reload", "{}", "[{'name':'Hero',");
    kill(server.child.pid, SIGHUP);
    server_await_log(&server, "pack_kept");
    duel_pack("reload", "100", 500);
    kill(server.child.pid, SIGHUP);
    server_await_log(&server, "pack_reloaded");
    player_choose(&me);
    assert_int_equal(dummy_hp(&me), 14);

    server_stop(&server);
    assert_string_equal(player_await_bye(&me), "shutdown");
    server = SERVE("--data", pack, "--db", db, "--test-mode");
    duel_resume(&me, &server);
    player_choose(&me);
    assert_int_equal(dummy_hp(&me), 7);
    player_choose(&me);
    player_ask(&me, "'type':'battle.start','enemies':['Dummy']");
    player_choose(&me);
    assert_int_equal(dummy_hp(&me), 400);
    player_close(&me);
    server_stop(&server);
}

static void a_room_whose_hero_is_gone_stays_on_its_old_pack(void **state)
{
    (void)state;
    const char *db = scratch_path("gone.db");
    test_server server = SERVE("--data", duel_pack("gone", "7", 7), "--db", db, "--test-mode");
    player me = duel_start(&server);
    player_choose(&me);
    server_kill(&server);
    server = SERVE("--db", db);
    duel_resume(&me, &server);
    player_ask(&me, "'type':'battle.start','enemies':['Dummy']");
    assert_int_equal(dummy_hp(&me), 7);
    player_close(&me);
    server_stop(&server);
}

static void no_token_or_password_is_stored_or_logged_in_the_clear(void **state)
{
    (void)state;
    test_server server = SERVE("--db", scratch_path("secret/rooms.db"), "--password", "open-sesame",
                               "--log-level", "debug");
    player me = player_connect(&server);
    assert_string_equal(player_try(&me, "'type':'room.create','name':'Ada'"), "wrong_password");
    player_ask(&me, "'type':'room.create','name':'Findable','password':'open-sesame'");
    player_ask(&me, "'type':'battle.start','powerlevel':1");
    duel_resume(&me, &server);
    server_kill(&server);
    buffer output = {0};
    const char *folder = scratch_path("secret");
    assert_int_equal(run_command(&output, "grep -rl Findable '%s'", folder), 0);
    assert_int_equal(run_command(&output, "grep -rl -e %s -e open-sesame '%s' '%s'", me.token,
                                 folder, server.log_path),
                     1);
    buffer_free(&output);
    player_close(&me);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_killed_at_random_moments_keeps_step_with_its_twin),
        cmocka_unit_test(a_full_disk_refuses_the_move_and_play_goes_on_afterwards),
        cmocka_unit_test(a_battle_keeps_its_pack_across_a_reload_and_the_next_takes_the_new_one),
        cmocka_unit_test(a_room_whose_hero_is_gone_stays_on_its_old_pack),
        cmocka_unit_test(no_token_or_password_is_stored_or_logged_in_the_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
