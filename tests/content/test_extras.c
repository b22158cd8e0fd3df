/* Scripts, pictures, journeys and teamwork, and the bundles that releases stored. */
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/content/effect_call.h"
#include "tests/content/workshop.h"

#define PNG "\x89PNG\r\n\x1A\n"
#define FIRST_RELEASE "33f926c3cde32144c42f8f441ef22c3aa38510646932b91a8b8f0a141b1bbf9e"

static void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static void write_lich(const char *script)
{
    write_json("a/creatures/lich.json", "{'name':'Lich','maxHp':9,'script':'bosses/lich'}");
    write_text("a/scripts/bosses/Lich.lua", script);
}

static void every_key_counts_whatever_the_format_says(void **state)
{
    static const char *const settings[] = {"{'teamwork':{}}", "{'format':1,'teamwork':{}}",
                                           "{'format':2,'teamwork':{}}"};
    write_json("a/spells/x.json", "{'name':'Nova','cooldown':2,'script':'nova'}");
    write_text("a/scripts/nova.lua", "return {}");
    write_text("a/art/x.png", PNG);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        write_json("a/pack.json", settings[i]);
        const pack *pack = load_clean(*state, "a");
        assert_int_equal(pack->spells[0].cooldown, 2);
        assert_int_equal(pack->spells[0].script, 1);
        assert_true(pack->teamwork.enabled && pack_find_art(pack, "x.png"));
    }
}

static void a_syntax_error_in_pack_json_is_the_only_complaint(void **state)
{
    write_lich("return {}");
    write_json("a/pack.json", "{'format':2 'name':'A'}");
    assert_null(try_load(*state, "a"));
    assert_int_equal(((workshop *)*state)->errors + ((workshop *)*state)->warnings, 1);
}

static void a_script_is_in_the_bundle_but_not_in_the_catalog(void **state)
{
    write_lich("-- secret\nreturn {}\n");
    const pack *pack = load_clean(*state, "a");
    assert_string_equal(pack->scripts[0].file, "a/scripts/bosses/Lich.lua");
    assert_contains(pack->bundle, "secret");
    assert_null(strstr(pack->catalog, "secret"));

    write_text("b/scripts/bosses/lich.lua", "return {onturn = nil}");
    pack = load_clean(*state, "a b");
    assert_int_equal(pack->counts[PACK_SCRIPTS], 1);
    assert_string_equal(pack->scripts[0].text, "return {onturn = nil}");
}

static void a_script_reads_alike_from_any_editor(void **state)
{
    static const char wide[] = "\xFF\xFE-\0-\0\xE9\0\r\0\n\0\r\0\n\0x\0";
    write_lich("\xEF\xBB\xBF--é\r\n\rx");
    assert_string_equal(load_clean(*state, "a")->scripts[0].text, "--é\n\nx");
    write_bytes("a/scripts/bosses/Lich.lua", wide, sizeof wide - 1);
    assert_string_equal(load_clean(*state, "a")->scripts[0].text, "--é\n\nx");
    write_lich("return\n--\xE9");
    assert_null(try_load(*state, "a"));
    assert_said(*state, "Lich.lua:2:3: error: this is not UTF-8");
}

static void a_script_must_exist_and_keep_to_its_size(void **state)
{
    char *text = memset(alloc_zeroed(PACK_MAX_SCRIPT_BYTES + 2, 1), ' ', PACK_MAX_SCRIPT_BYTES);
    write_lich(text);
    load_clean(*state, "a");
    assert_refused(*state, "spells", "{'name':'Doom','script':'bosses/litch'}",
                   "there is no script 'bosses/litch'; did you mean 'bosses/Lich'?");
    assert_refused(*state, "spells", "{'name':'Doom','script':'scripts/bosses/Lich.lua'}",
                   "name it without scripts/ and .lua");
    text[PACK_MAX_SCRIPT_BYTES] = ' ';
    write_lich(text);
    free(text);
    assert_null(try_load(*state, "a"));
    assert_said(*state, "the limit is 64 KiB");
}

static void teamwork_and_party_scale_merge_and_can_be_turned_off(void **state)
{
    write_json("a/pack.json", "{'teamwork':{},'partyScale':{'solo':{'foeHp':0.1}}}");
    write_json("b/pack.json", "{'teamwork':{'batonBonus':40},'partyScale':true}");
    write_json("c/pack.json", "{'teamwork':false,'partyScale':'False'}");
    const pack *pack = load_clean(*state, "a b");
    assert_true(pack->teamwork.enabled);
    assert_int_equal(pack->teamwork.guard_factor, 500);
    assert_int_equal(pack->teamwork.baton_bonus, 40 * MILLI);
    assert_int_equal(pack->party_scale[0].hp, 100);
    pack = load_clean(*state, "a b c");
    assert_false(pack->teamwork.enabled);
    assert_int_equal(pack->party_scale[0].hp, MILLI);
}

