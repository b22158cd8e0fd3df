#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/text/alloc.h"
#include "server/net/address.h"
#include "tests/net/port.h"

enum { MESSAGE_BYTES = 50001 };

/* Returns how many were sent before the backlog passed `bytes`, or the client was dropped. */
static int send_until_backlog(port *port, size_t bytes)
{
    buffer message = {0};
    add_repeated(&message, 'x', MESSAGE_BYTES);
    int count = 0;
    for (size_t before = 0, now = 0; now <= bytes && now >= before; count++) {
        net_send(port->latest, &(span){message.data, message.length}, 1);
        before = now;
        now = net_backlog_of(port->latest).bytes;
    }
    buffer_free(&message);
    return count;
}

static void a_backlog_is_visible_and_its_end_is_reported(void **state)
{
    port *port = *state;
    client *me = dial_websocket(port, "");
    int count = send_until_backlog(port, 500000);
    assert_in_range(count, 10, 30); /* the kernel hides little */
    RUN_UNTIL(port, net_backlog_of(port->latest).stalled_ms >= 20);
    assert_int_equal(port->drained_count, 0);
    while (count--)
        assert_int_equal(strlen(take_message(me)), MESSAGE_BYTES);
    assert_int_equal(port->drained_count, 1);
    assert_int_equal(net_backlog_of(port->latest).bytes, 0);
}

static void a_client_that_stops_reading_gets_whole_messages_and_then_too_slow(void **state)
{
    port *port = *state;
    for (int websocket = 0; websocket < 2; websocket++) {
        client *me = websocket ? dial_websocket(port, "") : dial_raw(port);
        int count = send_until_backlog(port, SIZE_MAX);
        RUN_UNTIL(port, port->closed_count > websocket);
        while (strlen(take_message(me)) == MESSAGE_BYTES)
            count--;
        assert_string_equal(me->taken.data, BYE("too_slow"));
        assert_true(count >= 19);
    }
}

static void requests_wait_for_a_slow_reader_but_not_for_a_stalled_one(void **state)
{
    port *port = *state;
    client *me = dial_raw(port);
    send_until_backlog(port, 900000);
    put_message(me, "late");
    RUN_UNTIL(port, port->received_count == 2);
    assert_true(net_backlog_of(port->latest).stalled_ms >= 500);
}

static void shutdown_does_not_wait_for_ever_for_a_client_that_does_not_read(void **state)
{
    port *port = *state;
    dial_raw(port);
    send_until_backlog(port, 500000);
    port_close(port);
    RUN_UNTIL(port, port->closed);
    assert_int_equal(port->closed_count, 1);
}

static void a_full_server_says_so_and_still_serves_http(void **state)
{
    port *port = *state;
    port->options.max_connections = 2;
    assert_int_equal(get(dial(port), "/healthz", ""), 200);
    client *silent = dial(port);
    dial_raw(port);
    client *raw = dial(port);
    put_message(raw, "{}");
    assert_string_equal(take_message(raw), BYE("server_full"));
    assert_string_equal(take_message(dial(port)), BYE("server_full"));
    client *browser = dial_websocket(port, "");
    assert_string_equal(take_message(browser), BYE("server_full"));
    assert_close_frame(browser, 1013, "server_full");
    assert_int_equal(get(dial(port), "/healthz", ""), 200);
    hang_up(silent);
    RUN_UNTIL(port, port->closed_count);
    dial_raw(port);
}

static void each_address_has_its_own_limit_also_behind_a_local_proxy(void **state)
{
    port *port = *state;
    port->options.max_address_connections = 1;
    for (int i = 1; i < 50; i++) {
        char header[64];
        snprintf(header, sizeof header, "X-Forwarded-For: 192.0.2.%d\r\n", i);
        assert_echoes(dial_websocket(port, header));
    }
    assert_string_equal(net_address(port->latest), "192.0.2.49");
    assert_string_equal(net_proxy_address(port->latest), "127.0.0.1");
    client *second = dial_websocket(port, "X-Forwarded-For: 192.0.2.1\r\n");
    assert_string_equal(take_message(second), BYE("server_full"));
    assert_echoes(dial_at(port, "127.0.0.1", "127.0.0.2"));
    assert_null(net_proxy_address(port->latest));
}

