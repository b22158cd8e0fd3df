/* A game's own look and languages. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/content/bounds.h"
#include "common/content/language.h"
#include "common/content/texts.h"
#include "tests/content/workshop.h"

static void assert_worded(const language *language, const char *text, int64_t count,
                          const char *expected)
{
    buffer out = {0};
    const placeholder values[] = {{.name = "name", .text = "{count}"},
                                  {.name = "count", .number = count}};
    add_sentence(&out, language, text, values, COUNT_OF(values));
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

static void assert_fails(workshop *shop, const char *file, const char *json, const char *part)
{
    write_json(file, json);
    assert_null(try_load(shop, "a"));
    assert_said(shop, part);
}

static void looks_merge_key_by_key_and_stay_text(void **state)
{
    write_json("a/pack.json", "{'title':'Fish & </script>','tagline':'Fresh','logo':'logo.png',"
                              "'language':'PT_br','theme':{'accent':'#B8F','ink':'#000000'}}");
    write_json("a/art/logo.png", "\x89PNG\r\n\x1A\n");
    write_json("b/pack.json", "{'tagline':'','theme':{'Ink':'#123456'}}");
    const pack *pack = load_clean(*state, "a b");
    assert_string_equal(pack->looks.title, "Fish & </script>");
    assert_quoted_in(pack->looks.json,
                     "{'title':'Fish \\u0026 \\u003c/script\\u003e','logo':'art/logo.png','theme':"
                     "{'ink':'#123456','accent':'#bb88ff'},'language':'pt-BR','languages':['en',");
    assert_string_equal(language_name(pack_language(pack, "")), "pt-BR");
    assert_null(load_clean(*state, "builtin")->looks.title);
}

static void a_look_that_is_wrong_is_reported(void **state)
{
    assert_fails(*state, "a/pack.json", "{'theme':{'accent':'#fff;background:url(x)'}}",
                 "theme.accent: expected a colour");
    assert_fails(*state, "a/pack.json", "{'language':'en-US-US'}", "expected a language");
    assert_fails(*state, "a/pack.json", "{'title':'A\\u001b[2J'}", "a control character");
    write_json("a/pack.json", "{'logo':'art/none.png','icon':'https://example.com/x.png'}");
    const pack *pack = try_load(*state, "a");
    assert_said(*state, "logo: 'art/none.png' is missing");
    assert_said(*state, "is outside art/");
    assert_false(pack->looks.logo || pack->looks.icon);
}

static void tags_are_checked_and_spelt_one_way(void **state)
{
    (void)state;
    static const char *const good[][2] = {{"ES", "es"},
                                          {"zh_hant_tw", "zh-Hant-TW"},
                                          {"es-419", "es-419"},
                                          {"de-CH-1996", "de-CH-1996"}};
    static const char *const bad[] = {"",
                                      "e",
                                      "english",
                                      "en-",
                                      "e1",
                                      "en-U",
                                      "en US",
                                      "en-US-Latn",
                                      "../",
                                      "en-12",
                                      "en-abcdefghijklmnopqrstuvwxyzabcdefghijk"};
    char tag[LANGUAGE_TAG_SIZE];
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(language_tag(good[i][0], tag));
        assert_string_equal(tag, good[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(language_tag(bad[i], tag));
}

static void later_layers_win_text_by_text_and_a_region_falls_back(void **state)
{
    write_json("a/locales/pt.json", "{'Bat':'Morcego','Bus':'Autocarro','Cat':'Gato','$a':'b'}");
    write_json("a/locales/pt_br.json", "{'Bus':'Ônibus'}");
    write_json("b/locales/pt/pets.json", "{'Bat':'','Cat':'Gata'}");
    const pack *pack = load_clean(*state, "a b");
    assert_quoted_in(language_json(pack_language(pack, "PT-br")).data,
                     "{'Bus':'Ônibus','Bat':'Morcego','Cat':'Gata'}");
    assert_string_equal(translate(pack_language(pack, "pt-PT"), "Bus"), "Autocarro");
    assert_string_equal(translate(pack_language(pack, "pt"), "Dog"), "Dog");
    assert_false(pack_has_language(pack, "eo"));
    assert_string_equal(language_name(pack_language(pack, "eo")), "en");
}

static void a_translation_leaves_the_hash_alone(void **state)
{
    uint8_t hash[PACK_HASH_BYTES];
    memcpy(hash, load_clean(*state, "builtin")->hash, sizeof hash);
    write_json("a/locales/es.json", "{'Belfry Bat':'Murciélago'}");
    assert_memory_equal(load_clean(*state, "builtin a")->hash, hash, sizeof hash);
}

static void a_sentence_is_whole_and_its_values_stay_text(void **state)
{
    write_json("a/locales/en.json", "{'SP':'MP'}");
    write_json("a/locales/ru.json", "{'{name} has {count} turns':{'one':'ход {name}',"
                                    "'few':'{count} хода {name}','other':'{count} ходов {name}'}}");
    const pack *pack = load_clean(*state, "a");
    const language *russian = pack_language(pack, "ru");
    assert_worded(russian, "{name} has {count} turns", 21, "ход {count}");
    assert_worded(russian, "{name} has {count} turns", 23, "23 хода {count}");
    assert_worded(russian, "{name} has {count} turns", 12, "12 ходов {count}");
    assert_worded(pack_language(pack, "en"), "{{count}} {SP} {HP} {x} {", 3, "{3} MP HP {x} {");
    assert_worded(NULL, "{count} {SP}", -3, "-3 SP");
}

static void a_sentence_is_cut_at_its_limit_between_characters(void **state)
{
    (void)state;
    buffer name = {0}, out = {0};
    for (int i = 0; i < 1000; i++)
        buffer_add_text(&name, "あ");
    add_sentence(&out, NULL, "{a}{a}{a}", &(placeholder){.name = "a", .text = buffer_text(&name)},
                 1);
    assert_int_equal(out.length, SENTENCE_MAX_BYTES / 3 * 3);
    buffer_free(&name);
    buffer_free(&out);
}

static void mistakes_in_a_locale_have_their_place(void **state)
{
    workshop *shop = *state;
    write_json("a/locales/eo.json", "{\n'{name} wins.':'{nomo} venkas.'}");
    write_json("a/locales/Esperanto.json", "{}");
    assert_non_null(try_load(shop, "a"));
    assert_said(shop, "eo.json:2:1: warning: {name} wins.: the placeholder {nomo} is unknown");
    assert_said(shop, "the placeholder {name} is missing");
    assert_said(shop, "Esperanto.json: warning: skipped: name it after its language");
    assert_int_equal(shop->warnings, 3);
    assert_fails(shop, "a/locales/eo.json", "['A']", "expected an object");
    assert_fails(shop, "a/locales/eo.json", "{'A':7}", "expected text");
    assert_fails(shop, "a/locales/eo.json", "{'A':'\\u001b[2J'}", "a control character");
    assert_fails(shop, "a/locales/eo.json", "{'A':{'one':'B'}}", "form 'other' is required");
}

static void a_locale_reads_alike_from_any_editor(void **state)
{
    static const char wide[] = "\xFF\xFE{\0\"\0A\0\"\0:\0\"\0\xE9\0\"\0,\0\r\0\n\0}\0";
    write_bytes("a/locales/eo.json", wide, sizeof wide - 1);
    write_json("a/locales/FR.JSON", "\xEF\xBB\xBF// note\r\n{'Ne\xCC\x81':'Oui'}");
    const pack *pack = load_clean(*state, "a");
    assert_string_equal(translate(pack_language(pack, "eo"), "A"), "é");
    assert_string_equal(translate(pack_language(pack, "fr"), "Né"), "Oui");
}

static void the_number_of_languages_is_limited(void **state)
{
    for (int i = 0; i <= PACK_MAX_LANGUAGES; i++) {
        char path[32];
        snprintf(path, sizeof path, "a/locales/es-%03d.json", i);
        write_json(path, "{}");
    }
    assert_null(try_load(*state, "a"));
    assert_said(*state, "there are too many languages");
}

static void the_texts_are_the_programs_and_the_packs(void **state)
{
    write_json("a/pack.json", "{'title':'Tides'}");
    write_json("a/creatures/x.json",
               "{'name':'Crab','description':'Sideways','maxHp':9,'extra':{'name':'Hidden'},"
               "'attacks':[{'name':'Pinch','physicalDamageDice':'1','damageType':'TRUE'}]}");
    text_set texts = pack_texts(load_clean(*state, "a"));
    static const char *const listed[] = {
        "Tides", "Crab", "Sideways", "Pinch",
        "SP",    "Fire", "Play now", "{caster}'s {name} hits {target} for {damage}."};
    static const char *const left_out[] = {"Hidden", "Belfry Bat"};
    for (size_t i = 0; i < COUNT_OF(listed); i++)
        assert_true(text_set_has(&texts, listed[i]));
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        assert_false(text_set_has(&texts, left_out[i]));
    text_set_free(&texts);
}

static void the_programs_own_translations_lie_under_every_pack(void **state)
{
    write_json("a/pack.json", "{'title':'Tides'}");
    const language *spanish = pack_language(load_clean(*state, "a"), "es");
    assert_string_not_equal(translate(spanish, "Play now"), "Play now");
    assert_string_equal(translate(spanish, "Belfry Bat"), "Belfry Bat");
    spanish = pack_language(load_clean(*state, "builtin a"), "es");
    assert_string_not_equal(translate(spanish, "Belfry Bat"), "Belfry Bat");
}

/* Loading takes them on trust, so here they are read as a mod's are. */
static void the_programs_own_translations_have_the_right_placeholders(void **state)
{
    assert_int_equal(mkdir("a", 0700), 0);
    assert_int_equal(symlink(ONCEMORE_SOURCE_DIR "/data/locales", "a/locales"), 0);
    load_clean(*state, "builtin a");
}

