/* A mod made on Windows or macOS, whose references differ from its files' names. */
#include "tests/content/workshop.h"

#define PNG "\x89PNG\r\n\x1A\n"
#define COMPOSED "\xC3\x91"    /* Ñ */
#define DECOMPOSED "n\xCC\x83" /* ñ */

static void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static void pictures_and_scripts_are_found_in_any_spelling(void **state)
{
    write_json("a/Pack.JSON", "{'name':'Mod','logo':'ART\\\\Logo.png'}");
    write_json("a/CREATURES/Gnu.Json", "{'name':'Gnu','maxHp':9,'script':'Bosses\\\\" COMPOSED "u',"
                                       "'sprite':'.\\\\Art\\\\\\\\Foes\\\\" COMPOSED "u.png'}");
    write_text("a/Scripts/bosses/" DECOMPOSED "u.LUA", "return {}");
    write_text("a/Art/foes/" DECOMPOSED "u.PNG", PNG);
    write_text("a/Art/logo.png", PNG);
    const pack *pack = load_clean(*state, "a");
    assert_string_equal(pack->name, "Mod");
    assert_int_equal(pack->creatures[0].script, 1);
    assert_string_equal(pack->looks.logo, "art/Logo.png");
    assert_quoted_in(pack->catalog, "'sprite':'art/Foes/" COMPOSED "u.png'");
    assert_non_null(pack_find_art(pack, "Foes/" COMPOSED "u.png"));
    assert_null(pack_find_art(pack, "foes/nu.png"));
}

static void a_later_layer_replaces_a_file_of_another_spelling(void **state)
{
    write_text("a/art/lich.png", PNG "lower");
    write_text("a/art/Lich.png", PNG "upper");
    write_text("a/scripts/" DECOMPOSED ".lua", "return 1");
    const pack *pack = load_clean(*state, "a");
    assert_contains(pack_find_art(pack, "lich.png")->data, "lower");
    assert_contains(pack_find_art(pack, "Lich.png")->data, "upper");

    write_text("b/art/LICH.png", PNG "later");
    write_text("b/scripts/" COMPOSED ".lua", "return 2");
    pack = load_clean(*state, "a b");
    assert_contains(pack_find_art(pack, "lich.png")->data, "later");
    assert_int_equal(pack->counts[PACK_SCRIPTS], 1);
    assert_string_equal(pack->scripts[0].text, "return 2");
}

/* As some programs unpack a zip that was made on Windows. */
static void folders_that_became_backslashes_give_the_same_pack(void **state)
{
    static const char *const files[][3] = {
        {"a/creatures/foes/z.json", "b/creatures\\foes\\z.json",
         "{'name':'Z','maxHp':9,'script':'ai/z','portrait':'art/faces/z.png'}"},
        {"a/creatures/foesA.json", "b/creatures\\foesA.json", "{'name':'A','maxHp':9}"},
        {"a/scripts/ai/z.lua", "b/scripts/ai\\z.lua", "return {}"},
        {"a/art/faces/z.png", "b/art\\faces\\z.png", PNG},
        {"a/locales/eo.json", "b/locales\\eo.json", "{'Z':'Zo'}"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_json(files[i][0], files[i][2]);
        write_json(files[i][1], files[i][2]);
    }
    uint8_t hash[PACK_HASH_BYTES];
    memcpy(hash, load_clean(*state, "a")->hash, sizeof hash);
    const pack *pack = load_clean(*state, "b/");
    assert_memory_equal(pack->hash, hash, sizeof hash);
    assert_quoted_in(pack->looks.json, "'eo'");
}

static void backslashes_do_not_lead_out_of_art(void **state)
{
    write_text("a/secret.png", PNG);
    assert_warned(*state, "spells", "{'name':'A','icon':'art\\\\..\\\\secret.png'}",
                  "is outside art/");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(pictures_and_scripts_are_found_in_any_spelling),
        WORKSHOP_TEST(a_later_layer_replaces_a_file_of_another_spelling),
        WORKSHOP_TEST(folders_that_became_backslashes_give_the_same_pack),
        WORKSHOP_TEST(backslashes_do_not_lead_out_of_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
