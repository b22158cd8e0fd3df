/* What every back end promises. */
#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "tests/store/place.h"

#include <stdlib.h>

static node *open_place(void **state)
{
    return node_open(((place *)*state)->location);
}

/* Where the store outlives its server, what follows is read from the disk. */
static node *restart_if_durable(void **state, node *server)
{
    if (((place *)*state)->kind == IN_MEMORY)
        return server;
    node_close(server);
    return open_place(state);
}

static void a_room_loads_as_last_saved(void **state)
{
    node *server = open_place(state);
    assert_true(store_is_healthy(server->store));
    const place *where = *state;
    assert_int_equal(store_is_shared(where->location), where->kind == IN_POSTGRES);
    assert_false(store_doubts_leases(server->store));
    assert_string_equal(peek_room(server, "AAAAAA"), "not found");
    store_job room = create_room(server, "AAAAAA", "first");
    assert_ok(save_room(server, &room, "second"));
    assert_ok(run_job(server, &room, STORE_RELEASE));
    assert_string_equal(load_room(server, &room), "second");
    assert_ok(save_room(server, &room, "third"));
    server = restart_if_durable(state, server);
    assert_string_equal(load_room(server, &room), "third");
    node_close(server);
}

static void any_bytes_come_back_whole(void **state)
{
    enum { SIZE = 3 << 20 };
    char *bytes = alloc_zeroed(1, SIZE);
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] = (char)(i * i >> 3);
    node *server = open_place(state);
    assert_string_equal(peek_room(server, "\xFF"), "not found");
    assert_string_equal(read_replay(server, "\xFF"), "not found");
    store_job room = create_room(server, "';--%s", "");
    assert_string_equal(load_room(server, &room), "");
    room.snapshot = (span){bytes, SIZE};
    assert_ok(run_job(server, &room, STORE_SAVE));
    server = restart_if_durable(state, server);
    assert_ok(run_job(server, &room, STORE_LOAD));
    assert_int_equal(server->found.length, SIZE);
    assert_memory_equal(server->found.data, bytes, SIZE);
    node_close(server);
    free(bytes);
}

static void a_code_is_taken_until_its_room_is_deleted(void **state)
{
    node *server = open_place(state);
    store_job room = create_room(server, "AAAAAA", "mine"), rival = room_named("AAAAAA");
    assert_int_equal(run_job(server, &rival, STORE_CREATE), STORE_EXISTS);
    server = restart_if_durable(state, server);
    assert_int_equal(run_job(server, &rival, STORE_CREATE), STORE_EXISTS);
    assert_string_equal(load_room(server, &room), "mine");
    assert_ok(run_job(server, &room, STORE_DELETE));
    assert_string_equal(peek_room(server, "AAAAAA"), "not found");
    assert_int_equal(save_room(server, &room, "ghost"), STORE_LOST);
    assert_ok(run_job(server, &rival, STORE_CREATE));
    server = restart_if_durable(state, server);
    assert_string_equal(peek_room(server, "AAAAAA"), "new");
    node_close(server);
}

static void loading_a_held_room_fences_the_older_lease(void **state)
{
    node *server = open_place(state);
    store_job old = create_room(server, "AAAAAA", "first"), fresh = room_named("AAAAAA");
    assert_string_equal(load_room(server, &fresh), "first");
    assert_int_equal(end_replay(server, &old, "late", "stale"), STORE_LOST);
    assert_int_equal(run_job(server, &old, STORE_RELEASE), STORE_LOST);
    assert_int_equal(run_job(server, &old, STORE_DELETE), STORE_LOST);
    assert_string_equal(read_replay(server, "late"), "not found");
    assert_ok(run_job(server, &fresh, STORE_RELEASE));
    assert_int_equal(save_room(server, &fresh, "released"), STORE_LOST);
    assert_string_equal(peek_room(server, "AAAAAA"), "first");
    node_close(server);
}

