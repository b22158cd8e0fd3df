/* What a wrong pack is told. */
#include "tests/content/workshop.h"

static void every_mistake_is_listed_in_order_with_its_place(void **state)
{
    workshop *shop = *state;
    write_json("a/spells/agi.json", "{'name':'Agi',\r\n 'target':'ONE_ENMY'}");
    write_json("a/creatures/wolf.json", "{'name':'Wölf', 'maxHp':-4,\n"
                                        " 'baseDoge':5,\n"
                                        " 'spells':[null,\n  'Agii'],\n"
                                        " 'attacks':[{'damageType':'Slash',\n"
                                        "  'physicalDamageDice':'3x1'}]}");
    assert_null(try_load(shop, "a"));
    assert_said(
        shop,
        "a/creatures/wolf.json:1:17: error: Wölf: maxHp: -4 is out of range; expected 1 to "
        "1000000\n"
        "a/creatures/wolf.json:2:2: warning: Wölf: baseDoge: unknown key, ignored; did you mean "
        "'baseDodge'?\n"
        "a/creatures/wolf.json:4:3: error: Wölf: spells[1]: there is no spell 'Agii'; did you mean "
        "'Agi'?\n"
        "a/creatures/wolf.json:6:3: error: Wölf: attacks[0].physicalDamageDice: expected dice like "
        "'2d6', '1d8+2' or a whole number, not '3x1'\n"
        "a/spells/agi.json:2:2: error: Agi: target: 'ONE_ENMY' is not one of SELF, ONE_ENEMY, "
        "ALL_ENEMY, ONE_ALLY, ALL_ALLY, DEAD, ALL, RANDOM_ENEMY, ALL_DEAD, ANY_ALLY; "
        "did you mean 'ONE_ENEMY'?\n");
    assert_int_equal(shop->errors + shop->warnings, 5);
}

static void a_syntax_error_neither_hides_other_errors_nor_invents_any(void **state)
{
    workshop *shop = *state;
    write_json("a/spells/x.json", "[{'name':'A','passive':3},\n{'name':'B' 'id': 7},{'name':'C'}]");
    write_json("a/creatures/x.json", "{'name':'W','maxHp':1,'spells':['A','B','C',7,'Lost']}");
    assert_null(try_load(shop, "a"));
    assert_said(shop, "x.json:2:13: error: expected a comma or } before this");
    assert_said(shop, "A: passive: expected true or false, not 3");
    assert_said(shop, "there is no spell 'Lost'");
    assert_int_equal(shop->errors, 3);
}

