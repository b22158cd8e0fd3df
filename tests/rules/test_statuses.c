#include "common/combat/status/passive.h"
#include "common/content/default_rules.h"
#include "tests/rules/fight.h"

#define GUARD(fields) PASSIVE("Guard", "'do':'alterDefense'," fields)
#define BOOST(fields) PASSIVE("Boost", "'do':'alterAttack'," fields)
#define AIM(fields) PASSIVE("Aim", "'do':'alterHit'," fields)
#define SLIP(fields) PASSIVE("Slip", "'do':'alterHit'," fields)
#define HAMA(more) SPELL("Hama", "ONE_ENEMY", "{'do':'damage','element':'LIGHT'" more "}")

TEST(multipliers_floor_one_by_one_oldest_first_and_resistance_is_last)
{
    FIGHT(.heroes = {SLASH("7", "") "," KNOWS(
              BOOST("'multiplier':0.5") "," PASSIVE("Amp", "'do':'alterAttack','multiplier':3"))},
          .foes = {"'resistances':{'SLASHING':140}," KNOWS(GUARD("'multiplier':0.75"))});
    assert_string_equal(attack("Foe"), "Foe -8"); /* 3, 9, 6, 8 */
}

TEST(physical_and_magical_filters_both_miss_true_damage)
{
    FIGHT(.heroes = {
              KNOWS(AGI "," BOOST("'multiplier':2,'elements':['PHYSICAL','MAGICAL']") "," SPELL(
                  "Megido", "ONE_ENEMY", "{'do':'damage','element':'TRUE','dice':40}"))});
    assert_string_equal(cast("Agi", "Foe"), "Foe -80");
    assert_string_equal(cast("Megido", "Foe"), "Foe -40");
}

TEST(a_crit_multiplier_counts_for_crits_alone)
{
    FIGHT(.heroes = {
              "'baseCrit':50," SLASH("10", ",'times':2") "," KNOWS(BOOST("'critMultiplier':2"))});
    ROLLS(LUCKY, UNLUCKY);
    assert_string_equal(attack("Foe"), "Foe -50");
}

TEST(a_use_covers_a_whole_action_and_a_miss_spends_none)
{
    FIGHT(.heroes = {KNOWS(MARAGI "," BOOST("'multiplier':2.5,'uses':1") "," SPELL(
              "Wild", "ONE_ENEMY", BURN(",'hitChance':0")))},
          .foes = {"", ""});
    assert_string_equal(cast("Wild", "Foe"), "Foe is missed");
    assert_string_equal(cast("Maragi", NULL), "Foe -100, Other -100 | Hero loses Boost");
}

#define CHARGE BOOST("'multiplier':2,'critMultiplier':2,'uses':1")
#define BRACE PASSIVE("Brace", "'do':'alterDefense','multiplier':0.5,'uses':1")
#define SHELL PASSIVE("Shell", "'do':'alterDefense','multiplier':0,'uses':1")