static void a_later_layer_replaces_a_picture_and_art_leaves_the_hash_alone(void **state)
{
    uint8_t hash[PACK_HASH_BYTES];
    write_text("a/art/foes/lich.png", PNG "first");
    write_text("a/art/notes.txt", "not served");
    const pack *pack =
        load_entries(*state, "creatures", "{'name':'Lich','maxHp':9,'sprite':'art/foes/lich.png'}");
    memcpy(hash, pack->hash, sizeof hash);
    assert_string_equal(pack_find_art(pack, "foes/lich.png")->media_type, "image/png");
    assert_null(pack_find_art(pack, "notes.txt"));

    write_text("b/art/foes/lich.png", "RIFF....WEBP");
    pack = load_clean(*state, "a b");
    assert_string_equal(pack_find_art(pack, "foes/lich.png")->media_type, "image/webp");
    assert_memory_equal(pack->hash, hash, sizeof hash);
}

static void a_picture_that_cannot_show_is_reported(void **state)
{
    enum { LIMIT = 2 * 1024 * 1024 };
    char *large = alloc_zeroed(LIMIT + 1, 1);
    memcpy(large, PNG, sizeof PNG);
    write_bytes("a/art/fits.png", large, LIMIT);
    assert_warned(
        *state, "creatures", "{'name':'A','maxHp':9,'sprite':'art/fitz.png'}",
        "'art/fitz.png' is missing, or is not a PNG, WebP or JPEG image that can be used; "
        "did you mean 'art/fits.png'?");
    assert_warned(*state, "creatures", "{'name':'A','maxHp':9,'sprite':'art/../a.png'}",
                  "is outside art/");
    write_json("a/creatures/y.json", "{'name':'A','maxHp':9,'sprite':'knight'}");
    assert_warned(*state, "encounters", "{'name':'E','enemies':['A'],'backdropSprite':'a.png'}",
                  "is outside art/");

    write_bytes("a/art/large.png", large, LIMIT + 1);
    free(large);
    write_text("a/art/page.png", "<html>");
    write_text("elsewhere.png", PNG);
    assert_int_equal(symlink("../../elsewhere.png", "a/art/link.png"), 0);
    const pack *pack = try_load(*state, "a");
    assert_said(*state, "large.png: warning: skipped: the picture is too large");
    assert_said(*state, "page.png: warning: skipped: this is not a PNG");
    assert_said(*state, "link.png: warning: skipped: it is a link that leads outside art/");
    assert_false(pack_find_art(pack, "large.png") || pack_find_art(pack, "page.png") ||
                 pack_find_art(pack, "link.png"));
}

static void a_journey_is_checked(void **state)
{
#define JOURNEY(choices) "{'name':'J','stops':[{'choices':[" choices "]}," BOSS "]}"
#define BOSS "{'choices':[{'kind':'boss','powerlevel':1}]}"
    write_json("a/creatures/x.json", "{'name':'Rat','maxHp':9}");
    write_json("a/encounters/x.json", "[{'name':'Rats','enemies':['Rat']},{'name':'Never','"
                                      "powerlevel':2,'weight':0,'enemies':['Rat']}]");
    const journey_def *journey =
        load_entries(
            *state, "journeys",
            JOURNEY("{'kind':'Rest','percent':40},{'kind':'elite','encounters':['Never']}"))
            ->journeys;
    assert_int_equal(journey->stops[0].offers[0].percent, 40 * MILLI);
    assert_int_equal(journey->difficulties[DIFFICULTY_STORY].damage, 700);

    assert_refused(*state, "journeys", "{'name':'J'}", "stops: this is required");
    assert_refused(*state, "journeys",
                   "{'name':'J','stops':[{'choices':[{'kind':'rest'},{'kind':'rest'}]}]}",
                   "the last stop must be a boss");
    assert_refused(*state, "journeys", JOURNEY("{'kind':'rest'},{'kind':'fight'}"),
                   "stops[0].choices[1].powerlevel: give powerlevel or encounters");
    assert_refused(*state, "journeys", JOURNEY("{'kind':'rest'},{'kind':'fight','powerlevel':2}"),
                   "no encounter of this powerlevel");
    assert_refused(*state, "journeys",
                   JOURNEY("{'kind':'rest'},{'kind':'fight','encounters':['Rat']}"),
                   "did you mean 'Rats'?");
    assert_refused(*state, "journeys", JOURNEY("{'kind':'rest'},{'kind':'treasure'}"),
                   "loot: this is required");
    assert_refused(*state, "journeys", JOURNEY("{'kind':'rest'},{'kind':'boon'}"),
                   "list the boons");
    assert_warned(*state, "journeys", JOURNEY("{'kind':'rest'}"), "nothing to vote on");
}

