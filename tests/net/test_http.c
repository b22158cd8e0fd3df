#include <stdio.h>

#include "common/text/alloc.h"
#include "server/net/files.h"
#include "server/net/http_response.h"
#include "tests/net/port.h"

static void every_file_of_the_page_is_served_with_its_type(void **state)
{
    client *me = dial(*state);
    for (const embedded_file *file = web_files; file->path; file++) {
        char path[256];
        snprintf(path, sizeof path, "/static/%s?v=1", file->path);
        assert_int_equal(get(me, path, ""), 200);
        assert_string_equal(me->taken.data, file->data);
        const char *suffix = strrchr(file->path, '.');
        assert_contains(&me->head, strcmp(suffix, ".js") == 0    ? "Type: text/javascript"
                                   : strcmp(suffix, ".css") == 0 ? "Type: text/css"
                                   : strcmp(suffix, ".svg") == 0 ? "Type: image/svg+xml"
                                                                 : "Type: text/html");
    }
}

static void the_root_and_any_invite_link_give_the_page(void **state)
{
    const char *const paths[] = {"/", "/?solo", "/r/ABCDEF", "/r/not-a-code/"};
    client *me = dial(*state);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_int_equal(get(me, paths[i], ""), 200);
        assert_contains(&me->taken, "<html");
    }
    assert_int_equal(get(me, "/schema.json", ""), 200);
    assert_contains(&me->taken, "\"$schema\"");
}

static void responses_carry_a_strict_policy(void **state)
{
    client *me = dial(*state);
    get(me, "/", "");
    assert_contains(&me->head, "default-src 'none'; script-src 'self'; style-src 'self'; ");
    assert_contains(&me->head, "connect-src 'self'; frame-ancestors 'none'");
    assert_contains(&me->head, "X-Content-Type-Options: nosniff\r\n");
    assert_contains(&me->head, "Referrer-Policy: no-referrer\r\n");
    assert_null(strstr(me->head.data, "Access-Control"));
}

static void a_clustered_page_may_connect_to_other_nodes(void **state)
{
    ((port *)*state)->options.clustered = true;
    client *me = dial(*state);
    get(me, "/", "");
    assert_contains(&me->head, "connect-src 'self' ws: wss:;");
}

static void unknown_paths_are_not_found(void **state)
{
    const char *const paths[] = {"/nothing",          "/../CMakeLists.txt", "/static/../x",
                                 "/static/",          "/r/../../x",         "/replays/.json",
                                 "/replays/a'b.json", "/replays/abc",       "/healthz/x"};
    client *me = dial(*state);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_int_equal(get(me, paths[i], ""), 404);
    assert_int_equal(((port *)*state)->document_name.length, 0);
}

static void health_follows_the_store(void **state)
{
    client *me = dial(*state);
    assert_int_equal(get(me, "http://game.test/healthz?probe", ""), 200);
    ((port *)*state)->unhealthy = true;
    assert_int_equal(get(me, "/healthz", ""), 503);
    assert_string_equal(me->taken.data, "The disk is full.\n");
    assert_int_equal(get(dial(*state), "/readyz", ""), 200);
}

static void text_is_gzipped_for_those_who_accept_it(void **state)
{
    client *me = dial(*state);
    get(me, "/schema.json", "Accept-Encoding: identity, gzip;q=0.0\r\n");
    size_t plain_length = me->taken.length;
    assert_null(strstr(me->head.data, "Content-Encoding"));
    get(me, "/schema.json", "Accept-Encoding: br, GZIP ; q=0.5\r\n");
    assert_contains(&me->head, "Content-Encoding: gzip\r\n");
    assert_contains(&me->head, "Vary: Accept-Encoding\r\n");
    assert_memory_equal(me->taken.data, "\x1f\x8b", 2);
    assert_true(me->taken.length < plain_length / 3);
    get(me, "/catalog.json", "Accept-Encoding: gzip\r\n");
    assert_string_equal(me->taken.data, "{}");
}