static void one_address_cannot_take_every_socket_with_http(void **state)
{
    port *port = *state;
    port->options.max_address_connections = 1;
    for (int i = 0; i < 40; i++)
        put_text(dial(port), "GET /");
    assert_string_equal(take_message(dial(port)), BYE("server_full"));
    assert_echoes(dial_at(port, "127.0.0.1", "127.0.0.2"));
}

static void behind_a_trusted_proxy_the_last_forwarded_address_counts(void **state)
{
    port *port = *state;
    port->options.max_address_connections = 1;
    port->options.trust_proxy = true;
    assert_echoes(dial_websocket(port, "X-Forwarded-For: 192.0.2.9, 192.0.2.1\r\n"));
    assert_echoes(dial_websocket(port, "X-Forwarded-For: 192.0.2.9, 192.0.2.2\r\n"));
    assert_string_equal(net_address(port->latest), "192.0.2.2");
    assert_null(net_proxy_address(port->latest));
    client *again =
        dial_websocket(port, "X-Forwarded-For: 192.0.2.3\r\nX-Forwarded-For: 192.0.2.1\r\n");
    assert_string_equal(take_message(again), BYE("server_full"));
    assert_echoes(dial_websocket(port, "X-Forwarded-For: unknown\r\n"));
    assert_string_equal(net_address(port->latest), "127.0.0.1");
}

static void forwarded_addresses_have_one_spelling(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"192.0.2.1:443", "192.0.2.1"},
        {"::ffff:192.0.2.1", "192.0.2.1"},
        {"2001:DB8:0:1:aaaa::1", "2001:db8:0:1::/64"},
        {"[2001:db8:ffff:ffff::2]:443", "2001:db8:ffff:ffff::/64"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        client_address address;
        assert_true(address_from_forwarded(span_of(cases[i][0]), &address));
        assert_string_equal(address.text, cases[i][1]);
        assert_false(address.loopback);
    }
}

static void the_limit_on_open_files_is_raised(void **state)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, limit.rlim_max});
    for (int i = 0; i < 50; i++)
        dial_raw(*state);
    assert_int_equal(((port *)*state)->opened_count, 50);
}

static void a_busy_port_or_a_wrong_host_gets_one_clear_line(void **state)
{
    port *port = *state;
    port->options.host = "localhost";
    dial_raw(port);
    port->options.port = port->number;
    buffer problem = {0};
    assert_null(port_try_open(port, &problem));
    assert_contains(&problem, "already in use");
    port->options.host = "192.0.2.1";
    assert_null(port_try_open(port, &problem));
    assert_contains(&problem, "no such address");
    assert_null(strchr(problem.data, '\n'));
    buffer_free(&problem);
}

static void ipv6_is_served(void **state)
{
    port *port = *state;
    port->options.host = "[::1]";
    buffer problem = {0};
    port->net = port_try_open(port, &problem);
    buffer_free(&problem);
    if (!port->net)
        skip(); /* this machine has no IPv6 */
    port->number = net_port(port->net);
    assert_echoes(dial_at(port, "::1", NULL));
    assert_string_equal(net_address(port->latest), "::/64");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PORT_TEST(a_backlog_is_visible_and_its_end_is_reported),
        PORT_TEST(a_client_that_stops_reading_gets_whole_messages_and_then_too_slow),
        PORT_TEST(requests_wait_for_a_slow_reader_but_not_for_a_stalled_one),
        PORT_TEST(shutdown_does_not_wait_for_ever_for_a_client_that_does_not_read),
        PORT_TEST(a_full_server_says_so_and_still_serves_http),
        PORT_TEST(each_address_has_its_own_limit_also_behind_a_local_proxy),
        PORT_TEST(one_address_cannot_take_every_socket_with_http),
        PORT_TEST(behind_a_trusted_proxy_the_last_forwarded_address_counts),
        PORT_TEST(forwarded_addresses_have_one_spelling),
        PORT_TEST(the_limit_on_open_files_is_raised),
        PORT_TEST(a_busy_port_or_a_wrong_host_gets_one_clear_line),
        PORT_TEST(ipv6_is_served),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