static void bad_syntax_names_its_cause(void **state)
{
    static const char *const cases[][2] = {
        {"", "1:1: error: the file is empty"},
        {"{'name':'A'", "the file ends too early"},
        {"{'name':'A}\n", "1:9: error: this text has no closing quote"},
        {"{name:'A'}", "expected a key in double quotes"},
        {"{“name”:'A'}", "straight double quotes"},
        {"{'name' 'A'}", "expected a colon"},
        {"{'name':'A'}{'name':'B'}", "put several entries in one list"},
        {"{'name':'A'} /* oops", "no closing */"},
        {"{\n'name':'W\xF6lf'}", "2:10: error: this is not UTF-8"},
        {"{'name':'a\\u0000'}", "not a character"},
        {"{'name':'\\ud83d'}", "not a character"},
        {"{'name':'C:\\mods'}", "not an escape"},
        {"{'name':'A','id':007}", "write a number like"},
        {"{'name':'A','dice':2d6}", "dice need double quotes"},
        {"{'name':'A','id':NaN}", "expected a value"},
        {"[,]", "expected a value"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(*state, "spells", cases[i][0], cases[i][1]);
}

#define CREATURE(keys) "creatures", "{'name':'W','maxHp':1," keys "}"
#define EFFECT(keys) "spells", "{'name':'S','effects':[{" keys "}]}"

static void a_wrong_value_gives_exactly_one_error(void **state)
{
    static const char *const cases[][3] = {
        {"spells", "[5]", "expected an object"},
        {"spells", "{'id':1}", "name: this is required"},
        {"spells", "{'name':5}", "name: expected text"},
        {"spells", "{'name':' - '}", "name: this is blank"},
        {"spells", "{'name':'a\\u001b[0m'}", "a\uFFFD[0m: name: this holds a control character"},
        {"spells", "{'name':'A','description':'\\u202e'}", "description: this holds a control"},
        {"spells", "{'name':'A','id':1.5}", "id: expected a whole number"},
        {"spells", "{'name':'A','cost':4}", "cost: expected an object"},
        {"creatures", "{'name':'W'}", "a creature needs maxHp or baseHp"},
        {"creatures", "{'name':'W','maxHp':1e400}", "maxHp: 1e400 is out of range"},
        {CREATURE("'level':1.5"), "level: expected a whole number, not 1.5"},
        {CREATURE("'baseDodge':'1,5'"), "expected a number like 12 or 0.5, not '1,5'"},
        {CREATURE("'level':true"), "not true"},
        {CREATURE("'stats':{'luck':100}"), "stats.luck: 100 is out of range; expected 0 to 99"},
        {CREATURE("'stats':[1]"), "stats: expected an object"},
        {CREATURE("'weapon':12"), "weapon: there is no item with id 12"},
        {CREATURE("'weapon':['a']"), "expected a name or an id, not a list"},
        {CREATURE("'spells':[{'weight':2}]"), "spells[0].name: this is required"},
        {CREATURE("'spells':'Agi'"), "spells: expected a list in [ ], not 'Agi'"},
        {CREATURE("'diceLevels':1"), "diceLevels: expected a list in [ ], not 1"},
        {"spells", "{'name':'A','effects':{'do':'cure'}}", "effects: expected a list"},
        {"encounters", "{'name':'E','enemies':'Rat'}", "enemies: expected a list"},
        {CREATURE("'diceLevels':[5,1]"), "diceLevels: a tier cannot come before"},
        {CREATURE("'diceLevels':[1,2,3,4,5]"), "this lists 5; the limit is 4"},
        {CREATURE("'attacks':[{'physicalDamageDice':3}]"), "attacks[0].damageType: physical"},
        {CREATURE("'attacks':[{'magicDamageDice':3}]"), "attacks[0].magicDamageType: magic"},
        {"items", "{'name':'I','damageType':'SLSH','attacks':[{'physicalDamageDice':3}]}",
         "did you mean 'SLASH'?"},
        {"properties", "{'name':'P','damageDice':3}", "damageDice needs a damageType"},
        {"properties", "{'name':'P','duration':0}", "or -1 for the whole battle"},
        {"encounters", "{'name':'E','enemies':[]}", "enemies: this is required"},
        {EFFECT("'do':'damge','dice':3"), "did you mean 'damage'?"},
        {EFFECT("'dice':3"), "effects[0].do: this is required"},
        {EFFECT("'do':'damage','dice':3"), "element: this is required"},
        {EFFECT("'do':'heal'"), "give dice or percent"},
        {EFFECT("'do':'heal','dice':3,'percent':5"), "not both"},
        {EFFECT("'do':'drain'"), "dice: this is required"},
        {EFFECT("'do':'dispel'"), "tag: this is required"},
        {EFFECT("'do':'regen','uses':256"), "expected 1 to 255"},
        {EFFECT("'do':'regen'},{'do':'regen'"), "two regen effects are both called 'S'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(*state, cases[i][0], cases[i][1], cases[i][2]);
}

static void duplicates_are_errors_however_they_are_spelled(void **state)
{
    static const char *const cases[][3] = {
        {CREATURE("\n'max_hp':2"), "2:1: error: W: max_hp: duplicate key: maxHp is also on line 1"},
        {CREATURE("'resistances':{'Elec':1,'LIGHTNING':2}"), "duplicate key: LIGHTNING"},
        {CREATURE("'sprite':1,'Sprite':2"), "duplicate key"},
        {CREATURE("'extra':[{'a':1,'a':2}]"), "extra.a: duplicate key"},
        {"items", "{'name':'I','target':'SELF','stats':{},'statModifiers':{}}", "duplicate key"},
        {"spells", "[{'name':'Life Drain'},\n{'name':'life_drain'}]",
         "2:2: error: life_drain: name: duplicate name: 'Life Drain' has it too, at "
         "a/spells/x.json:1"},
        {"spells", "[{'name':'A','id':7},{'name':'B','id':'7.0'}]", "B: id: duplicate id: 'A'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(*state, cases[i][0], cases[i][1], cases[i][2]);
}

static void what_is_ignored_gets_a_warning(void **state)
{
    static const char *const cases[][3] = {
        {"spells", "// nothing yet", "only comments"},
        {CREATURE("'species':'Dog'"), "species: unknown key, ignored\n"},
        {CREATURE("'crit':5"), "did you mean 'baseCrit'?"},
        {CREATURE("'toolitp':5"), "did you mean 'tooltip'?"},
        {CREATURE("'stats':{'STR':12}"), "stats.STR: unknown key, ignored; did you mean 'STRENGTH"},
        {CREATURE("'attacks':[{'name':'Stare'}]"), "the attack does nothing"},
        {CREATURE(
             "'attacks':[{'damageType':'ICE','physicalDamageDice':1,'physicalDamageDice2':1}]"),
         "ignored without a damageType2"},
        {EFFECT("'do':'heal','dice':3,'turns':2"), "turns: heal does not use this key"},
        {"items", "{'name':'Hat','itemType':'EQUIPMENT'}", "equipmentSlot: missing"},
        {"items", "{'name':'Gem'}", "itemType: missing"},
        {"properties", "{'name':'P','resBuildUp':{'ICE':5}}", "only -1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_warned(*state, cases[i][0], cases[i][1], cases[i][2]);
}

static void equipment_must_fit_its_slot_and_the_hands(void **state)
{
    write_json("a/items/x.json", "[{'name':'Bow','itemType':'WEAPON','twoHanded':true},"
                                 "{'name':'Lid','equipmentSlot':'OFFHAND'},"
                                 "{'name':'Tea','healingDice':1}]");
    assert_refused(*state, CREATURE("'helmet':'Lid'"), "helmet: 'Lid' is for the slot offhand");
    assert_refused(*state, CREATURE("'armor':'Tea'"), "'Tea' is a consumable");
    assert_warned(*state, CREATURE("'weapon':'Bow','offhand':'Lid'"), "two-handed");
}

#define SIXTEEN_PROPERTIES "'properties':[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]"

static void more_properties_than_a_creature_can_hold_get_a_warning(void **state)
{
    write_json("a/properties/x.json", "{'name':'P','id':1}");
    write_json("a/items/x.json", "[{'name':'Hat'," SIXTEEN_PROPERTIES "},"
                                 "{'name':'Coat','properties':[1]}]");
    assert_warned(*state, CREATURE("'helmet':'Hat','armor':'Coat'," SIXTEEN_PROPERTIES), "over 32");
}

static void a_folder_that_is_no_pack_is_named(void **state)
{
    write_json("empty/notes.txt", "");
    assert_null(try_load(*state, "empty missing empty/notes.txt"));
    assert_said(*state, "missing: error: there is no such folder");
    assert_said(*state, "empty: error: there is no pack in this folder");
    assert_said(*state, "empty/notes.txt: error: this is a file");
}

static void an_empty_mod_loads_with_a_warning(void **state)
{
    write_json("a/pack.json", "{}");
    write_json("mod/notes.txt", "");
    assert_non_null(try_load(*state, "a mod"));
    assert_said(*state, "mod: warning: there is no pack in this folder");
}

static void a_newer_format_is_the_only_complaint(void **state)
{
    workshop *shop = *state;
    write_json("a/pack.json", "{'format':3,'hologram':true}");
    write_json("a/creatures/x.json", "a syntax of the future");
    assert_null(try_load(shop, "a"));
    assert_said(shop, "format 3 needs a newer Oncemore; this version reads format 2");
    assert_int_equal(shop->errors + shop->warnings, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(every_mistake_is_listed_in_order_with_its_place),
        WORKSHOP_TEST(a_syntax_error_neither_hides_other_errors_nor_invents_any),
        WORKSHOP_TEST(bad_syntax_names_its_cause),
        WORKSHOP_TEST(a_wrong_value_gives_exactly_one_error),
        WORKSHOP_TEST(duplicates_are_errors_however_they_are_spelled),
        WORKSHOP_TEST(what_is_ignored_gets_a_warning),
        WORKSHOP_TEST(equipment_must_fit_its_slot_and_the_hands),
        WORKSHOP_TEST(more_properties_than_a_creature_can_hold_get_a_warning),
        WORKSHOP_TEST(a_folder_that_is_no_pack_is_named),
        WORKSHOP_TEST(an_empty_mod_loads_with_a_warning),
        WORKSHOP_TEST(a_newer_format_is_the_only_complaint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
