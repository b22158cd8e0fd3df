/* What the port does for the API: bodies, the token, bans and notices. */
#include "common/text/alloc.h"
#include "tests/net/port.h"

#define CALL "PUT /api/v1/x?y HTTP/1.1\r\nHost: game.test\r\nAuthorization: bearer sesame\r\n"
#define ECHOED "127.0.0.1 PUT http://game.test x "

static client *dial_api(port *port)
{
    port->options.api_token = "sesame";
    return dial(port);
}

static void a_body_is_read_however_it_is_sent(void **state)
{
    const char *const requests[] = {
        CALL "Content-Length: 7\r\n\r\n{\"a\":1}",
        CALL
        "Transfer-Encoding: chunked\r\n\r\n2\r\n{\"\r\n5\r\na\":1}\r\n0\r\nHost: trailer\r\n\r\n",
        CALL "Connection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 7\r\n\r\n{\"a\":1}",
    };
    client *me = dial_api(*state);
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        for (const char *at = requests[i]; *at; port_run_for(*state, 0))
            put(me, (span){at++, 1});
        put_text(me, requests[i]);
        put_text(me, requests[i]);
        for (int answer = 0; answer < 3; answer++) {
            assert_int_equal(take_response(me), 200);
            assert_string_equal(me->taken.data, ECHOED "{\"a\":1}");
        }
    }
}

static void a_client_that_asks_for_leave_to_send_gets_it(void **state)
{
    client *me = dial_api(*state);
    put_text(me,
             CALL "Expect: 100-continue\r\nX-Forwarded-Proto: https\r\nContent-Length: 2\r\n\r\n");
    assert_int_equal(take_head(me), 100);
    put_text(me, "{}");
    assert_int_equal(take_response(me), 200);
    assert_contains(&me->taken, " https://game.test x {}");
}

static void a_body_that_is_too_large_gets_413(void **state)
{
    const char *const heads[] = {CALL "Content-Length: 65537\r\n\r\n",
                                 CALL "Transfer-Encoding: chunked\r\n\r\n10001\r\n"};
    buffer body = {0};
    add_repeated(&body, ' ', 65537);
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        client *me = dial_api(*state);
        put_text(me, heads[i]);
        put(me, buffer_span(&body));
        assert_int_equal(take_response(me), 413);
        assert_ends(me);
    }
    buffer_free(&body);
}

static void a_ban_turns_game_clients_away_but_not_a_slow_call(void **state)
{
    port *port = *state;
    port->options.api_token = "sesame";
    client *before = dial_raw(port);
    port->banned = "127.0.0.1";
    net_dismiss_banned(port->net);
    assert_string_equal(take_message(before), BYE("banned"));
    client *browser = dial_websocket(port, "");
    assert_string_equal(take_message(browser), BYE("banned"));
    assert_close_frame(browser, 1008, "banned");
    client *caller = dial(port);
    port_run_for(port, 300);
    put_text(caller, CALL "\r\n");
    assert_int_equal(take_response(caller), 200);
}

static void a_notice_goes_to_game_clients_alone(void **state)
{
    port *port = *state;
    client *raw = dial_raw(port), *browser = dial_websocket(port, ""), *reader = dial(port);
    assert_int_equal(get(reader, "/healthz", ""), 200);
    net_send_to_all(port->net, BYTES("hear ye"));
    assert_string_equal(take_message(raw), "hear ye");
    assert_string_equal(take_message(browser), "hear ye");
    assert_int_equal(get(reader, "/healthz", ""), 200);
    assert_echoes(dial_raw(port));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PORT_TEST(a_body_is_read_however_it_is_sent),
        PORT_TEST(a_client_that_asks_for_leave_to_send_gets_it),
        PORT_TEST(a_body_that_is_too_large_gets_413),
        PORT_TEST(a_ban_turns_game_clients_away_but_not_a_slow_call),
        PORT_TEST(a_notice_goes_to_game_clients_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
