#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "common/text/json_read.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "tests/support/check.h"

static bool parses(const char *text)
{
    json_problem problem;
    cJSON *value = json_parse((span){text, strlen(text)}, 3, &problem);
    cJSON_Delete(value);
    return value != NULL;
}

static void what_is_not_json_is_refused(void **state)
{
    (void)state;
    /* clang-format off */
    static const char *const texts[] = {
        "", "{", "{} x", "007", "1.", ".5", "+1", "1e", "-", "[1,]", "{\"a\":1,}", "{'a':1}", "nul",
        "NaN", "\"\\uZZZZ\"", "\"\\u0000\"", "\"\\ud83d\"", "\"\\udc00\"", "\"\\x\"", "\"a\tb\"",
        "\"\xff\"", "\"\xc0\xaf\"", "\"\xed\xa0\x80\"", "\xef\xbb\xbf{}", "{\"a\":1,\"a\":2}",
        "{\"a\":1,\"\\u0061\":2}", "[{\"b\":{\"a\":1,\"a\":2}}]", "[[[[]]]]", "{}\f",
    };
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (parses(texts[i]))
            fail_msg("accepted: %s", texts[i]);
}

static void all_of_json_is_accepted(void **state)
{
    (void)state;
    static const char *const texts[] = {" {\r\n\t} ",         "-0.5E+3",           "[[[]]]",
                                        "\"\\ud83c\\udfb2\"", "{\"a\":1,\"A\":2}", "\"\\/\\n結\""};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (!parses(texts[i]))
            fail_msg("refused: %s", texts[i]);
}

static void the_writer_places_commas_and_escapes_text(void **state)
{
    (void)state;
    buffer out = {0};
    json_object(&out, NULL);
    json_list(&out, "none");
    json_end_list(&out);
    json_list(&out, "numbers");
    json_int(&out, NULL, INT64_MIN);
    json_int(&out, NULL, 100);
    json_milli(&out, NULL, -500);
    json_milli(&out, NULL, 12050);
    json_milli(&out, NULL, 3000);
    json_end_list(&out);
    json_string(&out, "text", "a long \"quoted\\ line,\n");
    size_t start = json_begin_plain_text(&out, "plain");
    buffer_add_text(&out, "\"Z\"");
    json_end_plain_text(&out, start);
    json_end_document(&out);
    assert_string_equal(buffer_text(&out),
                        "{\"none\":[],\"numbers\":[-9223372036854775808,100,-0.5,12.05,3],"
                        "\"text\":\"a long \\\"quoted\\\\ line,\\u000a\",\"plain\":\"\\\"Z\\\"\"}");
    buffer_free(&out);
}

static void names_compare_without_case_or_separators(void **state)
{
    (void)state;
    assert_true(name_equals("RustyIronSword", "rusty_iron-sword "));
    assert_true(name_equals("WÖLF", "wölf"));
    assert_true(name_equals("ВОЛК", "волк"));
    assert_false(name_equals("Wolf", "Wölf"));
    assert_false(name_equals("Wolf", "Wolf A"));
}

static void controls_are_not_printable_and_get_replaced(void **state)
{
    (void)state;
    const char text[] = "a\x1b[2J\xc2\x9b\xff🎲";
    assert_false(utf8_is_printable(text, strlen(text)));
    buffer out = {0};
    utf8_add_printable(&out, text, strlen(text));
    assert_string_equal(buffer_text(&out), "a�[2J��🎲");
    assert_int_equal(utf8_count(out.data), 8);
    assert_int_equal(utf8_prefix(out.data, 2), 4);
    buffer_free(&out);
}

static void stored_integers_come_back_and_a_short_read_fails(void **state)
{
    (void)state;
    const int64_t values[] = {0, -1, 63, 64, INT64_MAX, INT64_MIN};
    buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        binary_put_int(&out, values[i]);
    assert_memory_equal(out.data, "\x00\x01\x7e\x80\x01", 5);
    binary_reader in = {.rest = buffer_span(&out)};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_true(binary_get_int(&in, INT64_MIN, INT64_MAX) == values[i]);
    assert_false(in.failed);
    assert_int_equal(binary_get_int(&in, 7, 9), 7);
    assert_true(in.failed);
    buffer_free(&out);
}

static void optional_blocks_are_found_by_their_tags(void **state)
{
    (void)state;
    static const char long_text[200] = "a";
    buffer out = {0};
    size_t start = binary_begin_block(&out, 2);
    binary_put_span(&out, (span){long_text, sizeof long_text});
    binary_end_block(&out, start);
    start = binary_begin_block(&out, 3);
    binary_put_int(&out, 7);
    binary_end_block(&out, start);

    binary_reader in = {.rest = buffer_span(&out)}, body;
    assert_false(binary_get_block(&in, 1, &body));
    assert_true(binary_get_block(&in, 2, &body));
    assert_int_equal(binary_get_span(&body).length, sizeof long_text);
    binary_finish_block(&in, &body);
    assert_true(binary_get_block(&in, 3, &body));
    assert_false(binary_get_block(&in, 4, &body) || in.failed);
    binary_finish_block(&in, &body);
    assert_true(in.failed); /* the 7 was not read */
    buffer_free(&out);
}

static void a_members_source_is_as_it_was_typed(void **state)
{
    (void)state;
    static const char text[] = " { \"a\" : {\"id\":1} , \"\\u0069d\" : 1766676000123456789 }";
    json_problem problem;
    cJSON *object = json_parse((span){text, strlen(text)}, 3, &problem);
    span id = json_source_of((span){text, strlen(text)}, object, json_get(object, "id"));
    assert_int_equal(id.length, 19);
    assert_memory_equal(id.data, "1766676000123456789", id.length);
    cJSON_Delete(object);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_not_json_is_refused),
        cmocka_unit_test(all_of_json_is_accepted),
        cmocka_unit_test(the_writer_places_commas_and_escapes_text),
        cmocka_unit_test(names_compare_without_case_or_separators),
        cmocka_unit_test(controls_are_not_printable_and_get_replaced),
        cmocka_unit_test(stored_integers_come_back_and_a_short_read_fails),
        cmocka_unit_test(optional_blocks_are_found_by_their_tags),
        cmocka_unit_test(a_members_source_is_as_it_was_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
