#include "common/content/default_rules.h"
#include "tests/rules/fight.h"

TEST(stats_give_the_derived_values)
{
    FIGHT(.heroes = {"'level':2,'baseHp':25,'hpDice':20,'baseMaxStamina':10,'baseCrit':5,"
                     "'baseDodge':5,'baseBlock':4,'stats':{'DEXTERITY':13,'CONSTITUTION':12,"
                     "'INTELLIGENCE':12,'WISDOM':11,'LUCK':3}"});
    const derived_values *values = &who("Hero")->values;
    assert_int_equal(values->max_hp, 25 + 3 * 22);
    assert_int_equal(values->max_sp, 121);
    assert_int_equal(values->max_stamina, 25);
    assert_int_equal(values->crit, 15000);
    assert_int_equal(values->dodge, 12500);
    assert_int_equal(values->block, 4000);
    assert_int_equal(values->magic_resist, 10000);
    assert_int_equal(values->stamina_regen, 27);
}

TEST(max_sp_is_floored_once_and_a_given_maximum_stands)
{
    FIGHT(.heroes = {"'baseMaxMana':39,'stats':{'INTELLIGENCE':13}", "'stats':{'INTELLIGENCE':7}",
                     "'maxMana':3,'stats':{'INTELLIGENCE':20}"});
    assert_int_equal(who("Hero")->sp, 51); /* 42.9, 47.19, 51.909 */
    assert_int_equal(who("You")->sp, 72);
    assert_int_equal(who("Third")->sp, 3);
}

TEST(low_stats_leave_one_hp_and_one_stamina_a_turn)
{
    FIGHT(.heroes = {"'baseHp':7,'hpDice':2,'stats':{'CONSTITUTION':3,'WISDOM':0}"});
    assert_int_equal(who("Hero")->hp, 8);
    assert_int_equal(who("Hero")->values.stamina_regen, 1);
    assert_int_equal(who("Hero")->values.magic_resist, -67500);
}

TEST(equipment_and_properties_add_and_then_multiply)
{
    FIGHT(.heroes = {"'maxHp':101,'helmet':'Hood','properties':['Big']"},
          .items = "{'name':'Hood','itemType':'EQUIPMENT','equipmentSlot':'HELMET','dodge':5,"
                   "'maxHpPercentage':1.5,'stats':{'DEXTERITY':2},'resistances':{'FIRE':-25}}",
          .properties = "{'name':'Big','maxHp':10,'maxHpPercentage':1.5,'dodge':1}");
    assert_int_equal(who("Hero")->hp, 249); /* 111, 166, 249 */
    assert_int_equal(who("Hero")->values.dodge, 11000);
    assert_int_equal(who("Hero")->values.resistances[ELEMENT_FIRE], 75);
}

TEST(hp_follows_a_falling_maximum_but_not_a_rising_one)
{
    FIGHT(.heroes = {KNOWS(SPELL("Shrink", "SELF", "{'do':'property','property':'Small'}"))},
          .properties = "{'name':'Small','duration':2,'maxHp':-5000}");
    cast("Shrink", NULL);
    assert_int_equal(who("Hero")->values.max_hp, 1);
    assert_string_equal(pass(), "Hero passes | Hero loses Small");
    assert_int_equal(who("Hero")->values.max_hp, 1000);
    assert_int_equal(who("Hero")->hp, 1);
}

TEST(a_property_of_worn_equipment_never_runs_out)
{
    FIGHT(.heroes = {"'armor':'Cloak','properties':['Brief']"},
          .items = "{'name':'Cloak','itemType':'EQUIPMENT','equipmentSlot':'ARMOR',"
                   "'properties':['Warm']}",
          .properties = "{'name':'Warm','duration':1},{'name':'Brief','duration':1}");
    assert_string_equal(story(), "Hero loses Brief");
    assert_int_equal(who("Hero")->properties[0].turns, PACK_PERMANENT);
}

