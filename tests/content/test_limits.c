/* Each stated limit, at it and just past it. */
#include <stdio.h>
#include <unistd.h>

#include "common/content/bounds.h"
#include "tests/content/workshop.h"

enum { MIB = 1024 * 1024 };

static void add_repeated(buffer *out, const char *text, size_t times)
{
    while (times--)
        buffer_add_text(out, text);
}

static void write_and_free(const char *path, buffer *json)
{
    write_json(path, buffer_text(json));
    buffer_free(json);
}

/* Entries named "Number 0" and up, each with its number again between `before` and `after`. */
static void write_numbered(const char *path, int count, const char *before, const char *after)
{
    buffer json = {0};
    for (int i = 0; i < count; i++)
        buffer_add_format(&json, "%c{'name':'Number %d',%s%d%s}", i ? ',' : '[', i, before, i,
                          after);
    buffer_add_char(&json, ']');
    write_and_free(path, &json);
}

static void a_kind_holds_ten_thousand_entries_over_all_layers(void **state)
{
    write_numbered("a/spells/x.json", PACK_MAX_ENTRIES, "'id':", "");
    assert_int_equal(load_clean(*state, "a a")->counts[PACK_SPELLS], PACK_MAX_ENTRIES);
    write_json("b/spells/x.json", "{'name':'One more'}");
    assert_null(try_load(*state, "a b"));
    assert_said(*state, "there are too many spells; the limit is 10000");
}

static void many_mistakes_are_counted_and_suggestions_run_out(void **state)
{
    workshop *shop = *state;
    write_numbered("a/spells/x.json", PACK_MAX_ENTRIES, "'id':", "");
    write_numbered("a/creatures/x.json", 6000, "'spells':['Numbr ", "']");
    assert_null(try_load(shop, "a"));
    assert_int_equal(shop->errors, PACK_MAX_DIAGNOSTICS + 1);
    assert_said(shop, "there is no spell 'Numbr 0'; did you mean 'Number 0'?\n");
    assert_said(shop, "there is no spell 'Numbr 4000'\n");
    assert_said(shop, "error: 2000 more are not listed");
}

static void write_nested(size_t depth)
{
    buffer json = {0};
    buffer_add_text(&json, "{'name':'A','extra':");
    add_repeated(&json, "[", depth - 1);
    add_repeated(&json, "]", depth - 1);
    buffer_add_char(&json, '}');
    write_and_free("a/spells/x.json", &json);
}

static void nesting_is_limited(void **state)
{
    write_nested(PACK_MAX_NESTING);
    assert_non_null(load_clean(*state, "a"));
    write_nested(PACK_MAX_NESTING + 1);
    assert_null(try_load(*state, "a"));
    assert_said(*state, "nested too deeply; the limit is 64");
}

static void folders_are_limited_in_depth(void **state)
{
    buffer path = {0};
    buffer_add_text(&path, "a/spells/");
    add_repeated(&path, "d/", PACK_MAX_FOLDER_DEPTH);
    buffer_add_text(&path, "x.json");
    write_json(buffer_text(&path), "[]");
    buffer_free(&path);
    assert_null(try_load(*state, "a"));
    assert_said(*state, "folders are nested too deeply; the limit is 32");
}

static void files_are_limited_in_size_alone_and_together(void **state)
{
    buffer json = {0};
    buffer_add_text(&json, "[]");
    add_repeated(&json, " ", (size_t)PACK_MAX_FILE_MIB * MIB - 2);
    write_and_free("a/spells/x.json", &json);
    assert_non_null(load_clean(*state, "a a a a"));
    assert_null(try_load(*state, "a a a a a"));
    assert_said(*state, "too large in all; the limit is 64 MiB");
    assert_int_equal(truncate("a/spells/x.json", (off_t)PACK_MAX_FILE_MIB * MIB + 1), 0);
    assert_null(try_load(*state, "a"));
    assert_said(*state, "a/spells/x.json: error: the file is too large; the limit is 16 MiB");
}

static void values_are_limited_in_number(void **state)
{
    buffer json = {0};
    buffer_add_char(&json, '[');
    add_repeated(&json, "null,", PACK_MAX_VALUES / 2);
    buffer_add_text(&json, "null]");
    write_and_free("a/spells/x.json", &json);
    assert_null(try_load(*state, "a a"));
    assert_said(*state, "too many values; the limit is 4000000");
}

static void files_are_limited_in_number(void **state)
{
    write_json("a/spells/x.txt", "");
    for (int i = 0; i < PACK_MAX_FILES / 8; i++) {
        char path[32];
        snprintf(path, sizeof path, "a/spells/%d.txt", i);
        assert_int_equal(link("a/spells/x.txt", path), 0);
    }
    assert_null(try_load(*state, "a a a a a a a a"));
    assert_said(*state, "too many files; the limit is 100000");
}

static void write_named(size_t name_bytes, size_t description_bytes)
{
    buffer json = {0};
    buffer_add_text(&json, "{'name':'");
    add_repeated(&json, "n", name_bytes);
    buffer_add_text(&json, "','description':'");
    add_repeated(&json, "d", description_bytes);
    buffer_add_text(&json, "'}");
    write_and_free("a/spells/x.json", &json);
}

static void names_and_descriptions_are_limited_in_length(void **state)
{
    write_named(PACK_MAX_NAME_BYTES, PACK_MAX_DESCRIPTION_BYTES);
    assert_non_null(load_clean(*state, "a"));
    write_named(PACK_MAX_NAME_BYTES + 1, PACK_MAX_DESCRIPTION_BYTES + 1);
    assert_null(try_load(*state, "a"));
    assert_said(*state, "name: this is 97 bytes long; the limit is 96");
    assert_said(*state, "description: this is 2001 bytes long; the limit is 2000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_kind_holds_ten_thousand_entries_over_all_layers),
        WORKSHOP_TEST(many_mistakes_are_counted_and_suggestions_run_out),
        WORKSHOP_TEST(nesting_is_limited),
        WORKSHOP_TEST(folders_are_limited_in_depth),
        WORKSHOP_TEST(files_are_limited_in_size_alone_and_together),
        WORKSHOP_TEST(values_are_limited_in_number),
        WORKSHOP_TEST(files_are_limited_in_number),
        WORKSHOP_TEST(names_and_descriptions_are_limited_in_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
