/* Layering, and the bundle that the layers become. */
#include <sodium.h>
#include <unistd.h>

#include "common/content/default_rules.h"
#include "common/text/json_read.h"
#include "tests/content/same_pack.h"
#include "tests/content/workshop.h"

static void a_later_entry_replaces_the_whole_earlier_one_in_its_place(void **state)
{
    write_json("a/spells/x.json",
               "[{'name':'Life Drain','passive':true,'effects':[{'do':'regen'}]},{'name':'B'}]");
    write_json("b/spells/x.json", "[{'name':'C'},{'name':'lifedrain','cost':{'sp':4}}]");
    const pack *pack = load_clean(*state, "a b");
    assert_int_equal(pack->counts[PACK_SPELLS], 3);
    assert_string_equal(pack->spells[0].name, "lifedrain");
    assert_true(pack->spells[0].sp_cost == 4 && !pack->spells[0].passive);
    assert_int_equal(pack->effect_count, 0);
}

static void an_id_means_what_it_meant_in_the_layer_that_uses_it(void **state)
{
    write_json("a/spells/x.json", "[{'name':'A','id':1},{'name':'B','id':2}]");
    write_json("a/creatures/x.json", "{'name':'Old','maxHp':1,'spells':[1,2,9,'C']}");
    write_json("b/spells/x.json", "[{'name':'C','id':1},{'name':'A','id':9},{'name':'B'}]");
    write_json("b/creatures/x.json", "{'name':'New','maxHp':1,'spells':[1,2]}");
    assert_quoted_in(load_clean(*state, "a b")->catalog,
                     "'spells':['A','B','A','C']},{'name':'New','maxHp':1,'spells':['C','B']}");
}

static void two_entries_that_both_stay_cannot_share_an_id(void **state)
{
    write_json("a/spells/x.json", "[{'name':'A','id':1},{'name':'Below','id':-1}]");
    write_json("b/spells/x.json", "{'name':'B','id':1}");
    assert_non_null(load_clean(*state, "a a"));
    assert_null(try_load(*state, "a b"));
    assert_said(*state, "b/spells/x.json:1:13: error: B: id: duplicate id: 'A' has it too");
}

static void a_replaced_entry_is_still_checked(void **state)
{
    write_json("a/spells/x.json", "{'name':'A','passive':'maybe'}");
    write_json("b/spells/x.json", "{'name':'A'}");
    assert_null(try_load(*state, "a b"));
    assert_said(*state, "a/spells/x.json:1:13: error: A: passive");
}

static void settings_layer_key_by_key_at_every_depth(void **state)
{
    write_json("a/properties/x.json", "[{'name':'Bleed','id':1},{'name':'Burn'}]");
    write_json("a/pack.json", "{'name':'Base','maxRounds':9,'overloads':{'Slash':1,'FIRE':1},"
                              "'dice':{'rollsPerTurn':3,'tiers':[{},{'maxStacks':7}]}}");
    write_json("b/pack.json", "{'name':'Mod','maxRounds':null,'overloads':{'FIRE':'Burn'},"
                              "'dice':{'chainMs':5,'tiers':[null,{'cooldownMs':8}]}}");
    const pack *pack = load_clean(*state, "a b");
    assert_string_equal(pack->name, "Mod");
    assert_int_equal(pack->max_rounds, 9);
    assert_true(pack->overloads[ELEMENT_SLASHING] == 0 && pack->overloads[ELEMENT_FIRE] == 1);
    assert_true(pack->dice.rolls_per_turn == 3 && pack->dice.chain_ms == 5);
    const dice_tier *tiers = pack->dice.tiers;
    assert_true(tiers[1].max_stacks == 7 && tiers[1].cooldown_ms == 8);
    assert_true(tiers[1].crit_per_stack == 1500 && tiers[0].cooldown_ms == 500);
}

static void the_built_in_pack_is_its_source_folder_and_the_default(void **state)
{
    pack *builtin = pack_load(NULL, 0, NULL, NULL);
    assert_non_null(builtin);
    assert_int_equal(symlink(ONCEMORE_SOURCE_DIR "/data", "data"), 0);
    assert_true(same_pack(builtin, load_clean(*state, "builtin")));
    assert_true(same_pack(builtin, load_clean(*state, "data")));
    json_problem problem;
    cJSON *strict = json_parse((span){builtin->bundle, builtin->bundle_length}, 16, &problem);
    assert_int_equal(json_get_int(strict, "format", 0), 2);
    cJSON_Delete(strict);
    pack_free(builtin);
}

/* Databases hold bundles like this one. Never change the file: add another for a new format. */
static void a_stored_bundle_of_format_1_loads_as_itself(void **state)
{
    buffer stored = read_whole_file(ONCEMORE_SOURCE_DIR "/tests/content/bundle-format-1.json");
    stored.data[--stored.length] = '\0';
    const pack *pack = try_load_bundle(*state, stored.data);
    assert_non_null(pack);
    assert_string_equal(pack->bundle, stored.data);
    uint8_t hash[PACK_HASH_BYTES];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)stored.data, stored.length, NULL, 0);
    assert_memory_equal(pack->hash, hash, sizeof hash);
    /* Stored battles name attacks and effects by index: items' come first. */
    assert_string_equal(pack->attacks[0].name, "Cut");
    assert_int_equal(pack->creatures[0].attacks.first, 2);
    assert_int_equal(pack->spells[0].effects.first, 1);
    buffer_free(&stored);
}

static void a_newer_or_damaged_bundle_is_refused(void **state)
{
    static const char *const cases[][2] = {
        {"{'format':3}", "stored pack:1:2: error: format: format 3 needs a newer Oncemore"},
        {"{'spells':[]}", "not a bundle"},
        {"[]", "not a bundle"},
        {"", "empty"},
        {"{'format':1,'spells':[{'name':'A'}", "ends too early"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(try_load_bundle(*state, cases[i][0]));
        assert_said(*state, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_later_entry_replaces_the_whole_earlier_one_in_its_place),
        WORKSHOP_TEST(an_id_means_what_it_meant_in_the_layer_that_uses_it),
        WORKSHOP_TEST(two_entries_that_both_stay_cannot_share_an_id),
        WORKSHOP_TEST(a_replaced_entry_is_still_checked),
        WORKSHOP_TEST(settings_layer_key_by_key_at_every_depth),
        WORKSHOP_TEST(the_built_in_pack_is_its_source_folder_and_the_default),
        WORKSHOP_TEST(a_stored_bundle_of_format_1_loads_as_itself),
        WORKSHOP_TEST(a_newer_or_damaged_bundle_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
