/* What goes when its time is up or space is short, and what never does. */
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "tests/store/place.h"

static node *open_with(void **state, store_options options)
{
    options.location = ((place *)*state)->location;
    node *server = node_try_open(options, &(buffer){0});
    assert_non_null(server);
    return server;
}

/* Its pack bears its code, so that `is_gone` need not load it. */
static void leave_room(node *server, const char *code, store_progress progress, size_t bytes)
{
    store_job room = room_named(code);
    char *snapshot = alloc_zeroed(1, bytes);
    room.snapshot = (span){snapshot, bytes};
    room.packs[1] = pack_of(code);
    room.progress = STORE_UNPLAYED;
    assert_ok(run_job(server, &room, STORE_CREATE));
    room.progress = progress;
    assert_ok(run_job(server, &room, STORE_SAVE));
    assert_ok(run_job(server, &room, STORE_RELEASE));
    free(snapshot);
}

static bool is_gone(node *server, const char *code)
{
    return strcmp(read_pack(server, code), "not found") == 0;
}

static void a_party_that_has_won_never_expires_by_default(void **state)
{
    node *server = open_with(state, (store_options){.keep_rooms_ms = 1});
    leave_room(server, "WINNER", STORE_HAS_WON, 1);
    leave_room(server, "PLAYED", STORE_HAS_PLAYED, 1);
    leave_room(server, "UNUSED", STORE_UNPLAYED, 1);
    AWAIT(server, is_gone(server, "PLAYED") && is_gone(server, "UNUSED"));
    assert_string_equal(peek_room(server, "WINNER"), "");
    node_close(server);
}

static void a_time_that_is_given_covers_winners_too(void **state)
{
    node *server = open_with(state, (store_options){.keep_rooms_ms = 1, .expires_winners = true});
    leave_room(server, "WINNER", STORE_HAS_WON, 1);
    AWAIT(server, is_gone(server, "WINNER"));
    node_close(server);
}

static int64_t read_clock_ms(const place *where)
{
    return where->kind == IN_SQLITE
               ? query_file(where->location, "SELECT now_ms FROM clock")
               : test_postgres_query(
                     &where->database,
                     "SELECT (extract(epoch FROM reading) * 1000)::bigint FROM oncemore_clock");
}

static void the_clock_of_expiry_runs_only_while_a_server_does(void **state)
{
    enum { OFF_MS = 300 };
    const place *where = *state;
    node_close(node_open(where->location));
    int64_t before_ms = read_clock_ms(where);
    if (where->kind == IN_POSTGRES)
        test_postgres_query(&where->database,
                            "UPDATE oncemore_clock SET read_at = now() - interval '31 days'");
    uv_sleep(OFF_MS);
    uint64_t opened_ns = uv_hrtime();
    node *server = node_open(where->location);
    create_room(server, "AAAAAA", "");
    AWAIT(server, read_clock_ms(where) > before_ms);
    node_close(server);
    /* PostgreSQL's clock goes on for 2 s after the last heartbeat. */
    int64_t ran_ms =
        (int64_t)(uv_hrtime() - opened_ns) / 1000000 + (where->kind == IN_POSTGRES ? 2000 : 0);
    assert_in_range(read_clock_ms(where) - before_ms, 1, ran_ms + 2);
}

enum { CAP = 4000000, REPLAY_BYTES = 50000 };

static const store_options capped = {
    .keep_rooms_ms = KEEP_LONG_MS, .keep_replays_ms = KEEP_LONG_MS, .max_bytes = CAP};

/* A sweep comes at the start, and otherwise only each minute. */
static node *restart_capped(void **state, node *server)
{
    node_close(server);
    return open_with(state, capped);
}

static void store_replays(node *server, int count)
{
    static const char bytes[REPLAY_BYTES];
    store_job room = create_room(server, "AAAAAA", "kept");
    for (int i = 0; i < count; i++) {
        snprintf(room.replay_id, sizeof room.replay_id, "%d", i);
        room.replay_part = (span){bytes, sizeof bytes};
        room.replay_ends = true;
        assert_ok(run_job(server, &room, STORE_SAVE));
    }
    assert_ok(run_job(server, &room, STORE_RELEASE));
}

