/* Several nodes on one PostgreSQL, and the ways in which it and they fail. */
#include <libpq-fe.h>
#include <signal.h>
#include <stdio.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "tests/store/place.h"
#include "tests/store/postgres/proxy.h"

/* Node a reaches the database through the proxy and holds the room; node b is connected straight.
 */
typedef struct pair {
    test_postgres *database;
    test_proxy *proxy;
    node *a, *b;
    store_job room;
} pair;

static pair open_pair(void **state)
{
    pair nodes = {.database = &((place *)*state)->database};
    nodes.proxy = test_proxy_start(nodes.database);
    nodes.a = node_open_as(test_proxy_url(nodes.proxy), "a:1");
    nodes.b = node_open_as(nodes.database->url, "b:2");
    nodes.room = create_room(nodes.a, "AAAAAA", "stored");
    return nodes;
}

static void close_pair(pair *nodes)
{
    test_proxy_set_mode(nodes->proxy, PROXY_PASS);
    if (nodes->a)
        node_close(nodes->a);
    node_close(nodes->b);
    test_proxy_stop(nodes->proxy);
}

static void await_adoption(pair *nodes, store_job *adopted, const char *snapshot)
{
    *adopted = room_named(nodes->room.code);
    AWAIT(nodes->b, run_job(nodes->b, adopted, STORE_LOAD) == STORE_OK);
    assert_string_equal(buffer_text(&nodes->b->found), snapshot);
}

static void another_node_is_told_where_a_room_is_until_it_is_released(void **state)
{
    pair nodes = open_pair(state);
    store_job asked = room_named("AAAAAA");
    assert_string_equal(load_room(nodes.b, &asked), "moved");
    assert_string_equal(asked.address, "a:1");
    assert_int_equal(run_job(nodes.b, &asked, STORE_CREATE), STORE_EXISTS);
    asked.lease = nodes.room.lease;
    assert_int_equal(save_room(nodes.b, &asked, "stolen"), STORE_LOST);
    assert_ok(append_replay(nodes.a, &nodes.room, "shared", "by a, "));
    assert_ok(run_job(nodes.a, &nodes.room, STORE_RELEASE));
    assert_string_equal(load_room(nodes.b, &nodes.room), "by a, ");
    assert_ok(end_replay(nodes.b, &nodes.room, "shared", "by b"));
    assert_string_equal(read_replay(nodes.a, "shared"), "by a, by b");
    close_pair(&nodes);
}

static void closing_a_node_frees_its_rooms_at_once(void **state)
{
    pair nodes = open_pair(state);
    node_close(nodes.a);
    nodes.a = NULL;
    assert_string_equal(peek_room(nodes.b, "AAAAAA"), "stored");
    close_pair(&nodes);
}

static const char *list_rooms(node *asker)
{
    store_job job = {0};
    assert_ok(run_job(asker, &job, STORE_LIST));
    return buffer_text(&asker->found);
}

static void the_list_has_the_public_rooms_of_other_live_nodes(void **state)
{
    pair nodes = open_pair(state);
    assert_string_equal(list_rooms(nodes.b), "");
    nodes.room.listing = text_span("public");
    assert_ok(run_job(nodes.a, &nodes.room, STORE_SAVE));
    assert_string_equal(list_rooms(nodes.a), "");
    buffer expected = {0};
    binary_put_text(&expected, "a:1");
    binary_put_text(&expected, "public");
    assert_string_equal(list_rooms(nodes.b), buffer_text(&expected));
    buffer_free(&expected);
    test_proxy_set_mode(nodes.proxy, PROXY_FREEZE);
    AWAIT(nodes.b, !*list_rooms(nodes.b));
    close_pair(&nodes);
}

