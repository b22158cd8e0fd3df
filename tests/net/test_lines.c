#include <errno.h>
#include <netinet/tcp.h>

#include "common/text/alloc.h"
#include "server/net/internal.h"
#include "tests/net/port.h"

static void lines_may_be_split_joined_blank_or_end_in_crlf(void **state)
{
    client *me = dial(*state);
    for (const char *at = "{\"a\":1}\r\n"; *at; at++) {
        put(me, (span){at, 1});
        port_run_for(*state, 1);
    }
    put_text(me, "\n \r\ntwo\nthr");
    assert_string_equal(take_message(me), "{\"a\":1}");
    assert_string_equal(take_message(me), "two");
    put_text(me, "ee\n");
    assert_string_equal(take_message(me), "three");
}

static void whatever_is_not_a_method_and_a_space_is_a_line(void **state)
{
    const char *const lines[] = {"GET", "GETS x", "get / HTTP/1.1", "HELLO THERE", "\x16\x03\x01"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        client *me = dial(*state);
        put_message(me, lines[i]);
        assert_string_equal(take_message(me), lines[i]);
    }
}

static void a_line_may_fill_the_limit_but_not_pass_it(void **state)
{
    port *port = *state;
    port->options.max_request_bytes = 4;
    client *me = dial(port);
    put_text(me, "1234\r");
    port_run_for(port, 5);
    put_text(me, "\n12345\nlate\n");
    assert_string_equal(take_message(me), "1234");
    assert_string_equal(take_message(me), BYE("too_large"));
    assert_ends(me);
    assert_int_equal(port->received_count, 1);
}

static void the_bye_survives_megabytes_of_further_input(void **state)
{
    client *me = dial(*state);
    buffer line = {0};
    add_repeated(&line, 'a', 4 << 20);
    put(me, buffer_span(&line));
    buffer_free(&line);
    assert_string_equal(take_message(me), BYE("too_large"));
    assert_ends(me);
}

static void a_client_that_half_closes_gets_every_reply_first(void **state)
{
    port *port = *state;
    client *me = dial(port);
    put_text(me, "one\nhold\ntwo\nhold without a newline");
    shutdown(me->fd, SHUT_WR);
    for (int count = 2; count <= 4; count += 2) {
        RUN_UNTIL(port, port->received_count >= count);
        port_run_for(port, 20);
        assert_int_equal(port->received_count, count);
        assert_int_equal(port->closed_count, 0);
        net_send(port->latest, (span[]){BYTES("state"), BYTES("reply")}, 2);
        net_resume(port->latest);
        assert_int_equal(port->received_count, count);
    }
    const char *const expected[] = {"one", "state", "reply", "two", "state", "reply"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(take_message(me), expected[i]);
    assert_ends(me);
}

static void held_input_is_bounded_and_none_of_it_is_lost(void **state)
{
    port *port = *state;
    client *me = dial(port);
    put_text(me, "hold\n");
    buffer blanks = {0};
    add_repeated(&blanks, '\n', 65536);
    for (int round = 0; round < 200; round++) {
        assert_true(send(me->fd, blanks.data, blanks.length, MSG_DONTWAIT) > 0 || errno == EAGAIN);
        port_run_for(port, 0);
    }
    buffer_free(&blanks);
    RUN_UNTIL(port, port->latest && port->latest->waiting_input.length >= READ_BYTES);
    assert_true(port->latest->waiting_input.length <= 2 * (size_t)READ_BYTES);
    net_resume(port->latest);
    assert_echoes(me);
}

static void a_flood_is_served_a_little_each_round(void **state)
{
    port *port = *state;
    client *me = dial_raw(port);
    for (int i = 0; i < 2000; i++)
        put_text(me, "x\n");
    for (uint64_t since = uv_hrtime(); port->received_count <= 2000;) {
        int before = port->received_count;
        port_run(port, since);
        assert_in_range(port->received_count - before, 0, 64);
    }
}

static void a_silent_client_is_opened_and_never_dropped_for_silence(void **state)
{
    port *port = *state;
    port->options.ping_ms = 10;
    port->options.silence_ms = 30;
    client *me = dial(port);
    RUN_UNTIL(port, port->opened_count == 1);
    port_run_for(port, 100);
    int keepalive = 0;
    getsockopt(port->latest->fd, SOL_SOCKET, SO_KEEPALIVE, &keepalive, &(socklen_t){sizeof(int)});
    assert_true(keepalive);
    assert_int_equal(port->closed_count, 0);
    assert_int_equal(recv(me->fd, &keepalive, 1, MSG_DONTWAIT), -1);
}

static void a_client_counts_once_it_has_spoken(void **state)
{
    port *port = *state;
    client *me = dial(port);
    RUN_UNTIL(port, port->opened_count == 1);
    assert_int_equal(net_count_clients(port->net), 0);
    assert_echoes(me);
    assert_echoes(dial_websocket(port, ""));
    assert_int_equal(get(dial(port), "/healthz", ""), 200);
    assert_int_equal(net_count_clients(port->net), 2);
}

static void shutdown_says_bye_even_to_the_silent_and_the_not_yet_accepted(void **state)
{
    port *port = *state;
    client *raw = dial_raw(port), *browser = dial_websocket(port, ""), *waiting = dial(port);
    net_stop_input(port->net);
    put_message(raw, "ignored");
    net_send(port->latest, &BYTES("last"), 1);
    port_run_for(port, 20);
    port_close(port);
    assert_int_equal(port->closed_count, 0);
    RUN_UNTIL(port, port->closed);
    assert_string_equal(take_message(raw), BYE("shutdown"));
    assert_string_equal(take_message(waiting), BYE("shutdown"));
    assert_string_equal(take_message(browser), "last");
    assert_string_equal(take_message(browser), BYE("shutdown"));
    assert_close_frame(browser, 1001, "shutdown");
}

static void a_reset_during_sends_closes_the_session_later_and_once(void **state)
{
    port *port = *state;
    client *me = dial_raw(port);
    setsockopt(me->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    hang_up(me);
    for (int i = 0; i < 3; i++)
        net_send(port->latest, &BYTES("lost"), 1);
    net_bye(port->latest, BYE_KICKED);
    assert_int_equal(port->closed_count, 0);
    RUN_UNTIL(port, port->net->sockets == 0);
    assert_int_equal(port->closed_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PORT_TEST(lines_may_be_split_joined_blank_or_end_in_crlf),
        PORT_TEST(whatever_is_not_a_method_and_a_space_is_a_line),
        PORT_TEST(a_line_may_fill_the_limit_but_not_pass_it),
        PORT_TEST(the_bye_survives_megabytes_of_further_input),
        PORT_TEST(a_client_that_half_closes_gets_every_reply_first),
        PORT_TEST(held_input_is_bounded_and_none_of_it_is_lost),
        PORT_TEST(a_flood_is_served_a_little_each_round),
        PORT_TEST(a_silent_client_is_opened_and_never_dropped_for_silence),
        PORT_TEST(a_client_counts_once_it_has_spoken),
        PORT_TEST(shutdown_says_bye_even_to_the_silent_and_the_not_yet_accepted),
        PORT_TEST(a_reset_during_sends_closes_the_session_later_and_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
