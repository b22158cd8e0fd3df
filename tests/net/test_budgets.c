#include <stdio.h>

#include "server/net/files.h"
#include "tests/net/port.h"

#define SECOND_US INT64_C(1000000)
#define FROM(address) "X-Forwarded-For: " address "\r\n"

static int take_all(budgets *all, budget_kind kind, const char *address, int64_t now_us)
{
    int taken = 0;
    while (budget_take(all, kind, address, now_us))
        taken++;
    return taken;
}

static void a_budget_refills_steadily_and_is_saved_up_to_its_limit(void **state)
{
    (void)state;
    budget_rates rates = budget_default_rates();
    budgets *all = budgets_new(&rates);
    assert_int_equal(take_all(all, BUDGET_ROOMS, "a", SECOND_US), 240);
    assert_int_equal(take_all(all, BUDGET_ROOMS, "a", 4 * SECOND_US), 6);
    assert_int_equal(take_all(all, BUDGET_GUESSES, "a", 4 * SECOND_US), 20);
    assert_int_equal(take_all(all, BUDGET_ROOMS, "b", 4 * SECOND_US), 240);
    assert_int_equal(take_all(all, BUDGET_ROOMS, "a", 9999 * SECOND_US), 240);
    buffer metrics = {0};
    budgets_write_metrics(all, &metrics);
    assert_contains(&metrics, "oncemore_budget_refusals_total{budget=\"rooms\"} 4\n");
    buffer_free(&metrics);
    budgets_free(all);
}

static void a_daily_budget_refills_over_a_day(void **state)
{
    (void)state;
    budget_rates rates = budget_default_rates();
    budgets *all = budgets_new(&rates);
    assert_int_equal(take_all(all, BUDGET_DAILY_ROOMS, "a", SECOND_US), 1000);
    assert_int_equal(take_all(all, BUDGET_DAILY_ROOMS, "a", 60 * SECOND_US), 0);
    assert_int_equal(take_all(all, BUDGET_DAILY_ROOMS, "a", (1 + 6 * 3600) * SECOND_US), 250);
    budgets_free(all);
}

static void memory_is_bounded_and_a_busy_address_is_not_forgotten(void **state)
{
    (void)state;
    budget_rates rates = budget_default_rates();
    budgets *all = budgets_new(&rates);
    take_all(all, BUDGET_ROOMS, "busy", SECOND_US);
    for (int i = 0; i < 2 * BUDGET_MAX_ADDRESSES; i++) {
        char address[16];
        snprintf(address, sizeof address, "%d", i);
        assert_true(budget_take(all, BUDGET_ROOMS, address, SECOND_US));
        assert_true(i % 1000 || !budget_take(all, BUDGET_ROOMS, "busy", SECOND_US));
    }
    buffer metrics = {0};
    budgets_write_metrics(all, &metrics);
    assert_contains(&metrics, "\noncemore_budget_addresses 65536\n");
    buffer_free(&metrics);
    budgets_free(all);
}

static void allow(port *port, budget_kind kind, int64_t per_minute)
{
    budget_rates rates = {0};
    rates.per_period[kind] = per_minute;
    port->options.budgets = budgets_new(&rates);
}

static void downloads_are_counted_by_address_across_connections(void **state)
{
    allow(*state, BUDGET_DOWNLOADS, 2);
    assert_int_equal(get(dial(*state), "/", ""), 200);
    assert_int_equal(get(dial(*state), "/catalog.json", ""), 200);
    client *me = dial(*state);
    assert_int_equal(get(me, "/catalog.json", ""), 429);
    assert_contains(&me->head, "Retry-After: ");
    assert_contains(&me->head, "Access-Control-Allow-Origin: *\r\n");
    assert_int_equal(get(me, "/static/main.js", ""), 200);
    assert_int_equal(get(dial_at(*state, "127.0.0.1", "127.0.0.7"), "/", ""), 200);
}

static void behind_a_proxy_each_request_has_its_own_address(void **state)
{
    allow(*state, BUDGET_HTTP, 1);
    client *proxy = dial(*state);
    assert_int_equal(get(proxy, "/static/main.js", FROM("2001:db8::1")), 200);
    assert_int_equal(get(proxy, "/nothing", FROM("2001:db8::2")), 429);
    assert_int_equal(get(proxy, "/healthz", FROM("2001:db8::2")), 200);
    assert_int_equal(get(proxy, "/static/main.js", FROM("2001:db8:1::1")), 200);
}

static void forged_addresses_share_the_proxys_wider_budget_of_guesses(void **state)
{
    ((port *)*state)->options.api_token = "sesame";
    allow(*state, BUDGET_PROXY_GUESSES, 2);
    client *proxy = dial(*state);
    assert_int_equal(get(proxy, "/api/v1/rooms", FROM("192.0.2.1")), 401);
    assert_int_equal(get(proxy, "/api/v1/rooms", FROM("192.0.2.2")), 401);
    assert_int_equal(get(proxy, "/api/v1/rooms", FROM("192.0.2.3")), 429);
    assert_int_equal(
        get(proxy, "/api/v1/rooms", FROM("192.0.2.3") "Authorization: Bearer sesame\r\n"), 200);
}

static void a_large_body_counts_as_several(void **state)
{
    allow(*state, BUDGET_DOWNLOADS, 4);
    add_repeated(&((port *)*state)->catalog, ' ', 1 << 20);
    client *me = dial(*state);
    assert_int_equal(get(me, "/catalog.json", ""), 200);
    assert_int_equal(get(me, "/catalog.json", ""), 429);
}

static void a_hall_can_load_every_file_of_the_page_twice(void **state)
{
    (void)state;
    int64_t files = 0;
    while (web_files[files].path)
        files++;
    assert_true(files * 60 * 2 <= budget_rules[BUDGET_HTTP].per_period);
}

static void many_bursts_together_get_a_bounded_share_of_a_round(void **state)
{
    enum { CLIENTS = 40, LINES = 100 };
    port *port = *state;
    client *clients[CLIENTS];
    buffer burst = {0};
    for (int i = 0; i < LINES; i++)
        buffer_add_text(&burst, "{}\n");
    for (int i = 0; i < CLIENTS; i++)
        clients[i] = dial_raw(port);
    port->received_count = 0;
    for (int i = 0; i < CLIENTS; i++)
        assert_int_equal(send(clients[i]->fd, burst.data, burst.length, 0), burst.length);
    for (uint64_t since = uv_hrtime(); port->received_count < CLIENTS * LINES;) {
        int before = port->received_count;
        port_run(port, since);
        assert_in_range(port->received_count - before, 0, 2 * CLIENTS + 48);
    }
    buffer_free(&burst);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_budget_refills_steadily_and_is_saved_up_to_its_limit),
        cmocka_unit_test(a_daily_budget_refills_over_a_day),
        PORT_TEST(forged_addresses_share_the_proxys_wider_budget_of_guesses),
        cmocka_unit_test(memory_is_bounded_and_a_busy_address_is_not_forgotten),
        PORT_TEST(downloads_are_counted_by_address_across_connections),
        PORT_TEST(behind_a_proxy_each_request_has_its_own_address),
        PORT_TEST(a_large_body_counts_as_several),
        cmocka_unit_test(a_hall_can_load_every_file_of_the_page_twice),
        PORT_TEST(many_bursts_together_get_a_bounded_share_of_a_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