static void a_preflight_passes(void **state)
{
    ((port *)*state)->options.test_mode = true;
    client *me = dial(*state);
    put_text(me, "OPTIONS /catalog.json HTTP/1.1\r\nOrigin: https://friend.test\r\n"
                 "Access-Control-Request-Headers: if-none-match\r\n\r\n");
    assert_int_equal(take_response(me), 204);
    assert_contains(&me->head, "Access-Control-Allow-Origin: *\r\n");
    assert_contains(&me->head, "Access-Control-Allow-Headers: *");
    assert_int_equal(get(me, "/catalog.json", ""), 200);
}

static void a_response_has_the_date(void **state)
{
    (void)state;
    http_request *request = http_request_new();
    buffer head = {0};
    http_write_head(&head, &(http_response){.status = 204}, request, false, 1709164805);
    assert_contains(&head, "\r\nDate: Thu, 29 Feb 2024 00:00:05 GMT\r\n");
    buffer_free(&head);
    http_request_free(request);
}

static void an_etag_holds_until_the_catalog_changes(void **state)
{
    client *me = dial(*state);
    assert_int_equal(get(me, "/catalog.json", ""), 200);
    assert_contains(&me->head, "Access-Control-Allow-Origin: *\r\n");
    char known[128];
    snprintf(known, sizeof known, "If-None-Match: \"x\", W/%.34s\r\n", strchr(me->head.data, '"'));
    assert_int_equal(get(me, "/catalog.json", known), 304);
    buffer_add_char(&((port *)*state)->catalog, '\n');
    assert_int_equal(get(me, "/catalog.json", known), 200);
    assert_string_equal(me->taken.data, "{}\n");
}

static void head_has_no_body_and_http_1_0_closes(void **state)
{
    client *me = dial(*state);
    put_text(me, "HEAD /catalog.json HTTP/1.0\r\n\r\n");
    assert_int_equal(take_head(me), 200);
    assert_contains(&me->head, "Content-Length: 2\r\n");
    assert_ends(me);
}