static void words_prints_a_locale_file_to_fill_in(void **state)
{
    workshop *shop = *state;
    write_json("a/spells/x.json", "[{'name':'Say \\'Ah\\''},{'name':'Nova'}]");
    write_json("a/locales/eo.json", "{'Nova':'Novao'}");
    write_json("a/scripts/x.lua", "-- 'A note.'\nlocal lines = {'Click, \\'clack\\'!', 'Claw'}\n"
                                  "return {onturn = function(battle) battle:say('Hm') end}");
    assert_int_equal(run_command(&shop->said,
                                 "'%s' words --missing eo a > all && cp all a/locales/fr.json && "
                                 "cat all",
                                 ONCEMORE_PROGRAM),
                     0);
    assert_said(shop, "\n  'Say \\'Ah\\'': '',\n");
    assert_said(shop, "'',\n  'Click, \\'clack\\'!': '',\n  'Hm': ''\n}");
    assert_null(strstr(shop->said.data, "A note."));
    assert_null(strstr(shop->said.data, "Nova"));
    assert_string_equal(language_json(pack_language(load_clean(shop, "a"), "fr")).data, "{}");
}

static void the_built_in_game_is_whole_in_spanish(void **state)
{
    workshop *shop = *state;
    assert_int_equal(run_command(&shop->said, "'%s' words --missing es", ONCEMORE_PROGRAM), 0);
    assert_string_equal(buffer_text(&shop->said), "{\n}\n");
}

