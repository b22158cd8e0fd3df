/* Files as people save and type them. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/content/numbers.h"
#include "common/text/utf8.h"
#include "tests/content/workshop.h"

#define WOLF                                                                                       \
    "{'name':'Wölf 🐺','maxHp':40,'playable':true,'baseDodge':2.5,'attacks':[{'name':'Bite',"   \
    "'damageType':'PIERCING','physicalDamageDice':'1d8+2'}],'extra':{'a':1,'b':[0.5]}}"

static void assert_hash_is(workshop *shop, const uint8_t *hash)
{
    assert_memory_equal(load_clean(shop, "a")->hash, hash, PACK_HASH_BYTES);
}

static void other_spellings_of_a_file_give_the_same_hash(void **state)
{
    static const char *const forms[] = {
        "\xEF\xBB\xBF" WOLF,
        "// a wolf\r\n/* of the\rnorth \xE9 */ [\r\n null, " WOLF ", // the end\r]\r\n",
        "{'Extra':{'b':[null,5e-1,],'c':null,'a':1.0},'NAME':' W\\u00f6lf \\ud83d\\udc3a ',"
        "'max_hp':' +40 ','Playable':'TRUE','base dodge':'2.5004','weapon':null,'spells':[null],"
        "'stats':{},'description':'',\xC2\xA0'attacks':[{'physical-damage-dice':'D8 + 2',"
        "'damageType':'pierce','name':'Bite',},],}",
    };
    uint8_t hash[PACK_HASH_BYTES];
    memcpy(hash, load_entries(*state, "creatures", WOLF)->hash, sizeof hash);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        write_json("a/creatures/x.json", forms[i]);
        assert_hash_is(*state, hash);
    }
}

static void add_unit(buffer *out, uint32_t unit, int bytes, bool big_endian)
{
    for (int i = 0; i < bytes; i++)
        buffer_add_char(out, (char)(unit >> 8 * (big_endian ? bytes - 1 - i : i)));
}

static void write_wide(const char *text, int bytes, bool big_endian)
{
    buffer wide = {0};
    add_unit(&wide, 0xFEFF, bytes, big_endian);
    while (*text) {
        uint32_t code;
        text += utf8_decode(text, strlen(text), &code);
        if (bytes == 2 && code > 0xFFFF) {
            add_unit(&wide, 0xD800 + ((code - 0x10000) >> 10), bytes, big_endian);
            code = 0xDC00 + (code & 0x3FF);
        }
        add_unit(&wide, code == '\'' ? '"' : code, bytes, big_endian);
    }
    write_bytes("a/creatures/x.json", wide.data, wide.length);
    buffer_free(&wide);
}

static void utf16_and_utf32_read_as_utf8_does(void **state)
{
    uint8_t hash[PACK_HASH_BYTES];
    memcpy(hash, load_entries(*state, "creatures", WOLF)->hash, sizeof hash);
    for (int form = 0; form < 4; form++) {
        write_wide(WOLF, form & 1 ? 4 : 2, form & 2);
        assert_hash_is(*state, hash);
    }
}

static void decimals_round_to_the_nearest_thousandth(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int64_t thousandths;
    } cases[] = {
        {"0.33", 330},
        {"1.0005", 1001},
        {"1.00049999999999999999999", 1000},
        {"-0.0005", -1},
        {"0.9996", 1000},
        {"1.1e2", 110000},
        {"25E-1", 2500},
        {"5e-4", 1},
        {"5e-5", 0},
        {"0e999999999", 0},
        {".5", 500},
        {"\u22123", -3000},
        {"1e-99999999999999999999", 0},
        {"1e400", INT64_C(1000000000000000000)},
    };
    decimal number;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(decimal_parse(cases[i].text, &number));
        assert_int_equal(number.thousandths, cases[i].thousandths);
    }
    static const char *const wrong[] = {"", ".", "1,5", "1e", "0x10", "NaN", "--1", "1 2", "5%"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(decimal_parse(wrong[i], &number));
}

static void dice_have_one_canonical_form(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"2d6", "2d6"}, {" 1D8 + 2", "1d8+2"}, {"d6", "1d6"}, {"3 d 4-1", "3d4-1"},
        {"7.0", "7"},   {"1d4+0", "1d4"},      {"0", "0"},    {"100d1000", "100d1000"},
    };
    dice_expression dice;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer text = {0};
        assert_int_equal(dice_expression_parse(cases[i][0], &dice), DICE_VALID);
        dice_expression_write(&text, dice);
        assert_string_equal(buffer_text(&text), cases[i][1]);
        buffer_free(&text);
    }
    static const char *const malformed[] = {"", "d", "3x1", "1d6+", "-1d6", "1d6+1d4", "1.5"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_int_equal(dice_expression_parse(malformed[i], &dice), DICE_MALFORMED);
    static const char *const huge[] = {"101d6", "1d1001", "0d6", "1d0", "1d6+1000001", "1e30"};
    for (size_t i = 0; i < COUNT_OF(huge); i++)
        assert_int_equal(dice_expression_parse(huge[i], &dice), DICE_OUT_OF_RANGE);
}