static void a_node_that_wakes_late_stores_nothing_and_starts_afresh(void **state)
{
    pair nodes = open_pair(state);
    store_job other = create_room(nodes.a, "BBBBBB", "other"), adopted;
    test_proxy_set_mode(nodes.proxy, PROXY_FREEZE);
    assert_int_equal(save_room(nodes.a, &nodes.room, "frozen"), STORE_FAILED);
    assert_false(store_is_healthy(nodes.a->store));
    await_adoption(&nodes, &adopted, "stored");
    assert_ok(save_room(nodes.b, &adopted, "adopted"));
    test_proxy_set_mode(nodes.proxy, PROXY_PASS);
    AWAIT(nodes.a, nodes.a->leases_lost && store_is_healthy(nodes.a->store));
    assert_int_equal(save_room(nodes.a, &nodes.room, "late"), STORE_LOST);
    assert_int_equal(save_room(nodes.a, &other, "late"), STORE_LOST);
    assert_string_equal(load_room(nodes.a, &other), "other");
    assert_string_equal(peek_room(nodes.a, "AAAAAA"), "moved");
    assert_string_equal(peek_room(nodes.b, "AAAAAA"), "adopted");
    assert_int_equal(nodes.a->leases_lost, 1);
    close_pair(&nodes);
}

static void rooms_are_adopted_from_a_node_frozen_inside_a_transaction(void **state)
{
    static const proxy_fault stalls[] = {PROXY_STALL_STATEMENTS, PROXY_STALL_COMMIT};
    for (size_t i = 0; i < COUNT_OF(stalls); i++) {
        place_empty(state);
        pair nodes = open_pair(state);
        test_proxy_arm(nodes.proxy, "never committed", stalls[i], PROXY_REFUSE);
        assert_int_not_equal(save_room(nodes.a, &nodes.room, "never committed"), STORE_OK);
        assert_int_equal(test_proxy_strikes(nodes.proxy), 1);
        store_job adopted;
        await_adoption(&nodes, &adopted, "stored");
        close_pair(&nodes);
    }
}

static void a_commit_with_no_answer_is_settled_from_the_store(void **state)
{
    static const proxy_fault faults[] = {PROXY_LOSE_ANSWER, PROXY_LOSE_COMMIT, PROXY_STALL_COMMIT};
    static const char *const codes[] = {"FAULT0", "FAULT1", "FAULT2"};
    pair nodes = open_pair(state);
    for (int i = 0; i < (int)COUNT_OF(faults); i++) {
        test_proxy_arm(nodes.proxy, "created", faults[i], PROXY_PASS);
        store_job room = create_room(nodes.a, codes[i], "created");
        test_proxy_arm(nodes.proxy, "struck", faults[i], PROXY_PASS);
        assert_ok(append_replay(nodes.a, &room, codes[i], "struck"));
        assert_int_equal(test_proxy_strikes(nodes.proxy), 2 * (i + 1));
        assert_ok(end_replay(nodes.a, &room, codes[i], " once"));
        assert_string_equal(read_replay(nodes.b, codes[i]), "struck once");
    }
    close_pair(&nodes);
}

static void a_commit_that_cannot_be_settled_is_lost_and_its_room_set_free(void **state)
{
    pair nodes = open_pair(state);
    test_proxy_arm(nodes.proxy, "committed", PROXY_LOSE_ANSWER, PROXY_REFUSE);
    assert_int_equal(save_room(nodes.a, &nodes.room, "committed"), STORE_LOST);
    test_proxy_set_mode(nodes.proxy, PROXY_PASS);
    AWAIT(nodes.a, store_is_healthy(nodes.a->store));
    assert_string_equal(peek_room(nodes.b, "AAAAAA"), "committed");
    close_pair(&nodes);
}