TEST(a_blow_that_comes_to_nothing_spends_only_the_use_that_stopped_it)
{
    static const struct {
        const char *foe, *shown;
    } cases[] = {
        {"'resistances':{'FIRE':0}," KNOWS(BRACE "," SHELL), "Foe +0"},
        {KNOWS(BRACE "," GUARD("'multiplier':0")), "Foe +0"},
        {KNOWS(SHELL "," GUARD("'multiplier':0")), "Foe +0"},
        {KNOWS(BRACE "," SHELL), "Foe +0 | Foe loses Shell"},
        {KNOWS(BRACE), "Foe -160 | Hero loses Boost | Foe loses Brace"},
        {"'currentHp':1,'resistances':{'FIRE':0}," KNOWS(GUARD("'drain':true")),
         "Foe +320 drained | Hero loses Boost"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        FIGHT(.heroes = {"'baseCrit':100," KNOWS(AGI "," CHARGE)}, .foes = {cases[at].foe});
        assert_string_equal(cast("Agi", "Foe"), cases[at].shown);
    }
}

TEST(a_crit_multiplier_spends_its_use_on_a_crit)
{
    FIGHT(.heroes = {"'baseCrit':50," KNOWS(AGI "," BOOST("'critMultiplier':2,'uses':1"))});
    ROLLS(UNLUCKY);
    assert_string_equal(cast("Agi", "Foe"), "Foe -40");
    ROLLS(LUCKY);
    assert_string_equal(cast("Agi", "Foe"), "Foe -160 | Hero loses Boost");
}

#define DIA SPELL("Dia", "ONE_ALLY", "{'do':'heal','dice':50}")

TEST(a_healing_boost_is_spent_only_if_it_restores_more)
{
    FIGHT(.heroes = {"'currentHp':950," KNOWS(
                         DIA "," BOOST("'multiplier':2,'uses':1,'elements':['HEAL']")),
                     "'currentHp':949"});
    assert_string_equal(cast("Dia", "Hero"), "Hero +50");
    pass();
    assert_string_equal(cast("Dia", "You"), "You +51 | Hero loses Boost");
}

TEST(renewing_restores_the_uses_and_a_permanent_status_stays_permanent)
{
    FIGHT(.heroes = {KNOWS(AGI "," BOOST("'multiplier':2,'uses':2") "," SPELL(
              "Again", "SELF",
              "{'do':'alterAttack','name':'Boost','multiplier':2,'turns':2,'uses':2}"))});
    cast("Agi", "Foe");
    assert_int_equal(who("Hero")->statuses[0].uses, 1);
    cast("Again", NULL);
    assert_int_equal(who("Hero")->status_count, 1);
    assert_int_equal(who("Hero")->statuses[0].uses, 2);
    assert_int_equal(who("Hero")->statuses[0].turns, PACK_PERMANENT);
}

TEST(a_repel_meets_the_casters_defenses_once_and_knocks_nobody_down)
{
    FIGHT(.heroes = {WEAK_TO_FIRE "," KNOWS(AGI "," GUARD("'repel':100,'multiplier':0.5"))},
          .foes = {KNOWS(GUARD("'repel':100,'multiplier':0.5"))});
    assert_string_equal(cast("Agi", "Foe"), "Hero -30 weak repelled");
    assert_int_equal(who("Hero")->buildup[ELEMENT_FIRE], 30);
    assert_int_equal(who("Foe")->buildup[ELEMENT_FIRE], 0);
}

TEST(a_repel_is_spent_only_when_it_succeeds)
{
    FIGHT(.heroes = {KNOWS(AGI)}, .foes = {KNOWS(GUARD("'repel':15,'uses':1"))});
    ROLLS(15000);
    assert_string_equal(cast("Agi", "Foe"), "Foe -40");
    ROLLS(14999);
    assert_string_equal(cast("Agi", "Foe"), "Hero -40 repelled | Foe loses Guard");
}

TEST(drain_heals_before_resistance_and_ends_the_part)
{
    FIGHT(.heroes = {"'weapon':'Star'"},
          .foes = {"'currentHp':9,'resistances':{'SLASHING':200}," KNOWS(
              GUARD("'drain':true,'multiplier':0.5,'elements':['SLASHING']"))},
          .items = "{'name':'Star','itemType':'WEAPON','damageType2':'ICE'," SLASH(
              "40", ",'physicalDamageDice2':5") "}");
    assert_string_equal(attack("Foe"), "Foe +20 drained");
    assert_int_equal(who("Foe")->buildup[ELEMENT_SLASHING], 0);
}

TEST(a_null_stops_damage_knockdown_and_buildup)
{
    FIGHT(.heroes = {KNOWS(AGI)}, .foes = {WEAK_TO_FIRE "," KNOWS(GUARD("'multiplier':0"))});
    assert_string_equal(cast("Agi", "Foe"), "Foe +0");
    assert_int_equal(who("Foe")->buildup[ELEMENT_FIRE], 0);
}

TEST(endure_leaves_one_hp_and_is_spent_only_by_a_lethal_blow)
{
    FIGHT(.heroes = {KNOWS(AGI)}, .foes = {"'maxHp':70," KNOWS(GUARD("'endure':true,'uses':1"))});
    assert_string_equal(cast("Agi", "Foe"), "Foe -40");
    assert_string_equal(cast("Agi", "Foe"), "Foe -29 | Foe loses Guard");
    assert_string_equal(cast("Agi", "Foe"), "Foe -40 | Foe falls");
}

TEST(a_steady_status_stops_a_knockdown)
{
    FIGHT(.heroes = {KNOWS(AGI)},
          .foes = {WEAK_TO_FIRE "," KNOWS(GUARD("'steady':true,'uses':1"))});
    assert_string_equal(cast("Agi", "Foe"), "Foe -60 weak | Foe loses Guard");
}

TEST(the_hit_bonus_scales_a_spells_chance)
{
    FIGHT(.heroes = {KNOWS(
              AIM("'hit':20,'evade':90") "," SPELL("Dart", "ONE_ENEMY", BURN(",'hitChance':50")))},
          .foes = {KNOWS(SLIP("'hit':90,'evade':60"))});
    ROLLS(29999);
    assert_string_equal(cast("Dart", "Foe"), "Foe -40");
    ROLLS(30000);
    assert_string_equal(cast("Dart", "Foe"), "Foe is missed");
    assert_false(first_event(EVENT_MISS)->has_report);
}

TEST(the_hit_bonus_joins_an_attacks_roll_and_is_spent_where_it_decides)
{
    FIGHT(.heroes = {"'accuracy':0," SLASH("5", "")}, .foes = {KNOWS(SLIP("'evade':30,'uses':1"))});
    ROLLS(31);
    assert_string_equal(attack("Foe"), "Foe -5");
    ROLLS(0);
    assert_string_equal(attack("Foe"), "Foe is missed");
    ROLLS(30);
    assert_string_equal(attack("Foe"), "Foe is missed | Foe loses Slip");
}

TEST(resistance_scales_the_chance_of_percent_damage_and_not_its_amount)
{
    FIGHT(.heroes = {KNOWS(HAMA(",'percent':50,'hitChance':30") "," BOOST(
              "'multiplier':2,'elements':['LIGHT']"))},
          .foes = {"'currentHp':101,'resistances':{'LIGHT':200}"});
    ROLLS(60000);
    assert_string_equal(cast("Hama", "Foe"), "Foe is missed");
    ROLLS(59999);
    assert_string_equal(cast("Hama", "Foe"), "Foe -50 weak");
    assert_int_equal(who("Foe")->buildup[ELEMENT_LIGHT], 0);
}

TEST(percent_damage_meets_only_some_defenses)
{
    static const struct {
        const char *foe, *shown;
    } cases[] = {
        {"'resistances':{'LIGHT':0}", "Foe -5000"},
        {KNOWS(GUARD("'multiplier':0")), "Foe -5000"},
        {KNOWS(GUARD("'multiplier':0.5,'elements':['LIGHT']")), "Foe -5000"},
        {KNOWS(GUARD("'multiplier':0,'elements':['LIGHT']")), "Foe +0"},
        {KNOWS(GUARD("'repel':100")), "Hero -500 repelled"},
        {"'currentHp':10," KNOWS(GUARD("'drain':true")), "Foe +5 drained"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        FIGHT(.heroes = {KNOWS(HAMA(",'percent':50"))}, .foes = {cases[at].foe});
        assert_string_equal(cast("Hama", "Foe"), cases[at].shown);
    }
}

TEST(dispel_removes_the_statuses_with_its_tag)
{
    FIGHT(.heroes = {KNOWS(SPELL("Dekaja", "ONE_ENEMY", "{'do':'dispel','tag':'kaja'}"))},
          .foes = {KNOWS(BOOST("'tag':'kaja'") "," GUARD("'tag':'nda'") "," AIM("'tag':'kaja'"))});
    assert_string_equal(cast("Dekaja", "Foe"), "Foe loses Boost | Foe loses Aim");
    assert_string_equal(cast("Dekaja", "Foe"), "Foe is missed");
}

TEST(a_full_list_takes_no_more_but_still_renews)
{
    FIGHT(.heroes = {
              KNOWS(BOOST("'tag':'x'") "," SPELL("New", "SELF", "{'do':'alterHit'}") "," SPELL(
                  "Old", "SELF", "{'do':'alterAttack','name':'Boost'}"))});
    participant *hero = who("Hero");
    while (hero->status_count < PARTICIPANT_MAX_STATUSES)
        status_append(fight.pack, hero, hero->statuses[0]);
    assert_string_equal(cast("New", NULL), "Hero is missed");
    assert_string_equal(cast("Old", NULL), "Hero gains Boost");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(multipliers_floor_one_by_one_oldest_first_and_resistance_is_last),
        cmocka_unit_test(physical_and_magical_filters_both_miss_true_damage),
        cmocka_unit_test(a_crit_multiplier_counts_for_crits_alone),
        cmocka_unit_test(a_use_covers_a_whole_action_and_a_miss_spends_none),
        cmocka_unit_test(a_blow_that_comes_to_nothing_spends_only_the_use_that_stopped_it),
        cmocka_unit_test(a_crit_multiplier_spends_its_use_on_a_crit),
        cmocka_unit_test(a_healing_boost_is_spent_only_if_it_restores_more),
        cmocka_unit_test(renewing_restores_the_uses_and_a_permanent_status_stays_permanent),
        cmocka_unit_test(a_repel_meets_the_casters_defenses_once_and_knocks_nobody_down),
        cmocka_unit_test(a_repel_is_spent_only_when_it_succeeds),
        cmocka_unit_test(drain_heals_before_resistance_and_ends_the_part),
        cmocka_unit_test(a_null_stops_damage_knockdown_and_buildup),
        cmocka_unit_test(endure_leaves_one_hp_and_is_spent_only_by_a_lethal_blow),
        cmocka_unit_test(a_steady_status_stops_a_knockdown),
        cmocka_unit_test(the_hit_bonus_scales_a_spells_chance),
        cmocka_unit_test(the_hit_bonus_joins_an_attacks_roll_and_is_spent_where_it_decides),
        cmocka_unit_test(resistance_scales_the_chance_of_percent_damage_and_not_its_amount),
        cmocka_unit_test(percent_damage_meets_only_some_defenses),
        cmocka_unit_test(dispel_removes_the_statuses_with_its_tag),
        cmocka_unit_test(a_full_list_takes_no_more_but_still_renews),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