TEST(the_order_is_by_dexterity_with_ties_as_added)
{
    FIGHT(.heroes = {"", "'stats':{'DEXTERITY':11}"},
          .foes = {"'stats':{'DEXTERITY':9}", "", "'properties':['Quick']"},
          .properties = "{'name':'Quick','stats':{'DEXTERITY':2}}");
    const char *const order[] = {"Last", "You", "Hero", "Other", "Foe"};
    for (size_t place = 0; place < COUNT_OF(order); place++)
        assert_int_equal(index_of(order[place]), place);
    assert_int_equal(fight.battle.party_set, 0x06);
    assert_int_equal(fight.battle.enemy_set, 0x19);
    assert_int_equal(fight.battle.open, combat_find_seat(&fight.battle, 1));
}

TEST(an_encounter_is_picked_by_weight_and_namesakes_get_letters)
{
    PREPARE(.foes = {"", ""}, .encounters =
                                  "{'name':'One','powerlevel':2,'weight':3,'enemies':['Foe']},"
                                  "{'name':'Far','powerlevel':5,'enemies':['Foe']},"
                                  "{'name':'Many','powerlevel':2,'enemies':['Foe','Other','Foe']}");
    fight.setup = (battle_setup){.powerlevel = 2};
    ROLLS(2999);
    start();
    assert_string_equal(fight.pack->encounters[fight.battle.encounter].name, "One");
    ROLLS(3000);
    start();
    assert_int_equal(fight.battle.participants[1].letter, 'A');
    assert_int_equal(fight.battle.participants[2].letter, 0);
    assert_int_equal(fight.battle.participants[3].letter, 'B');
}

TEST(a_battle_needs_an_encounter_and_a_hero)
{
    PREPARE(.heroes = {""});
    battle_setup unknown = {.powerlevel = 3};
    assert_int_equal(combat_start(&fight.battle, &fight.party, &unknown, &fight.events),
                     COMBAT_NO_SUCH_ENCOUNTER);
    party_vacate(&fight.party, 0);
    assert_int_equal(combat_start(&fight.battle, &fight.party, &fight.setup, &fight.events),
                     COMBAT_NO_SUCH_HERO);
}

TEST(a_creature_may_start_hurt_or_eliminated)
{
    FIGHT(.heroes = {"'currentHp':0", "'currentHp':5000,'currentMana':7"});
    assert_int_equal(who("Hero")->out, OUT_ELIMINATED);
    assert_int_equal(fight.battle.open, index_of("You"));
    assert_int_equal(who("You")->hp, 1000);
    assert_int_equal(who("You")->sp, 7);
}

TEST(passive_spells_are_free_and_unseen_and_must_be_learned)
{
    FIGHT(.heroes = {KNOWS(AGI ",{'name':'Boost','passive':true,'cost':{'sp':9},'effects':"
                               "[{'do':'alterAttack','multiplier':1.25}]},"
                               "{'name':'Amp','level':2,'passive':true,'effects':"
                               "[{'do':'alterAttack','multiplier':2}]}")});
    assert_string_equal(story(), "");
    assert_int_equal(who("Hero")->sp, 100);
    assert_string_equal(cast("Agi", "Foe"), "Foe -50");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stats_give_the_derived_values),
        cmocka_unit_test(max_sp_is_floored_once_and_a_given_maximum_stands),
        cmocka_unit_test(low_stats_leave_one_hp_and_one_stamina_a_turn),
        cmocka_unit_test(equipment_and_properties_add_and_then_multiply),
        cmocka_unit_test(hp_follows_a_falling_maximum_but_not_a_rising_one),
        cmocka_unit_test(a_property_of_worn_equipment_never_runs_out),
        cmocka_unit_test(the_order_is_by_dexterity_with_ties_as_added),
        cmocka_unit_test(an_encounter_is_picked_by_weight_and_namesakes_get_letters),
        cmocka_unit_test(a_battle_needs_an_encounter_and_a_hero),
        cmocka_unit_test(a_creature_may_start_hurt_or_eliminated),
        cmocka_unit_test(passive_spells_are_free_and_unseen_and_must_be_learned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