static void an_unknown_rarity_counts_as_the_rarest(void **state)
{
    write_json("a/items/x.json", "{'name':'Orb','equipmentSlot':'OFFHAND','rarity':'MYTHICAL'}");
    assert_int_equal(try_load(*state, "a")->items[0].rarity, RARITY_LEGENDARY);
    assert_said(*state, "warning: Orb: rarity: 'MYTHICAL' is not one of");
}

static void a_stored_bundle_keeps_its_text_and_hash(void **state)
{
    static const char stored[] = "{\"name\":\"Terse\", \"format\":1}";
    uint8_t hash[PACK_HASH_BYTES];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)stored, strlen(stored), NULL, 0);
    const pack *pack = try_load_bundle(*state, stored);
    assert_string_equal(pack->bundle, stored);
    assert_memory_equal(pack->hash, hash, sizeof hash);
}

static void the_first_release_is_found_by_hash_alone_and_beneath_a_mod(void **state)
{
    (void)state;
    static const char *const layers[] = {"builtin", "mod"};
    uint8_t hash[PACK_HASH_BYTES];
    sodium_hex2bin(hash, sizeof hash, FIRST_RELEASE, strlen(FIRST_RELEASE), NULL, NULL, NULL);
    /* Read as a layer, it is written and hashed again, as a folder would be. */
    for (size_t count = 0; count < 2; count++) {
        pack *first = pack_load_matching(layers, count, hash);
        assert_memory_equal(first->hash, hash, sizeof hash);
        pack_free(first);
    }
    write_json("mod/creatures/x.json", "{'name':'Bee','maxHp':9,'spells':['Agi']}");
    assert_null(pack_load_matching(layers, 2, hash));
    /* What the first release's `check` printed for these layers. */
    static const char modded[] = "17c2a88932457814655a022972dccc77e5e9e0c9a53304f5f2a170cf9e60fca0";
    sodium_hex2bin(hash, sizeof hash, modded, strlen(modded), NULL, NULL, NULL);
    pack *found = pack_load_matching(layers, 2, hash);
    assert_non_null(found);
    pack_free(found);
}

static bool read_call(const pack *pack, const char *json, effect_def *effect, buffer *problem)
{
    buffer text = {0};
    arena arena = {0};
    add_with_quotes(&text, json);
    tree parsed = tree_read(buffer_span(&text), &arena, &(tree_limits){4, 100});
    problem->length = 0;
    bool is_read = pack_read_effect(pack, parsed.root, &arena, effect, problem);
    arena_free(&arena);
    buffer_free(&text);
    return is_read;
}

static void an_effect_in_a_call_reads_as_in_a_file(void **state)
{
    const pack *pack = load_clean(*state, "builtin");
    effect_def effect;
    buffer problem = {0};
    assert_true(read_call(pack, "{'do':'dispel','tag':'Buff'}", &effect, &problem));
    assert_int_equal(effect.tag_id, pack_find_tag(pack, "buff"));
    assert_int_equal(effect.chance.value, MILLI_100_PERCENT);
    assert_false(read_call(pack, "{'do':'inflict','ailment':'Poisn'}", &effect, &problem));
    assert_quoted_in(buffer_text(&problem),
                     "ailment: there is no ailment 'Poisn'; did you mean 'Poison'?");
    assert_false(read_call(pack, "{'do':'dispel','tag':'nobody has it'}", &effect, &problem));
    buffer_free(&problem);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(every_key_counts_whatever_the_format_says),
        WORKSHOP_TEST(a_syntax_error_in_pack_json_is_the_only_complaint),
        WORKSHOP_TEST(a_script_is_in_the_bundle_but_not_in_the_catalog),
        WORKSHOP_TEST(a_script_reads_alike_from_any_editor),
        WORKSHOP_TEST(a_script_must_exist_and_keep_to_its_size),
        WORKSHOP_TEST(teamwork_and_party_scale_merge_and_can_be_turned_off),
        WORKSHOP_TEST(a_later_layer_replaces_a_picture_and_art_leaves_the_hash_alone),
        WORKSHOP_TEST(a_picture_that_cannot_show_is_reported),
        WORKSHOP_TEST(a_journey_is_checked),
        WORKSHOP_TEST(an_unknown_rarity_counts_as_the_rarest),
        WORKSHOP_TEST(a_stored_bundle_keeps_its_text_and_hash),
        WORKSHOP_TEST(the_first_release_is_found_by_hash_alone_and_beneath_a_mod),
        WORKSHOP_TEST(an_effect_in_a_call_reads_as_in_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