static void a_replay_is_readable_once_it_ends_and_outlives_its_room(void **state)
{
    node *server = open_place(state);
    store_job room = create_room(server, "AAAAAA", "lobby");
    room.packs[1] = pack_of("battle pack");
    assert_ok(append_replay(server, &room, "first", "a"));
    assert_ok(append_replay(server, &room, "first", ""));
    assert_ok(save_room(server, &room, "chat"));
    server = restart_if_durable(state, server);
    assert_string_equal(load_room(server, &room), "chat");
    assert_ok(append_replay(server, &room, "first", "b"));
    assert_string_equal(read_replay(server, "first"), "not found");
    assert_ok(end_replay(server, &room, "first", "c"));
    assert_ok(end_replay(server, &room, "second", "whole"));
    assert_ok(append_replay(server, &room, "third", "cut short"));
    assert_ok(run_job(server, &room, STORE_DELETE));
    for (int round = 0; round < 2; round++) {
        assert_string_equal(read_replay(server, "first"), "abc");
        assert_string_equal(read_replay(server, "second"), "whole");
        assert_string_equal(read_replay(server, "third"), "not found");
        assert_string_equal(read_pack(server, "battle pack"), "battle pack");
        server = restart_if_durable(state, server);
    }
    assert_string_equal(read_pack(server, "no such pack"), "not found");
    node_close(server);
}

static void the_jobs_of_one_code_take_effect_in_order(void **state)
{
    static const struct {
        store_job_kind kind;
        store_status status;
    } steps[] = {{STORE_SAVE, STORE_OK},        {STORE_DELETE, STORE_OK},
                 {STORE_LOAD, STORE_NOT_FOUND}, {STORE_CREATE, STORE_OK},
                 {STORE_CREATE, STORE_EXISTS},  {STORE_SAVE, STORE_LOST},
                 {STORE_LIST, STORE_OK},        {STORE_LOAD, STORE_OK}};
    node *server = open_place(state);
    store_job room = create_room(server, "AAAAAA", "same"), jobs[COUNT_OF(steps)];
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        jobs[i] = room;
        jobs[i].kind = steps[i].kind;
        node_submit(server, &jobs[i]);
    }
    node_await_answers(server);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_int_equal(jobs[i].status, steps[i].status);
        buffer_free(&jobs[i].found);
    }
    node_close(server);
}

static void a_lost_job_does_not_fail_its_batch(void **state)
{
    enum { ROOMS = 700, STALE = 350 };
    node *server = open_place(state);
    store_job *rooms = alloc_zeroed(ROOMS, sizeof *rooms);
    for (int i = 0; i < ROOMS; i++) {
        rooms[i] = room_numbered(i);
        node_submit(server, &rooms[i]);
    }
    node_await_answers(server);
    assert_string_equal(peek_room(server, rooms[STALE].code), "new");
    for (int i = 0; i < ROOMS; i++) {
        rooms[i].kind = STORE_SAVE;
        rooms[i].snapshot = text_span(rooms[i].code);
        node_submit(server, &rooms[i]);
    }
    node_await_answers(server);
    for (int i = 0; i < ROOMS; i++)
        assert_int_equal(rooms[i].status, i == STALE ? STORE_LOST : STORE_OK);
    for (int i = 0; i < ROOMS; i += 50)
        assert_string_equal(peek_room(server, rooms[i].code), i == STALE ? "new" : rooms[i].code);
    node_close(server);
    free(rooms);
}

static void a_flood_of_jobs_larger_than_any_journal_is_stored(void **state)
{
    enum { ROOMS = 200, SIZE = 300000 };
    char *bytes = alloc_zeroed(1, SIZE);
    store_job *rooms = alloc_zeroed(ROOMS, sizeof *rooms);
    node *server = open_place(state);
    for (int i = 0; i < ROOMS; i++) {
        rooms[i] = room_numbered(i);
        rooms[i].snapshot = (span){bytes, SIZE};
        node_submit(server, &rooms[i]);
    }
    node_close(server);
    for (int i = 0; i < ROOMS; i++)
        assert_ok(rooms[i].status);
    free(rooms);
    free(bytes);
}

static void save_once_created(store_job *job)
{
    if (job->kind == STORE_SAVE)
        return;
    job->kind = STORE_SAVE;
    store_submit(job->owner, job);
}

static void closing_finishes_the_jobs_and_those_that_they_submit(void **state)
{
    node *server = open_place(state);
    store_job room = room_named("AAAAAA");
    room.owner = server->store;
    room.done = save_once_created;
    store_submit(server->store, &room);
    node_close(server);
    assert_int_equal(room.kind, STORE_SAVE);
    assert_ok(room.status);
}

