/* A store whose files go missing, and one that runs out of space. */
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/text/alloc.h"
#include "tests/store/child.h"
#include "tests/store/place.h"

static void run_in_folder(const place *where, const char *command)
{
    char line[300];
    snprintf(line, sizeof line, "cd %s && %s", where->folder, command);
    assert_int_equal(system(line), 0); /* NOLINT(cert-env33-c) */
}

static void a_file_that_is_taken_away_is_noticed_before_the_next_move(void **state)
{
    static const struct {
        const char *command, *problem;
    } mishaps[] = {
        {"rm rooms.db", "deleted"},
        {"rm rooms.db-wal", "-wal file"},
        {"cp rooms.db other && mv other rooms.db", "replaced"},
        {"sleep 0.05 && sqlite3 rooms.db \"VACUUM INTO 'other'\" && cp other rooms.db",
         "overwrote"},
        {"sleep 0.05 && cp older rooms.db", "overwrote"},
        {"sleep 0.05 && echo notes >rooms.db", "overwrote"},
    };
    const place *where = *state;
    for (size_t i = 0; i < COUNT_OF(mishaps); i++) {
        place_empty(state);
        node_close(node_open(where->location));
        run_in_folder(where, "cp rooms.db older");
        node *between = node_open(where->location);
        uv_sleep(2);
        node_close(between);
        node *server = node_open(where->location);
        store_job room = create_room(server, "AAAAAA", "kept");
        run_in_folder(where, mishaps[i].command);
        assert_int_equal(save_room(server, &room, "lost"), STORE_FAILED);
        assert_contains(store_problem(server->store), mishaps[i].problem);
        node_close(server);
    }
}

static void touching_or_checkpointing_the_file_stops_nothing(void **state)
{
    static const char *const commands[] = {
        "touch rooms.db", "sqlite3 -cmd '.timeout 9000' rooms.db 'PRAGMA wal_checkpoint' >out",
        "sqlite3 -cmd '.timeout 9000' rooms.db 'PRAGMA wal_checkpoint(TRUNCATE)' >out"};
    const place *where = *state;
    node *server = node_open(where->location);
    store_job room = create_room(server, "AAAAAA", "kept");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        AWAIT(server, !count_rows(where, "journal"));
        run_in_folder(where, commands[i]);
        assert_ok(save_room(server, &room, commands[i]));
    }
    node_close(server);
    server = node_open(where->location);
    assert_string_equal(peek_room(server, "AAAAAA"), commands[COUNT_OF(commands) - 1]);
    node_close(server);
}

static void an_idle_store_notices_too_and_recovers_when_the_file_is_back(void **state)
{
    const place *where = *state;
    node *server = node_open(where->location);
    store_job room = create_room(server, "AAAAAA", "kept");
    run_in_folder(where, "mv rooms.db away");
    AWAIT(server, !store_is_healthy(server->store));
    run_in_folder(where, "mv away rooms.db");
    AWAIT(server, store_is_healthy(server->store));
    assert_string_equal(store_problem(server->store), "");
    assert_ok(save_room(server, &room, "back"));
    node_close(server);
}

enum { DISK_BYTES = 16 << 20, REPLAY_BYTES = 40000, REPLAYS = 3 * DISK_BYTES / REPLAY_BYTES };

static void store_three_disks_of_replays(node *server)
{
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){DISK_BYTES, DISK_BYTES}), 0);
    store_job room = create_room(server, "AAAAAA", "kept");
    static const char bytes[REPLAY_BYTES] = "replay";
    for (int i = 0; i < REPLAYS; i++) {
        snprintf(room.replay_id, sizeof room.replay_id, "%d", i);
        room.replay_part = (span){bytes, sizeof bytes};
        room.replay_ends = true;
        AWAIT(server, run_job(server, &room, STORE_SAVE) == STORE_OK);
    }
}

static void a_filling_disk_costs_the_oldest_replays_and_play_goes_on(void **state)
{
    const place *where = *state;
    child_play_and_crash(where->location, store_three_disks_of_replays);
    node *server = node_open(where->location);
    char last[INT_TEXT_BYTES];
    snprintf(last, sizeof last, "%d", REPLAYS - 1);
    assert_string_equal(read_replay(server, "0"), "not found");
    assert_string_equal(read_replay(server, last), "replay");
    assert_string_equal(peek_room(server, "AAAAAA"), "kept");
    node_close(server);
}

/* Only a checkpoint lets the log start over, and only the store's own retry makes one. */
static void fill_the_log_and_keep_trying(node *server)
{
    enum { LOG_BYTES = 1 << 20, MOVES = 2 * LOG_BYTES / 4096 };
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){LOG_BYTES, LOG_BYTES}), 0);
    store_job room = create_room(server, "AAAAAA", "lobby");
    int refusals = 0;
    for (int i = 0; i < MOVES; i++)
        AWAIT(server, save_room(server, &room, "move") == STORE_OK || !++refusals);
    assert_int_not_equal(refusals, 0);
}

static void players_who_keep_trying_do_not_put_off_recovery(void **state)
{
    child_play_and_crash(((place *)*state)->location, fill_the_log_and_keep_trying);
}

/* The mount is this process's own, and ends with it. */
static void the_log_never_takes_the_last_of_a_small_disk(void **state)
{
    enum { MOVES = 1500 };
    const place *where = *state;
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount("disk", where->folder, "tmpfs", 0, "size=3m") != 0)
        skip(); /* only root may */
    node *server = node_open(where->location);
    store_job room = create_room(server, "AAAAAA", "lobby");
    for (int i = 0; i < MOVES; i++)
        AWAIT(server, save_room(server, &room, i % 2 ? "one move" : "another move") == STORE_OK);
    node_close(server);
    assert_int_equal(umount(where->folder), 0);
}

int main(void)
{
    (void)signal(SIGXFSZ, SIG_IGN);
    const struct CMUnitTest tests[] = {
        PLACE_TEST(a_file_that_is_taken_away_is_noticed_before_the_next_move),
        PLACE_TEST(an_idle_store_notices_too_and_recovers_when_the_file_is_back),
        PLACE_TEST(a_filling_disk_costs_the_oldest_replays_and_play_goes_on),
        PLACE_TEST(players_who_keep_trying_do_not_put_off_recovery),
        PLACE_TEST(touching_or_checkpointing_the_file_stops_nothing),
        PLACE_TEST(the_log_never_takes_the_last_of_a_small_disk),
    };
    return cmocka_run_group_tests(tests, place_in_sqlite, place_remove);
}