static void line_breaks_in_a_description_become_spaces(void **state)
{
    const pack *pack =
        load_entries(*state, "spells", "{'name':'A','description':'a\\r\\nb\\nc\\td\\u2028e\\n'}");
    assert_string_equal(pack->spells[0].description, "a b c d e");
}

static void files_load_in_the_byte_order_of_their_paths(void **state)
{
    write_json("a/Spells/b.JSON", "[{'name':'3'},{'name':'4'}]");
    write_json("a/Spells/a/z.json", "{'name':'2'}");
    write_json("a/Spells/a b.json", "{'name':'1'}");
    write_json("a/Spells/Z.json", "{'name':'0'}");
    const pack *pack = load_clean(*state, "a/");
    assert_int_equal(pack->counts[PACK_SPELLS], 5);
    for (int i = 0; i < 5; i++)
        assert_int_equal(pack->spells[i].name[0], '0' + i);
}

static void hidden_files_and_backups_are_passed_over(void **state)
{
    static const char *const litter[] = {
        "a/spells/._x.json",   "a/spells/x.json~",   "a/spells/x.json.bak",
        "a/spells/#x.json#",   "a/spells/~$x.json",  "a/spells/.git/y.json",
        "a/spells/README.txt", "a/pack.schema.json", "a/spells/__MACOSX/x.json"};
    for (size_t i = 0; i < COUNT_OF(litter); i++)
        write_json(litter[i], "not JSON");
    assert_int_equal(symlink("nobody@nowhere", "a/spells/.#x.json"), 0);
    assert_int_equal(load_entries(*state, "spells", "{'name':'A'}")->counts[PACK_SPELLS], 1);
}

static void loops_pipes_and_near_misses_are_skipped_with_a_warning(void **state)
{
    workshop *shop = *state;
    write_json("a/spells/x.json", "{'name':'A'}");
    write_json("a/spells/y.json.txt", "{'name':'B'}");
    write_json("a/creature/z.json", "{}");
    write_json("a/wolf.json", "{}");
    assert_int_equal(symlink(".", "a/spells/again"), 0);
    assert_int_equal(symlink("..", "a/spells/up"), 0);
    assert_int_equal(mkfifo("a/spells/pipe.json", 0600), 0);
    assert_int_equal(try_load(shop, "a")->counts[PACK_SPELLS], 1);
    assert_int_equal(shop->warnings, 6);
    assert_said(shop, "a/spells/pipe.json: warning: skipped: it is not a regular file");
    assert_said(shop, "did you mean 'creatures'?");
}

static void links_to_files_are_followed_and_a_broken_one_is_an_error(void **state)
{
    write_json("elsewhere.json", "{'name':'B'}");
    write_json("a/spells/x.json", "[]");
    assert_int_equal(symlink("../../elsewhere.json", "a/spells/y.json"), 0);
    assert_string_equal(load_clean(*state, "a")->spells[0].name, "B");
    assert_int_equal(remove("elsewhere.json"), 0);
    assert_null(try_load(*state, "a"));
    assert_said(*state, "a/spells/y.json: error: cannot be read");
}

static void a_file_name_that_is_not_text_is_shown_safely(void **state)
{
    char path[200] = "a/";
    memset(path + 2, 0x80, 150);
    memcpy(path + 152, "\x1B.json", 7);
    write_json(path, "{}");
    write_json("a/pack.json", "{}");
    assert_non_null(try_load(*state, "a"));
    assert_said(*state, "\uFFFD\uFFFD.json: warning: skipped");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(other_spellings_of_a_file_give_the_same_hash),
        WORKSHOP_TEST(utf16_and_utf32_read_as_utf8_does),
        cmocka_unit_test(decimals_round_to_the_nearest_thousandth),
        cmocka_unit_test(dice_have_one_canonical_form),
        WORKSHOP_TEST(line_breaks_in_a_description_become_spaces),
        WORKSHOP_TEST(files_load_in_the_byte_order_of_their_paths),
        WORKSHOP_TEST(hidden_files_and_backups_are_passed_over),
        WORKSHOP_TEST(loops_pipes_and_near_misses_are_skipped_with_a_warning),
        WORKSHOP_TEST(links_to_files_are_followed_and_a_broken_one_is_an_error),
        WORKSHOP_TEST(a_file_name_that_is_not_text_is_shown_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
