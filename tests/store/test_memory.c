#include <stdlib.h>

#include "common/text/alloc.h"
#include "tests/store/node.h"

enum { MEGABYTE = 1 << 20, ROOMS = 40 };

static void the_oldest_rooms_and_replays_make_way(void **state)
{
    (void)state;
    char *megabyte = alloc_zeroed(1, MEGABYTE);
    memset(megabyte, 'x', MEGABYTE - 1);
    node *server = node_open("none");
    store_job held = create_room(server, "AAAAAA", megabyte);
    for (int i = 0; i < ROOMS; i++) {
        store_job room = room_numbered(i);
        assert_ok(run_job(server, &room, STORE_CREATE));
        assert_ok(end_replay(server, &room, room.code, megabyte));
        assert_ok(run_job(server, &room, STORE_RELEASE));
    }
    assert_string_equal(peek_room(server, "000008"), "not found");
    assert_string_equal(peek_room(server, "000009"), megabyte);
    assert_string_equal(read_replay(server, "000024"), "not found");
    assert_string_equal(read_replay(server, "000025"), megabyte);
    assert_ok(save_room(server, &held, "never evicted"));
    node_close(server);
    free(megabyte);
}

static void submit_again(store_job *job)
{
    node *server = job->owner;
    job->kind = STORE_SAVE;
    if (--server->unanswered)
        store_submit(server->store, job);
}

static void a_room_that_never_rests_gets_one_job_an_iteration(void **state)
{
    (void)state;
    node *server = node_open("none");
    store_job room = room_named("AAAAAA");
    room.owner = server;
    room.done = submit_again;
    server->unanswered = 3;
    store_submit(server->store, &room);
    for (int left = 2; left >= 0; left--) {
        uv_run(&server->loop, UV_RUN_ONCE);
        assert_int_equal(server->unanswered, left);
    }
    node_close(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oldest_rooms_and_replays_make_way),
        cmocka_unit_test(a_room_that_never_rests_gets_one_job_an_iteration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
