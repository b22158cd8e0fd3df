/* The generic record, on every back end. */
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "tests/store/place.h"

static store_record record_of(const char *key, int64_t expected, int64_t version, const char *text)
{
    store_record record = {.kind = "match",
                           .expected_version = expected,
                           .version = version,
                           .bytes = text_span(text)};
    snprintf(record.key, sizeof record.key, "%s", key);
    return record;
}

static store_status write_record(node *server, store_record record)
{
    return run_job(server, &(store_job){.record = record}, STORE_WRITE_RECORD);
}

static const char *read_record(node *server, const char *key)
{
    store_job job = {.record = record_of(key, 0, 0, "")};
    if (run_job(server, &job, STORE_READ_RECORD) == STORE_NOT_FOUND)
        return "not found";
    assert_ok(job.status);
    buffer_add_format(&server->found, " v%d s%d", (int)job.record.version, job.record.status);
    return buffer_text(&server->found);
}

static const char *list_records(node *server, int status, int64_t start, int size)
{
    store_job job = {
        .record = {.kind = "match", .status = status}, .page_start = start, .page_size = size};
    assert_ok(run_job(server, &job, STORE_LIST_RECORDS));
    buffer words = {0};
    for (binary_reader in = {.rest = buffer_span(&server->found)}; in.rest.length;) {
        span word = binary_get_span(&in);
        buffer_add_format(&words, "%.*s ", (int)word.length, word.data);
    }
    buffer_free(&server->found);
    server->found = words;
    return buffer_text(&server->found);
}

static void a_write_needs_the_expected_version(void **state)
{
    const place *where = *state;
    node *server = node_open(where->location);
    assert_int_equal(write_record(server, record_of("a", 7, 8, "early")), STORE_CONFLICT);
    assert_ok(write_record(server, record_of("a", 0, 7, "first")));
    assert_int_equal(write_record(server, record_of("a", 0, 9, "twin")), STORE_CONFLICT);
    assert_ok(write_record(server, record_of("a", 7, 8, "second")));
    assert_int_equal(write_record(server, record_of("a", 7, 0, "")), STORE_CONFLICT);
    if (where->kind != IN_MEMORY) {
        node_close(server);
        server = node_open(where->location);
    }
    assert_string_equal(read_record(server, "a"), "second v8 s0");
    assert_ok(write_record(server, record_of("a", STORE_ANY_VERSION, 0, "")));
    assert_string_equal(read_record(server, "a"), "not found");
    node_close(server);
}

static void of_racing_writers_one_wins(void **state)
{
    enum { WRITERS = 100 };
    const place *where = *state;
    node *first = node_open(where->location);
    node *second = where->kind == IN_POSTGRES ? node_open_as(where->location, "other:2") : first;
    store_job *jobs = alloc_zeroed(WRITERS, sizeof *jobs);
    for (int i = 0; i < WRITERS; i++) {
        jobs[i] = (store_job){.kind = STORE_WRITE_RECORD, .record = record_of("a", 0, i + 1, "")};
        node_submit(i % 2 ? first : second, &jobs[i]);
    }
    uv_run(&second->loop, UV_RUN_NOWAIT);
    node_await_answers(first);
    node_await_answers(second);
    int won = 0, lost = 0;
    for (int i = 0; i < WRITERS; i++) {
        won += jobs[i].status == STORE_OK;
        lost += jobs[i].status == STORE_CONFLICT;
    }
    assert_int_equal(won, 1);
    assert_int_equal(lost, WRITERS - 1);
    if (second != first)
        node_close(second);
    node_close(first);
    free(jobs);
}

static void a_room_and_its_record_are_stored_together_or_not_at_all(void **state)
{
    node *server = node_open(((place *)*state)->location);
    store_job room = room_named("AAAAAA"), twin = room_named("BBBBBB"),
              rival = room_named("AAAAAA");
    room.record = twin.record = record_of("a", 0, 1, "waiting");
    rival.record = record_of("b", 0, 1, "orphan");
    assert_ok(run_job(server, &room, STORE_CREATE));
    assert_int_equal(run_job(server, &twin, STORE_CREATE), STORE_CONFLICT);
    assert_int_equal(run_job(server, &rival, STORE_CREATE), STORE_EXISTS);
    assert_int_equal(run_job(server, &rival, STORE_SAVE), STORE_LOST);
    assert_int_equal(run_job(server, &rival, STORE_DELETE), STORE_LOST);
    assert_string_equal(peek_room(server, "BBBBBB"), "not found");
    assert_string_equal(read_record(server, "b"), "not found");

    room.record = record_of("a", 5, 6, "stale");
    assert_int_equal(end_replay(server, &room, "refused", "x"), STORE_CONFLICT);
    assert_int_equal(run_job(server, &room, STORE_DELETE), STORE_CONFLICT);
    assert_string_equal(read_replay(server, "refused"), "not found");
    assert_string_equal(load_room(server, &room), "new");

    room.record = record_of("a", 1, 2, "result");
    assert_ok(end_replay(server, &room, "kept", "x"));
    assert_string_equal(read_record(server, "a"), "result v2 s0");
    room.record = record_of("a", 2, 0, "");
    assert_ok(run_job(server, &room, STORE_DELETE));
    assert_string_equal(read_record(server, "a"), "not found");
    assert_string_equal(peek_room(server, "AAAAAA"), "not found");
    node_close(server);
}

