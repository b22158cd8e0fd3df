/* What the port does for browsers alone: origins, the seats' cookie and invitations. */
#include <stdio.h>

#include "common/text/alloc.h"
#include "tests/net/port.h"

#define OWN_PAGE "Origin: http://a\r\n"

/* A # in `host` or `origin` stands for the server's port. */
static int ask_as(port *port, const char *host, const char *origin)
{
    client *me = dial(port);
    buffer format = {0}, request = {0};
    buffer_add_format(&format, "GET /catalog.json HTTP/1.1\r\nHost: %s\r\n%s%s%s\r\n", host,
                      *origin ? "Origin: " : "", origin, *origin ? "\r\n" : "");
    for (const char *at = buffer_text(&format); *at; at++) {
        if (*at == '#')
            buffer_add_int(&request, port->number);
        else
            buffer_add_char(&request, *at);
    }
    put(me, buffer_span(&request));
    buffer_free(&format);
    buffer_free(&request);
    return take_response(me);
}

static void a_private_server_is_for_its_own_page_and_this_machines(void **state)
{
    const char *const welcome[][2] = {
        {"127.0.0.1:#", ""},
        {"127.0.0.1:#", "http://127.0.0.1:#"},
        {"localhost:#", "http://localhost:5173"},
        {"[::1]:#", "https://[::1]"},
        {"127.0.0.1:#", "http://app.localhost:3000"},
        {"host.docker.internal:#", ""},
        {"tunnel.example", "https://tunnel.example"},
        {"tunnel.example:8", "http://tunnel.example:8"},
    };
    for (size_t i = 0; i < COUNT_OF(welcome); i++)
        assert_int_equal(ask_as(*state, welcome[i][0], welcome[i][1]), 200);
    const char *const refused[][2] = {
        {"127.0.0.1:#", "https://elsewhere.example"},
        {"127.0.0.1:#", "null"},
        {"127.0.0.1:#", "http://localhost.elsewhere.example"},
        {"127.0.0.1:#", "http://127.0.0.1.elsewhere.example"},
        {"rebound.example:#", "http://rebound.example:#"},
        {"rebound.example:#", ""},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(ask_as(*state, refused[i][0], refused[i][1]), 403);
    assert_contains(&dial_websocket(*state, "Origin: https://elsewhere.example\r\n")->head,
                    " 403 ");
}

static void a_public_url_opens_it_to_every_page_and_is_what_friends_get(void **state)
{
    ((port *)*state)->options.public_url = "https://game.example";
    assert_int_equal(ask_as(*state, "game.example:#", "https://elsewhere.example"), 200);
    assert_true(dial_websocket(*state, "Origin: https://elsewhere.example\r\n")->websocket);
    client *me = dial(*state);
    assert_int_equal(get(me, "/site.json", ""), 200);
    assert_string_equal(me->taken.data, "{\"reach\":\"public\",\"url\":\"https://game.example\"}");
}

static void only_this_machine_learns_its_address_on_the_network(void **state)
{
    client *me = dial(*state);
    get(me, "/site.json", "");
    assert_string_equal(me->taken.data,
                        "{\"reach\":\"network\",\"url\":\"http://192.0.2.5:7411\"}");
    get(me, "/site.json", "X-Forwarded-For: 198.51.100.1\r\n");
    assert_string_equal(me->taken.data, "{\"reach\":\"none\",\"url\":null}");
}

static int put_seats(client *me, const char *headers, span json)
{
    char head[256];
    snprintf(head, sizeof head, "PUT /seats/0 HTTP/1.1\r\nHost: a\r\nContent-Length: %zu\r\n%s\r\n",
             json.length, headers);
    put_text(me, head);
    put(me, json);
    return take_head(me);
}

static void the_cookie_gives_back_what_the_page_put_in_it(void **state)
{
    client *me = dial(*state);
    assert_int_equal(put_seats(me, OWN_PAGE, BYTES("[1,\"\xC3\xA9;\"]")), 204);
    assert_contains(&me->head, "Set-Cookie: oncemore_seats=1.WzEsIsOpOyJd; Path=/seats/0; "
                               "Max-Age=34560000; HttpOnly; SameSite=Strict\r\n");
    get(me, "/seats/0", "Cookie: a=b\r\nCookie: oncemore_seats=1.WzEsIsOpOyJd; c=d\r\n");
    assert_string_equal(me->taken.data, "[1,\"\xC3\xA9;\"]");
    assert_null(strstr(buffer_text(&me->head), "Access-Control-Allow-Origin"));
    const char *const unusable[] = {"", "Cookie: oncemore_seats=1.PGI-\r\n",
                                    "Cookie: oncemore_seats=1.\r\n",
                                    "Cookie: oncemore_seats=2.WzFd\r\n"};
    for (size_t i = 0; i < COUNT_OF(unusable); i++) {
        get(me, "/seats/0", unusable[i]);
        assert_string_equal(me->taken.data, "null");
    }
    put_seats(me, "Origin: https://a\r\n", BYTES("1"));
    assert_contains(&me->head, "; Secure\r\n");
}

static void the_cookie_is_bounded_and_for_the_own_page_alone(void **state)
{
    buffer json = {0};
    add_repeated(&json, ' ', 2399);
    buffer_add_char(&json, '1');
    client *me = dial(*state);
    assert_int_equal(put_seats(me, OWN_PAGE, buffer_span(&json)), 204);
    assert_true(me->head.length < 4096);
    buffer_add_char(&json, '1');
    assert_int_equal(put_seats(dial(*state), OWN_PAGE, buffer_span(&json)), 413);
    buffer_free(&json);
    assert_int_equal(put_seats(dial(*state), OWN_PAGE, BYTES("<b>")), 400);
    assert_int_equal(put_seats(dial(*state), "Origin: http://localhost:1\r\n", BYTES("1")), 403);
    assert_int_equal(get(me, "/seats/0", "Sec-Fetch-Site: same-site\r\n"), 403);
    assert_int_equal(get(me, "/seats/0;Domain=b", ""), 404);
}

static void a_link_becomes_a_qr_code(void **state)
{
    client *me = dial(*state);
    assert_int_equal(get(me, "/qr.svg?link=http%3A%2F%2F192.0.2.5%3A7411%2Fr%2FABCDEF", ""), 200);
    assert_contains(&me->head, "Content-Type: image/svg+xml\r\n");
    assert_contains(&me->taken, "viewBox=\"0 0 37 37\""); /* version 3, and the quiet zone */
    assert_contains(&me->taken, "d=\"M4 4h1v1h-1zM5 4h1v1h-1z");
    assert_int_equal(get(me, "/qr.svg?link=javascript:1", ""), 400);
    assert_int_equal(get(me, "/qr.svg", ""), 400);
}

static void a_replays_link_may_end_a_sentence(void **state)
{
    get(dial(*state), "/replays/missing.json).", "");
    assert_string_equal(buffer_text(&((port *)*state)->document_name), "missing");
}

static bool compresses_for(port *port, const char *agent)
{
    char headers[256];
    snprintf(headers, sizeof headers,
             "Sec-WebSocket-Extensions: permessage-deflate\r\nUser-Agent: %s\r\n", agent);
    return strstr(buffer_text(&dial_websocket(port, headers)->head), "permessage-deflate");
}

static void apples_stack_gets_no_compression(void **state)
{
    assert_false(
        compresses_for(*state, "(Macintosh) AppleWebKit/605.1.15 Version/17.4 Safari/605"));
    assert_false(compresses_for(*state, "(iPhone) AppleWebKit/605.1.15 CriOS/123.0 Safari/604.1"));
    assert_false(compresses_for(*state, "Game/1 CFNetwork/1494.0.7 Darwin/23.4.0"));
    assert_true(compresses_for(*state, "(Macintosh) AppleWebKit/537.36 Chrome/123.0 Safari/537"));
    assert_true(compresses_for(*state, "(Macintosh; rv:124.0) Gecko/20100101 Firefox/124.0"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PORT_TEST(a_private_server_is_for_its_own_page_and_this_machines),
        PORT_TEST(a_public_url_opens_it_to_every_page_and_is_what_friends_get),
        PORT_TEST(only_this_machine_learns_its_address_on_the_network),
        PORT_TEST(the_cookie_gives_back_what_the_page_put_in_it),
        PORT_TEST(the_cookie_is_bounded_and_for_the_own_page_alone),
        PORT_TEST(a_link_becomes_a_qr_code),
        PORT_TEST(a_replays_link_may_end_a_sentence),
        PORT_TEST(apples_stack_gets_no_compression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