static void past_its_cap_a_store_drops_the_oldest_replays_and_spares_a_fresh_lobby(void **state)
{
    node *server = open_with(state, capped);
    leave_room(server, "UNUSED", STORE_UNPLAYED, 1);
    store_replays(server, 2 * CAP / REPLAY_BYTES);
    server = restart_capped(state, server);
    AWAIT(server, strcmp(read_replay(server, "70"), "not found") == 0);
    assert_string_equal(read_replay(server, "0"), "not found");
    assert_string_equal(read_replay(server, "100"), "");
    assert_string_equal(peek_room(server, "AAAAAA"), "kept");
    assert_string_equal(peek_room(server, "UNUSED"), "");
    node_close(server);
}

static void abandoned_rooms_go_before_anyones_replay(void **state)
{
    enum { ROOMS = 250 };
    node *server = open_with(state, capped);
    store_replays(server, 4);
    leave_room(server, "PLAYED", STORE_HAS_PLAYED, 1);
    for (int i = 0; i < ROOMS; i++) {
        char code[INT_TEXT_BYTES];
        snprintf(code, sizeof code, "%06d", i);
        leave_room(server, code, STORE_UNPLAYED, CAP / 200);
    }
    server = restart_capped(state, server);
    AWAIT(server, count_rows(*state, "rooms") < 200);
    assert_string_equal(peek_room(server, "000000"), "not found");
    assert_string_equal(peek_room(server, "000249"), "");
    assert_string_equal(peek_room(server, "PLAYED"), "");
    assert_string_equal(read_replay(server, "0"), "");
    assert_false(store_is_full(server->store));
    node_close(server);
}

static void a_store_full_of_progress_says_so_and_refuses_only_new_rooms(void **state)
{
    bool is_memory = ((place *)*state)->kind == IN_MEMORY;
    node *server = open_with(state, capped);
    leave_room(server, "WINNER", STORE_HAS_WON, is_memory ? 33 << 20 : CAP);
    if (!is_memory)
        server = restart_capped(state, server);
    AWAIT(server, store_is_full(server->store));
    assert_true(store_is_healthy(server->store));
    assert_contains(store_problem(server->store), "full");
    store_job another = room_named("BBBBBB"), winner = room_named("WINNER");
    assert_int_equal(run_job(server, &another, STORE_CREATE), STORE_FULL);
    assert_string_equal(load_room(server, &winner), "");
    assert_ok(run_job(server, &winner, STORE_DELETE));
    AWAIT(server, run_job(server, &another, STORE_CREATE) == STORE_OK);
    assert_string_equal(store_problem(server->store), "");
    node_close(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLACE_TEST(a_party_that_has_won_never_expires_by_default),
        PLACE_TEST(a_time_that_is_given_covers_winners_too),
        PLACE_TEST(a_store_full_of_progress_says_so_and_refuses_only_new_rooms),
    };
    const struct CMUnitTest on_disk[] = {
        PLACE_TEST(the_clock_of_expiry_runs_only_while_a_server_does),
        PLACE_TEST(past_its_cap_a_store_drops_the_oldest_replays_and_spares_a_fresh_lobby),
        PLACE_TEST(abandoned_rooms_go_before_anyones_replay),
    };
    return cmocka_run_group_tests_name("memory", tests, place_in_memory, place_remove) +
           cmocka_run_group_tests_name("SQLite", tests, place_in_sqlite, place_remove) +
           cmocka_run_group_tests_name("PostgreSQL", tests, place_in_postgres, place_remove) +
           cmocka_run_group_tests_name("SQLite on disk", on_disk, place_in_sqlite, place_remove) +
           cmocka_run_group_tests_name("PostgreSQL on disk", on_disk, place_in_postgres,
                                       place_remove);
}