static int find_texts(workshop *shop, const char *code)
{
    write_bytes("page.js", code, strlen(code));
    write_json("files", "page.js\n");
    shop->said.length = 0;
    return run_command(&shop->said,
                       "cmake -DFILE_LIST=files -DOUTPUT=out.c -P '%s/common/content/"
                       "FindTexts.cmake' && cat out.c",
                       ONCEMORE_SOURCE_DIR);
}

static void the_build_finds_marked_texts_and_refuses_other_marks(void **state)
{
    assert_int_equal(find_texts(*state, "// t(note)\nf(t('A; [b'), x.t(y), list(z), ...rich(\n"
                                        "\"It's\", {c: mark('\"D\"')}), tn(a[0], 'One', 'Many'))"),
                     0);
    assert_contains(
        ((workshop *)*state)->said.data,
        "{\n    \"A; [b\",\n    \"It's\",\n    \"\\\"D\\\"\",\n    \"Many\",\n    NULL");
    assert_int_not_equal(find_texts(*state, "t('Round ' + number)"), 0);
    assert_int_not_equal(find_texts(*state, "t(won ? 'A' : 'B')"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(looks_merge_key_by_key_and_stay_text),
        WORKSHOP_TEST(a_look_that_is_wrong_is_reported),
        WORKSHOP_TEST(tags_are_checked_and_spelt_one_way),
        WORKSHOP_TEST(later_layers_win_text_by_text_and_a_region_falls_back),
        WORKSHOP_TEST(a_translation_leaves_the_hash_alone),
        WORKSHOP_TEST(a_sentence_is_whole_and_its_values_stay_text),
        WORKSHOP_TEST(a_sentence_is_cut_at_its_limit_between_characters),
        WORKSHOP_TEST(mistakes_in_a_locale_have_their_place),
        WORKSHOP_TEST(a_locale_reads_alike_from_any_editor),
        WORKSHOP_TEST(the_number_of_languages_is_limited),
        WORKSHOP_TEST(the_texts_are_the_programs_and_the_packs),
        WORKSHOP_TEST(the_programs_own_translations_lie_under_every_pack),
        WORKSHOP_TEST(the_programs_own_translations_have_the_right_placeholders),
        WORKSHOP_TEST(words_prints_a_locale_file_to_fill_in),
        WORKSHOP_TEST(the_built_in_game_is_whole_in_spanish),
        WORKSHOP_TEST(the_build_finds_marked_texts_and_refuses_other_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