static void a_list_has_one_kind_and_status_in_the_order_of_writing(void **state)
{
    node *server = node_open(((place *)*state)->location);
    static const char *const keys[] = {"c", "a", "b", "c"};
    assert_ok(write_record(server, record_of("running", 0, 1, "r")));
    assert_ok(write_record(server, (store_record){"ban", "a", .version = 1, .status = 1}));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        store_record record = record_of(keys[i], STORE_ANY_VERSION, 1, "done");
        record.status = 1;
        assert_ok(write_record(server, record));
    }
    assert_string_equal(read_record(server, "a"), "done v1 s1");
    assert_string_equal(list_records(server, 1, 0, 0), "a done b done c done ");
    assert_string_equal(list_records(server, 1, 1, 1), "b done ");
    assert_string_equal(list_records(server, 0, 0, 5), "running r ");
    node_close(server);
}

static void an_expired_record_counts_as_absent_and_is_swept(void **state)
{
    const place *where = *state;
    node *server = node_open_keeping(where->location, 1, 1);
    store_record brief = record_of("a", 0, 1, "brief");
    brief.keep_ms = 1;
    assert_ok(write_record(server, record_of("b", 0, 1, "kept")));
    for (int round = 0; round < 2; round++) {
        assert_ok(write_record(server, brief));
        AWAIT(server, strcmp(read_record(server, "a"), "not found") == 0);
    }
    assert_string_equal(list_records(server, 0, 0, 0), "b kept ");
    AWAIT(server, where->kind == IN_MEMORY || count_rows(where, "records") == 1);
    node_close(server);
}

static void a_bookmark_goes_on_after_its_page_even_if_that_is_deleted(void **state)
{
    node *server = node_open(((place *)*state)->location);
    static const char *const keys[] = {"a", "b", "c", "d"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_ok(write_record(server, record_of(keys[i], 0, 1, "")));
    store_job page = {.record.kind = "match", .page_size = 1};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_ok(run_job(server, &page, STORE_LIST_RECORDS));
        assert_memory_equal(server->found.data + 1, keys[i], 1);
        assert_int_equal(page.has_more, i + 1 < COUNT_OF(keys));
        if (i == 1)
            assert_ok(write_record(server, record_of(keys[i], 1, 0, "")));
    }
    node_close(server);
}

static void a_record_may_stay_as_long_as_its_room(void **state)
{
    node *server = node_open_keeping(((place *)*state)->location, 1, 1);
    store_job running = room_named("AAAAAA"), finished = room_named("BBBBBB");
    running.record = record_of("a", 0, 1, "running");
    finished.record = record_of("b", STORE_ANY_VERSION, 1, "result");
    running.record.keep_ms = 1;
    running.record.stays_with_room = finished.record.stays_with_room = true;
    assert_ok(run_job(server, &running, STORE_CREATE));
    assert_ok(run_job(server, &finished, STORE_CREATE));
    finished.record.stays_with_room = false;
    finished.packs[1] = pack_of("last pack");
    assert_ok(run_job(server, &finished, STORE_SAVE));
    assert_ok(run_job(server, &finished, STORE_RELEASE));
    AWAIT(server, strcmp(read_pack(server, "last pack"), "not found") == 0);
    assert_string_equal(read_record(server, "a"), "running v1 s0");
    assert_string_equal(read_record(server, "b"), "result v1 s0");
    assert_ok(run_job(server, &running, STORE_RELEASE));
    AWAIT(server, strcmp(read_record(server, "a"), "not found") == 0);
    node_close(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLACE_TEST(a_write_needs_the_expected_version),
        PLACE_TEST(of_racing_writers_one_wins),
        PLACE_TEST(a_room_and_its_record_are_stored_together_or_not_at_all),
        PLACE_TEST(a_list_has_one_kind_and_status_in_the_order_of_writing),
        PLACE_TEST(an_expired_record_counts_as_absent_and_is_swept),
        PLACE_TEST(a_bookmark_goes_on_after_its_page_even_if_that_is_deleted),
        PLACE_TEST(a_record_may_stay_as_long_as_its_room),
    };
    return cmocka_run_group_tests_name("memory", tests, place_in_memory, place_remove) +
           cmocka_run_group_tests_name("SQLite", tests, place_in_sqlite, place_remove) +
           cmocka_run_group_tests_name("PostgreSQL", tests, place_in_postgres, place_remove);
}
