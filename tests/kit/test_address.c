#include "tests/kit/support.h"

static void every_spelling_of_an_address_has_one_meaning(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"example.com", "example.com:7411", ""},
        {" Example.COM:80\n", "example.com:80", ""},
        {"10.0.0.2:7000/r/KQ7M2X", "10.0.0.2:7000", "KQ7M2X"},
        {"[::1]:9", "[::1]:9", ""},
        {"[fe80::1%eth0]", "[fe80::1%eth0]:7411", ""},
        {"::1", "[::1]:7411", ""},
        {"http://host", "http://host", ""},
        {"ws://host:7411/ws", "http://host:7411", ""},
        {"HTTPS://host:443/", "https://host", ""},
        {"wss://host:80/node/a/ws", "https://host:80/node/a", ""},
        {"https://host/game/r/kq7m2x/?from=chat#top", "https://host/game", "kq7m2x"},
        {"http://[::1]:8080/r/ABC", "http://[::1]:8080", "ABC"},
        {"https://host/r/KQ7M2X).", "https://host", "KQ7M2X"},
        {"https://host/power/x", "https://host/power/x", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        link_address address;
        char text[LINK_ADDRESS_BYTES];
        assert_null(link_address_parse(&address, cases[i][0]));
        assert_string_equal(address.room, cases[i][2]);
        link_address_format(&address, text);
        assert_string_equal(text, cases[i][1]);
        assert_null(link_address_parse(&address, cases[i][1]));
        link_address_format(&address, text);
        assert_string_equal(text, cases[i][1]);
    }
}

static void a_seats_link_gives_its_token(void **state)
{
    (void)state;
    link_address address;
    assert_null(link_address_parse(&address, "https://host/r/KQ7M2X#seat=00ff."));
    assert_string_equal(address.room, "KQ7M2X");
    assert_string_equal(address.token, "00ff");
    assert_null(link_address_parse(&address, "https://host/r/KQ7M2X#top"));
    assert_string_equal(address.token, "");
}

static void a_wrong_address_is_told_what_is_wrong(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "host is missing"},
        {":7411", "host is missing"},
        {"https://", "host is missing"},
        {"host:", "port"},
        {"host:0", "port"},
        {"host:65536", "port"},
        {"host:99999999999999", "port"},
        {"host:12a", "port"},
        {"[::1", "IPv6"},
        {"[::1]x", "IPv6"},
        {"[host]:1", "IPv6"},
        {"ftp://host", "must start with"},
        {"host/path", "must start with"},
        {"http://a b", "host name"},
        {"http://me@host", "host name"},
        {"http://host/a\r\nCookie: b", "path"},
    };
    link_address address;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *problem = link_address_parse(&address, cases[i][0]);
        assert_non_null(problem);
        assert_contains(problem, cases[i][1]);
    }
}

static void no_part_outgrows_its_field(void **state)
{
    (void)state;
    static const char *const starts[] = {"", "http://host/", "http://host/r/"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        buffer text = {0};
        link_address address;
        buffer_add_text(&text, starts[i]);
        for (int length = 1; length < 2000; length++) {
            buffer_add_char(&text, 'a');
            const char *problem = link_address_parse(&address, buffer_text(&text));
            if (problem || length > 255)
                assert_contains(problem ? problem : "", "too long");
        }
        buffer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_an_address_has_one_meaning),
        cmocka_unit_test(a_seats_link_gives_its_token),
        cmocka_unit_test(a_wrong_address_is_told_what_is_wrong),
        cmocka_unit_test(no_part_outgrows_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