static void a_node_keeps_its_rooms_through_an_outage(void **state)
{
    pair nodes = open_pair(state);
    store_job left = create_room(nodes.a, "BBBBBB", "left"), adopted;
    test_postgres_query(nodes.database, "CHECKPOINT");
    test_postgres_stop(nodes.database, SIGQUIT);
    assert_int_equal(save_room(nodes.a, &nodes.room, "refused"), STORE_FAILED);
    assert_int_equal(run_job(nodes.a, &left, STORE_RELEASE), STORE_FAILED);
    assert_string_equal(peek_room(nodes.a, "CCCCCC"), "failed");
    assert_false(store_is_healthy(nodes.a->store));
    AWAIT(nodes.b, !store_is_healthy(nodes.b->store));
    test_postgres_start(nodes.database);
    test_postgres_query(nodes.database, "UPDATE oncemore_nodes SET expires = now()");
    AWAIT(nodes.a, store_is_healthy(nodes.a->store));
    assert_ok(save_room(nodes.a, &nodes.room, "carried on"));
    assert_int_equal(nodes.a->leases_lost, 0);
    nodes.room = left;
    await_adoption(&nodes, &adopted, "left");
    close_pair(&nodes);
}

static void a_restarted_node_takes_over_from_its_former_self(void **state)
{
    const place *where = *state;
    node *first = node_open_as(where->location, "twin:1");
    store_job room = create_room(first, "AAAAAA", "alive");
    test_postgres_query(&where->database,
                        "INSERT INTO oncemore_nodes VALUES (7, 'twin:1', 'infinity', 0);"
                        "INSERT INTO oncemore_rooms (code, node, lease, snapshot)"
                        " VALUES ('BBBBBB', 7, 1, 'orphan')");
    node *second = node_open_as(where->location, "twin:1");
    assert_string_equal(peek_room(second, "BBBBBB"), "orphan");
    assert_ok(save_room(first, &room, "still alive"));
    node_close(second);
    node_close(first);
}

static void a_node_finds_the_writable_host_before_and_after_a_promotion(void **state)
{
    (void)state;
    test_postgres primary, promoted, standby;
    test_postgres_create(&primary);
    test_postgres_create_standby(&promoted, &primary);
    test_postgres_create_standby(&standby, &primary);
    char url[3 * TEST_POSTGRES_URL_SIZE];
    snprintf(url, sizeof url, "postgresql:///postgres?user=oncemore&port=5432&host=%s,%s,%s",
             standby.folder, primary.folder, promoted.folder);
    node *server = node_open(url);
    store_job room = create_room(server, "AAAAAA", "before");
    test_postgres_stop(&primary, SIGINT); /* which waits until the standbys have everything */
    assert_int_equal(save_room(server, &room, "between"), STORE_FAILED);
    test_postgres_query(&promoted, "SELECT pg_promote()");
    AWAIT(server, store_is_healthy(server->store));
    assert_string_equal(load_room(server, &room), "before");
    assert_ok(save_room(server, &room, "after"));
    node_close(server);
    test_postgres_destroy(&standby);
    test_postgres_destroy(&promoted);
    test_postgres_destroy(&primary);
}

static void a_list_reaches_every_room_and_waits_for_no_commit(void **state)
{
    pair nodes = open_pair(state);
    test_postgres_query(nodes.database,
                        "INSERT INTO oncemore_nodes VALUES (7, 'c:3', 'infinity', 0);"
                        "INSERT INTO oncemore_rooms (code, node, lease, listing, snapshot) SELECT"
                        " n, 7, n, n::text::bytea, '' FROM generate_series(100000, 102499) AS n");
    store_job page = {.page_start = 2499, .page_size = 50};
    assert_ok(run_job(nodes.a, &page, STORE_LIST));
    assert_string_equal(buffer_text(&nodes.a->found), "\6c:3\014102499");
    PGconn *blocker = PQconnectdb(nodes.database->url);
    PQclear(PQexec(blocker, "BEGIN; SELECT FROM oncemore_rooms WHERE code = 'AAAAAA' FOR UPDATE"));
    nodes.room.kind = STORE_SAVE;
    node_submit(nodes.a, &nodes.room);
    node_submit(nodes.a, &page);
    AWAIT(nodes.a, nodes.a->unanswered < 2);
    assert_int_not_equal(page.found.length, 0);
    PQfinish(blocker);
    node_await_answers(nodes.a);
    buffer_free(&page.found);
    close_pair(&nodes);
}

