#include "common/text/alloc.h"
#include "tests/net/port.h"

static void the_handshake_matches_the_rfc_and_returns_a_subprotocol(void **state)
{
    client *plain = dial_websocket(*state, "");
    assert_contains(&plain->head, "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n");
    assert_null(strstr(plain->head.data, "Sec-WebSocket-Protocol"));
    client *engine = dial_websocket(*state, "Empty:\r\nSec-WebSocket-Protocol: ws , chat\r\n");
    assert_contains(&engine->head, "Sec-WebSocket-Protocol: ws\r\n");
    assert_echoes(engine);
}

static void a_handshake_and_frames_may_be_split_anywhere(void **state)
{
    buffer bytes = {0};
    buffer_add_text(&bytes, UPGRADE "\r\n");
    add_frame(&bytes, TEXT, BYTES("\xe7\xb5"));
    add_frame(&bytes, FIN | PING, BYTES("still there?"));
    add_frame(&bytes, 0, BYTES(""));
    add_frame(&bytes, FIN, BYTES("\x90\n!"));
    add_frame(&bytes, FIN | BINARY, BYTES("binary"));
    const size_t sizes[] = {1, 7, bytes.length};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        client *me = dial(*state);
        for (span rest = buffer_span(&bytes); rest.length; port_run_for(*state, 0)) {
            size_t length = rest.length < sizes[i] ? rest.length : sizes[i];
            put(me, (span){rest.data, length});
            span_skip(&rest, length);
        }
        me->websocket = take_head(me) == 101;
        int first_byte;
        assert_string_equal(take_frame(me, &first_byte).data, "still there?");
        assert_int_equal(first_byte, FIN | PONG);
        assert_string_equal(take_message(me), "結\n!");
        assert_string_equal(take_message(me), "binary");
    }
    buffer_free(&bytes);
}

static void every_form_of_length_goes_both_ways(void **state)
{
    ((port *)*state)->options.max_request_bytes = 65536;
    client *me = dial_websocket(*state, "");
    const size_t lengths[] = {0, 125, 126, 4096, 65535, 65536};
    buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        add_repeated(&text, (char)('a' + i), lengths[i] - text.length);
        put_message(me, buffer_text(&text));
        assert_string_equal(take_message(me), text.data);
    }
    buffer_free(&text);
}

static void frames_that_came_together_wait_for_the_resume(void **state)
{
    port *port = *state;
    client *me = dial_websocket(port, "");
    put_message(me, "hold");
    put_message(me, "next");
    RUN_UNTIL(port, port->received_count);
    port_run_for(port, 10);
    assert_int_equal(port->received_count, 1);
    net_resume(port->latest);
    assert_string_equal(take_message(me), "next");
}

static void one_clients_half_frame_does_not_touch_another(void **state)
{
    client *slow = dial_websocket(*state, ""), *other = dial_websocket(*state, "");
    assert_echoes(other);
    put(slow, BYTES("\x81\x84\0\0\0\0ha"));
    port_run_for(*state, 5);
    assert_echoes(other);
    put_text(slow, "lf");
    assert_string_equal(take_message(slow), "half");
}

static void assert_too_large(client *me)
{
    assert_string_equal(take_message(me), BYE("too_large"));
    assert_close_frame(me, 1009, "too_large");
}

static void too_large_is_seen_in_a_bare_header_and_across_fragments(void **state)
{
    ((port *)*state)->options.max_request_bytes = 8;
    client *huge = dial_websocket(*state, ""), *pieces = dial_websocket(*state, "");
    put(huge, BYTES("\x81\xff\0\0\1\0\0\0\0\0mask"));
    assert_too_large(huge);
    put_frame(pieces, TEXT, BYTES("12345"));
    put_frame(pieces, FIN, BYTES("6789"));
    assert_too_large(pieces);
}

static void each_violation_gets_its_close_code(void **state)
{
    const struct {
        span bytes;
        int code;
    } cases[] = {
        {BYTES("\x81\x01x"), 1002},                        /* not masked */
        {BYTES("\xc1\x80\0\0\0\0"), 1002},                 /* a reserved bit */
        {BYTES("\x83\x80\0\0\0\0"), 1002},                 /* a reserved opcode */
        {BYTES("\x8b\x80\0\0\0\0"), 1002},                 /* a reserved control opcode */
        {BYTES("\x80\x80\0\0\0\0"), 1002},                 /* continues nothing */
        {BYTES("\x01\x80\0\0\0\0\x81\x80\0\0\0\0"), 1002}, /* starts within a message */
        {BYTES("\x09\x80\0\0\0\0"), 1002},                 /* a ping in pieces */
        {BYTES("\x89\xfe\0\x7e\0\0\0\0"), 1002},           /* a long ping */
        {BYTES("\x88\x81\0\0\0\0x"), 1002},                /* half a close code */
        {BYTES("\x88\x82\0\0\0\0\x03\xed"), 1002},         /* a code that is never sent */
        {BYTES("\x88\x83\0\0\0\0\x03\xe8\xff"), 1007},
        {BYTES("\x81\x82\0\0\0\0\xc0\x80"), 1007},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        client *me = dial_websocket(*state, "");
        put(me, cases[i].bytes);
        assert_close_frame(me, cases[i].code, cases[i].code == 1002 ? "bad_frame" : "bad_utf8");
    }
    assert_int_equal(((port *)*state)->received_count, 0);
}