static void every_room_is_listed_once_as_last_saved(void **state)
{
    enum { ROOMS = 7 };
    node *server = open_place(state);
    for (int i = 0; i < ROOMS; i++) {
        store_job room = room_numbered(i);
        assert_ok(run_job(server, &room, STORE_CREATE));
        assert_ok(save_room(server, &room, room.code));
    }
    store_job page = {.code = "000000", .page_size = 2};
    int listed = 0;
    do {
        assert_ok(run_job(server, &page, STORE_LIST_ROOMS));
        for (binary_reader in = {.rest = buffer_span(&server->found)}; in.rest.length;) {
            store_job expected = room_numbered(++listed);
            assert_memory_equal(binary_get_span(&in).data, expected.code, STORE_CODE_SIZE - 1);
            assert_memory_equal(binary_get_span(&in).data, expected.code, STORE_CODE_SIZE - 1);
        }
    } while (page.has_more);
    assert_int_equal(listed, ROOMS - 1);
    node_close(server);
}

static void what_has_expired_goes_but_never_a_leased_room(void **state)
{
    const place *where = *state;
    node *server = node_open_keeping(where->location, 1, 1);
    store_job held = create_room(server, "AAAAAA", "held"),
              left = create_room(server, "BBBBBB", "");
    left.packs[1] = pack_of("old pack");
    assert_ok(append_replay(server, &held, "running", "a"));
    assert_ok(end_replay(server, &left, "finished", "a"));
    assert_ok(append_replay(server, &left, "unfinished", "a"));
    assert_ok(run_job(server, &left, STORE_RELEASE));
    AWAIT(server, strcmp(read_pack(server, "old pack"), "not found") == 0);
    assert_string_equal(peek_room(server, "BBBBBB"), "not found");
    assert_string_equal(read_replay(server, "finished"), "not found");
    if (where->kind != IN_MEMORY) {
        assert_int_equal(count_rows(where, "replays"), 1);
        assert_int_equal(count_rows(where, "replay_parts"), 1);
    }
    held.packs[0] = pack_of("old pack");
    assert_ok(save_room(server, &held, "still held"));
    assert_string_equal(read_pack(server, "old pack"), "old pack");
    node_close(server);
}

static void a_replay_keeps_its_pack_after_its_room_expires(void **state)
{
    node *server = node_open_keeping(((place *)*state)->location, 1, KEEP_LONG_MS);
    store_job room = create_room(server, "AAAAAA", "lobby");
    room.packs[1] = pack_of("abandoned pack");
    assert_ok(append_replay(server, &room, "abandoned", "a"));
    room.packs[1] = pack_of("battle pack");
    room.replay_offset = 0;
    assert_ok(end_replay(server, &room, "finished", "b"));
    room.packs[1] = pack_of("");
    assert_ok(save_room(server, &room, "lobby again"));
    AWAIT(server, strcmp(read_pack(server, "abandoned pack"), "not found") == 0);
    assert_ok(run_job(server, &room, STORE_RELEASE));
    AWAIT(server, strcmp(read_pack(server, "base pack"), "not found") == 0);
    assert_string_equal(read_replay(server, "finished"), "b");
    assert_string_equal(read_pack(server, "battle pack"), "battle pack");
    node_close(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLACE_TEST(a_room_loads_as_last_saved),
        PLACE_TEST(any_bytes_come_back_whole),
        PLACE_TEST(a_code_is_taken_until_its_room_is_deleted),
        PLACE_TEST(loading_a_held_room_fences_the_older_lease),
        PLACE_TEST(a_replay_is_readable_once_it_ends_and_outlives_its_room),
        PLACE_TEST(the_jobs_of_one_code_take_effect_in_order),
        PLACE_TEST(a_lost_job_does_not_fail_its_batch),
        PLACE_TEST(a_flood_of_jobs_larger_than_any_journal_is_stored),
        PLACE_TEST(closing_finishes_the_jobs_and_those_that_they_submit),
        PLACE_TEST(every_room_is_listed_once_as_last_saved),
        PLACE_TEST(what_has_expired_goes_but_never_a_leased_room),
        PLACE_TEST(a_replay_keeps_its_pack_after_its_room_expires),
    };
    return cmocka_run_group_tests_name("memory", tests, place_in_memory, place_remove) +
           cmocka_run_group_tests_name("SQLite", tests, place_in_sqlite, place_remove) +
           cmocka_run_group_tests_name("PostgreSQL", tests, place_in_postgres, place_remove);
}