static void bad_requests_get_their_status_and_are_closed(void **state)
{
    buffer large = {0};
    buffer_add_text(&large, "GET / HTTP/1.1\r\nCookie: ");
    add_repeated(&large, 'a', 100000);
    const struct {
        const char *request;
        int status;
    } cases[] = {
        {"GET / nonsense\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nBad Name: 1\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400},
        {"POST / HTTP/1.1\r\nContent-Length: 3\r\n\r\n{}\n", 405},
        {"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 400},
        {buffer_text(&large), 431},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        client *me = dial(*state);
        put_text(me, cases[i].request);
        assert_int_equal(take_response(me), cases[i].status);
        assert_ends(me);
    }
    buffer_free(&large);
}

static void slow_headers_and_idle_connections_time_out(void **state)
{
    ((port *)*state)->options.handshake_ms = 50;
    client *slow = dial(*state), *idle = dial(*state);
    put_text(slow, "GET / HTTP/1.1\r\nHo");
    assert_int_equal(get(idle, "/healthz", ""), 200);
    assert_int_equal(take_response(slow), 408);
    assert_ends(slow);
    assert_ends(idle);
}

static void a_browser_that_connects_long_before_it_asks_is_served(void **state)
{
    port *port = *state;
    client *me = dial(port);
    RUN_UNTIL(port, port->opened_count);
    assert_int_equal(get(me, "/healthz", ""), 200);
    assert_int_equal(port->closed_count, 1);
}

static client *ask_for_replay(port *port, const char *more)
{
    client *me = dial(port);
    port->replay = NULL;
    put_text(me, "GET /replays/Ab12.json HTTP/1.1\r\n\r\n");
    put_text(me, more);
    RUN_UNTIL(port, port->replay);
    assert_string_equal(buffer_text(&port->document_name), "Ab12");
    return me;
}

static void answer_with(port *port, size_t bytes)
{
    buffer replay = {0};
    add_repeated(&replay, ' ', bytes);
    net_answer_document(port->replay, 200,
                        &(document){.type = "application/json", .body = buffer_span(&replay)});
    buffer_free(&replay);
}

static void a_large_replay_arrives_whole_and_before_the_next_answer(void **state)
{
    client *me = ask_for_replay(*state, "GET /replays/missing.json HTTP/1.1\r\n\r\n");
    shutdown(me->fd, SHUT_WR);
    port_run_for(*state, 10);
    answer_with(*state, 5 << 20);
    assert_int_equal(take_response(me), 200);
    assert_int_equal(me->taken.length, 5 << 20);
    assert_int_equal(take_response(me), 404);
    assert_contains(&me->head, "Access-Control-Allow-Origin: *\r\n");
    assert_ends(me);
}

static void downloads_that_nobody_reads_share_one_limit(void **state)
{
    ((port *)*state)->options.public_metrics = true;
    client *hoarder = ask_for_replay(*state, "");
    answer_with(*state, 40 << 20);
    client *refused = ask_for_replay(*state, "");
    answer_with(*state, 40 << 20);
    assert_int_equal(take_response(refused), 503);
    hang_up(hoarder);
    do
        get(refused, "/metrics", "");
    while (!strstr(refused->taken.data, "oncemore_unsent_bytes 0\n"));
    client *served = ask_for_replay(*state, "");
    answer_with(*state, 40 << 20);
    assert_int_equal(take_head(served), 200);
}

static void a_replay_may_be_answered_after_its_client_or_the_port_has_gone(void **state)
{
    port *port = *state;
    hang_up(ask_for_replay(port, ""));
    port_run_for(port, 10);
    answer_with(port, 1 << 20);
    client *me = ask_for_replay(port, "");
    port_close(port);
    RUN_UNTIL(port, port->closed);
    answer_with(port, 10);
    assert_ends(me);
}

static void a_store_that_does_not_answer_gives_503(void **state)
{
    ((port *)*state)->options.handshake_ms = 50;
    assert_int_equal(take_response(ask_for_replay(*state, "")), 503);
    answer_with(*state, 10);
}

static void metrics_need_the_token_even_from_loopback(void **state)
{
#define PROXIED "X-Forwarded-For: 127.0.0.1\r\n"
    ((port *)*state)->options.metrics_token = "sesame";
    dial_raw(*state);
    client *me = dial(*state);
    assert_int_equal(get(me, "/metrics", "Authorization: Bearer sesame\r\n"), 200);
    assert_contains(&me->taken, "# TYPE oncemore_connections gauge\noncemore_connections 1\n");
    assert_contains(&me->taken, "\noncemore_sent_bytes_total 3\n");
    assert_contains(&me->taken, "\nrooms 0\n");
    const char *const refused[] = {"", PROXIED, PROXIED "Authorization: Bearer sesam\r\n",
                                   PROXIED "Authorization: Bearer Sesame\r\n"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(get(me, "/metrics", refused[i]), 403);
    assert_int_equal(get(me, "/metrics", PROXIED "Authorization: Bearer sesame\r\n"), 200);
}

static void public_metrics_are_for_anyone(void **state)
{
    ((port *)*state)->options.public_metrics = true;
    assert_int_equal(get(dial(*state), "/metrics", PROXIED), 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PORT_TEST(every_file_of_the_page_is_served_with_its_type),
        PORT_TEST(the_root_and_any_invite_link_give_the_page),
        PORT_TEST(responses_carry_a_strict_policy),
        PORT_TEST(a_clustered_page_may_connect_to_other_nodes),
        PORT_TEST(unknown_paths_are_not_found),
        PORT_TEST(health_follows_the_store),
        PORT_TEST(text_is_gzipped_for_those_who_accept_it),
        PORT_TEST(a_preflight_passes),
        cmocka_unit_test(a_response_has_the_date),
        PORT_TEST(an_etag_holds_until_the_catalog_changes),
        PORT_TEST(head_has_no_body_and_http_1_0_closes),
        PORT_TEST(bad_requests_get_their_status_and_are_closed),
        PORT_TEST(slow_headers_and_idle_connections_time_out),
        PORT_TEST(a_browser_that_connects_long_before_it_asks_is_served),
        PORT_TEST(a_large_replay_arrives_whole_and_before_the_next_answer),
        PORT_TEST(downloads_that_nobody_reads_share_one_limit),
        PORT_TEST(a_replay_may_be_answered_after_its_client_or_the_port_has_gone),
        PORT_TEST(a_store_that_does_not_answer_gives_503),
        PORT_TEST(metrics_need_the_token_even_from_loopback),
        PORT_TEST(public_metrics_are_for_anyone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