static void a_close_is_answered_with_its_code(void **state)
{
    client *me = dial_websocket(*state, "");
    put_frame(me, FIN | CLOSE, BYTES("\x0f\xa0so long"));
    assert_close_frame(me, 4000, "");
    assert_int_equal(((port *)*state)->closed_count, 1);
}

static void pings_keep_coming_and_pongs_are_taken(void **state)
{
    port *port = *state;
    port->options.ping_ms = 10;
    client *alive = dial_websocket(port, "");
    for (int i = 0, first_byte; i < 3; i++) {
        take_frame(alive, &first_byte);
        assert_int_equal(first_byte, FIN | PING);
        put_frame(alive, FIN | PONG, BYTES(""));
    }
    assert_echoes(alive);
}

static void a_silent_peer_is_dropped_as_idle(void **state)
{
    ((port *)*state)->options.silence_ms = 50;
    client *me = dial_websocket(*state, "");
    assert_string_equal(take_message(me), BYE("idle"));
    assert_close_frame(me, 1000, "idle");
}

static void a_message_that_is_never_finished_is_too_slow(void **state)
{
    ((port *)*state)->options.handshake_ms = 200;
    client *whole = dial_websocket(*state, "");
    put_frame(whole, TEXT, BYTES("in "));
    put_frame(whole, FIN, BYTES("time"));
    assert_string_equal(take_message(whole), "in time");
    client *stuck = dial_websocket(*state, "");
    put_frame(stuck, TEXT, BYTES("{"));
    assert_string_equal(take_message(stuck), BYE("too_slow"));
    assert_echoes(whole);
}

static void only_listed_origins_the_own_page_and_programs_may_connect(void **state)
{
    port *port = *state;
    static const char *const allowed[] = {"https://Friend.test/", "http://localhost:8080"};
    port->options.allowed_origins = allowed;
    port->options.allowed_origin_count = COUNT_OF(allowed);
    const char *const welcome[] = {"", "Origin: https://friend.test\r\n",
                                   "Origin: http://localhost:8080\r\n",
                                   "Origin: https://game.test\r\n"};
    for (size_t i = 0; i < COUNT_OF(welcome); i++)
        assert_true(dial_websocket(port, welcome[i])->websocket);
    const char *const refused[] = {"Origin: null\r\n", "Origin: http://friend.test\r\n",
                                   "Origin: https://friend.test.other.test\r\n",
                                   "Origin: http://localhost:8081\r\n",
                                   "Origin: https://game.test:444\r\n"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_contains(&dial_websocket(port, refused[i])->head, " 403 ");
}

static void a_wrong_handshake_is_told_what_is_missing(void **state)
{
#define WANTS "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: "
    client *me = dial(*state);
    assert_int_equal(get(me, "/ws", ""), 426);
    assert_int_equal(get(me, "/ws", WANTS "8\r\n"), 426);
    assert_contains(&me->head, "Sec-WebSocket-Version: 13");
    assert_int_equal(get(me, "/ws", WANTS "13\r\n"), 400);
    assert_int_equal(get(me, "/ws", WANTS "13\r\nSec-WebSocket-Key: c2hvcnQ=\r\n"), 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PORT_TEST(the_handshake_matches_the_rfc_and_returns_a_subprotocol),
        PORT_TEST(a_handshake_and_frames_may_be_split_anywhere),
        PORT_TEST(every_form_of_length_goes_both_ways),
        PORT_TEST(frames_that_came_together_wait_for_the_resume),
        PORT_TEST(one_clients_half_frame_does_not_touch_another),
        PORT_TEST(too_large_is_seen_in_a_bare_header_and_across_fragments),
        PORT_TEST(each_violation_gets_its_close_code),
        PORT_TEST(a_close_is_answered_with_its_code),
        PORT_TEST(pings_keep_coming_and_pongs_are_taken),
        PORT_TEST(a_silent_peer_is_dropped_as_idle),
        PORT_TEST(a_message_that_is_never_finished_is_too_slow),
        PORT_TEST(only_listed_origins_the_own_page_and_programs_may_connect),
        PORT_TEST(a_wrong_handshake_is_told_what_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