typedef struct starter {
    const char *location;
    node *started;
    buffer problem;
    uv_thread_t thread;
} starter;

static void start_node(void *argument)
{
    starter *self = argument;
    self->started = node_try_open((store_options){.location = self->location}, &self->problem);
}

static void nodes_may_start_together_on_an_empty_database(void **state)
{
    starter starters[6];
    for (size_t i = 0; i < COUNT_OF(starters); i++) {
        starters[i] = (starter){.location = ((place *)*state)->location};
        uv_thread_create(&starters[i].thread, start_node, &starters[i]);
    }
    for (size_t i = 0; i < COUNT_OF(starters); i++) {
        uv_thread_join(&starters[i].thread);
        if (!starters[i].started)
            fail_msg("%s", buffer_text(&starters[i].problem));
    }
    assert_int_equal(count_rows(*state, "nodes"), COUNT_OF(starters));
    for (size_t i = 0; i < COUNT_OF(starters); i++)
        node_close(starters[i].started);
}

static void a_newer_schema_is_refused(void **state)
{
    const place *where = *state;
    node_close(node_open(where->location));
    test_postgres_query(&where->database, "INSERT INTO oncemore_schema VALUES (99)");
    assert_refused(where->location, "version 99, newer");
    assert_int_equal(count_rows(where, "nodes"), 0);
}

static void no_refusal_shows_a_password(void **state)
{
    static const char *const starts[] = {"postgresql://stranger:sesame@/postgres",
                                         "postgres://u:sesame%zz@/postgres",
                                         "postgresql://u:sesame@[/postgres",
                                         "postgresql://u:a@sesame@/postgres",
                                         "postgresql://u:sesame/sesame@/postgres",
                                         "postgre://u:sesame@/postgres",
                                         "dbname=rooms password=sesame ",
                                         "dbname=rooms PASSWORD = sesame ",
                                         "postgresql:/u:sesame@/postgres",
                                         "postgresql//u:sesame@/postgres",
                                         "u:sesame@/postgres",
                                         "postgresql://u:sesame/postgres",
                                         "postgresql:///postgres&password=sesame",
                                         "postgresql://u;sesame@/postgres"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        char url[200];
        snprintf(url, sizeof url, "%s?host=%s", starts[i], ((place *)*state)->database.folder);
        buffer problem = {0};
        assert_null(node_try_open((store_options){.location = url}, &problem));
        assert_int_not_equal(problem.length, 0);
        assert_null(strstr(buffer_text(&problem), "sesame"));
        assert_null(strstr(store_describe(url), "sesame"));
        buffer_free(&problem);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLACE_TEST(another_node_is_told_where_a_room_is_until_it_is_released),
        PLACE_TEST(closing_a_node_frees_its_rooms_at_once),
        PLACE_TEST(the_list_has_the_public_rooms_of_other_live_nodes),
        PLACE_TEST(a_node_that_wakes_late_stores_nothing_and_starts_afresh),
        PLACE_TEST(rooms_are_adopted_from_a_node_frozen_inside_a_transaction),
        PLACE_TEST(a_commit_with_no_answer_is_settled_from_the_store),
        PLACE_TEST(a_commit_that_cannot_be_settled_is_lost_and_its_room_set_free),
        PLACE_TEST(a_node_keeps_its_rooms_through_an_outage),
        PLACE_TEST(a_restarted_node_takes_over_from_its_former_self),
        PLACE_TEST(a_node_finds_the_writable_host_before_and_after_a_promotion),
        PLACE_TEST(a_list_reaches_every_room_and_waits_for_no_commit),
        PLACE_TEST(nodes_may_start_together_on_an_empty_database),
        PLACE_TEST(a_newer_schema_is_refused),
        PLACE_TEST(no_refusal_shows_a_password),
    };
    return cmocka_run_group_tests(tests, place_in_postgres, place_remove);
}
