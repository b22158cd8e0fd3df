#include "common/content/default_rules.h"
#include "tests/rules/fight.h"

#define FLURRY SLASH("1000000", ",'times':20,'damageMultiplier':1000")
#define MIGHT PASSIVE("Might", "'do':'alterAttack','multiplier':1000,'critMultiplier':1000")
#define ARM(fields) "{'name':'Arm','itemType':'WEAPON','equipmentSlot':'WEAPON'," fields "}"
#define CLUMSY "'accuracy':0,'magicAccuracy':0,"
#define BLEEDING                                                                                   \
    .properties = "{'name':'Bleed','duration':5,'hpRegen':-2}",                                    \
    .settings = "'overloads':{'SLASHING':'Bleed'}"

static void assert_report(event_kind kind, int hits, int dodged, int blocked, int resisted)
{
    const attack_report *report = &first_event(kind)->report;
    assert_int_equal(report->hits, hits);
    assert_int_equal(report->dodged, dodged);
    assert_int_equal(report->blocked, blocked);
    assert_int_equal(report->resisted, resisted);
}

TEST(each_hit_adds_the_bonus_and_the_extra_comes_once)
{
    FIGHT(.heroes = {"'stats':{'STRENGTH':13}," SLASH("2d6+1",
                                                      ",'times':2,'damageMultiplier':0.5")},
          .foes = {"'resistances':{'SLASHING':90}"});
    ROLLS(1, 2, 6, 6);
    assert_string_equal(attack("Foe"), "Foe -27"); /* (7 + 16 + 7) x 0.9 */
}

TEST(a_crit_doubles_its_hit_but_not_the_extra)
{
    FIGHT(.heroes = {
              "'stats':{'STRENGTH':12},'baseCrit':-7.5," SLASH("7", ",'times':2,'critMod':10")});
    ROLLS(2499, 2500);
    assert_string_equal(attack("Foe"), "Foe -37");
    const attack_report *report = &first_event(EVENT_DAMAGE)->report;
    assert_int_equal(report->raw, 18);
    assert_int_equal(report->after_crit, 27);
    assert_int_equal(report->crits, 1);
    assert_int_equal(report->extra, 10);
}

TEST(a_low_stat_spoils_the_aim_but_not_the_damage)
{
    FIGHT(.heroes = {CLUMSY "'stats':{'STRENGTH':6}," SLASH("7", ",'times':2")});
    ROLLS(4, 5);
    assert_string_equal(attack("Foe"), "Foe -7");
}

TEST(dodge_comes_first_then_block)
{
    FIGHT(.heroes = {CLUMSY SLASH("1", ",'times':4,'accuracy':2")},
          .foes = {"'baseDodge':20.5,'baseBlock':30,'baseMagicResist':99"});
    ROLLS(18, 19, 48, 49);
    attack("Foe");
    assert_report(EVENT_DAMAGE, 1, 1, 2, 0);
}

TEST(a_roll_of_zero_is_dodged_even_without_dodge)
{
    FIGHT(.heroes = {CLUMSY SLASH("1", "")});
    ROLLS(0);
    assert_string_equal(attack("Foe"), "Foe is missed");
    assert_report(EVENT_MISS, 0, 1, 0, 0);
}

TEST(true_damage_ignores_block_and_dodge_stops_at_80)
{
    FIGHT(.heroes = {CLUMSY "'attacks':[{'name':'Ray','damageType':'TRUE','physicalDamageDice':1,"
                            "'times':2}]"},
          .foes = {"'baseDodge':95,'baseBlock':50"});
    ROLLS(80, 81);
    attack("Foe");
    assert_report(EVENT_DAMAGE, 1, 1, 0, 0);
}

TEST(magic_counts_the_bonus_five_times_against_a_window_of_at_most_100)
{
    FIGHT(.heroes = {CLUMSY "'stats':{'INTELLIGENCE':12}," KNOWS(
              SPELL("Agi", "ONE_ENEMY", BURN(",'times':2")))},
          .foes = {"'baseDodge':30,'baseMagicResist':90"});
    ROLLS(90, 91);
    assert_string_equal(cast("Agi", "Foe"), "Foe -60");
    assert_report(EVENT_DAMAGE, 1, 0, 0, 1);
}

TEST(nothing_misses_a_target_that_is_down)
{
    FIGHT(.heroes = {CLUMSY KNOWS(SPELL("Agi", "ONE_ENEMY", BURN(",'hitChance':1")))},
          .foes = {WEAK_TO_FIRE});
    ROLLS(999, 50);
    cast("Agi", "Foe");
    assert_string_equal(cast("Agi", "Foe"), "Foe -60 weak | Foe gets up");
}

TEST(a_weapon_names_its_stat)
{
    static const struct {
        const char *weapon, *shown;
    } cases[] = {
        {ARM(SLASH("0", "")), "Foe -6"},
        {ARM("'weaponClass':'RANGED'," SLASH("0", "")), "Foe -12"},
        {ARM("'weaponClass':'RANGED','primaryStat':'WISDOM'," SLASH("0", "")), "Foe -18"},
        {ARM("'finesse':true,'primaryStat':'WISDOM'," SLASH("0", "")), "Foe -12"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        FIGHT(.heroes = {"'weapon':'Arm','stats':{'STRENGTH':11,'DEXTERITY':12,'WISDOM':13}"},
              .items = cases[at].weapon);
        assert_string_equal(attack("Foe"), cases[at].shown);
    }
}

TEST(both_parts_are_one_shot_and_the_second_needs_a_target_with_hp)
{
    FIGHT(.heroes = {"'weapon':'Arm','stats':{'INTELLIGENCE':11,'CHARISMA':13}"},
          .foes = {"'maxHp':25,'resistances':{'WIND':50}"},
          .items =
              ARM("'magicElement':'WIND','magicStatBonuses':['INTELLIGENCE','CHARISMA']," SLASH(
                  "6", ",'magicDamageDice':4,'magicDamageMultiplier':0.5")));
    assert_string_equal(attack("Foe"), "Foe -6, Foe -13");
    assert_true(first_event(EVENT_DAMAGE)->report.dual);
    assert_string_equal(attack("Foe"), "Foe -6 | Foe falls");
}

TEST(secondary_damage_follows_the_crits_without_bonus_knockdown_or_buildup)
{
    FIGHT(.heroes = {"'weapon':'Arm','stats':{'STRENGTH':12},'baseCrit':50"},
          .foes = {"'resistances':{'BLUDGEONING':200}"},
          .items = ARM(
              "'damageType2':'BLUDGEONING'," SLASH("5", ",'times':2,'physicalDamageDice2':'1d6'")));
    ROLLS(UNLUCKY, LUCKY, 1, 4);
    assert_string_equal(attack("Foe"), "Foe -31, Foe -18 weak secondary");
    assert_int_equal(who("Foe")->buildup[ELEMENT_BLUDGEONING], 0);
}

TEST(a_versatile_weapon_needs_an_empty_offhand)
{
    FIGHT(.heroes = {"'weapon':'Arm'", "'weapon':'Arm','offhand':'Lid'"},
          .items = "{'name':'Lid','itemType':'EQUIPMENT','equipmentSlot':'OFFHAND'}," ARM(
              "'damageType':'SLASHING','versatileAttacks':[{'name':'Hew','physicalDamageDice':9}]"
              "," SLASH("5", "")));
    assert_string_equal(attack("Foe"), "Foe -9");
    assert_string_equal(attack("Foe"), "Foe -5");
}

TEST(attacks_are_picked_by_weight_among_those_that_stamina_allows)
{
    FIGHT(.heroes = {"'baseStaminaRegen':-25,'attacks':["
                     "{'name':'Jab','damageType':'TRUE','physicalDamageDice':5,'staminaCost':20},"
                     "{'name':'Hook','damageType':'TRUE','physicalDamageDice':9,'staminaCost':70,"
                     "'weight':3}]"});
    ROLLS(1000);
    assert_string_equal(attack("Foe"), "Foe -9");
    assert_string_equal(attack("Foe"), "Foe -5");
    ROLLS(4);
    assert_string_equal(attack("Foe"), "Foe -4");
    assert_int_equal(first_event(EVENT_DAMAGE)->element, ELEMENT_BLUDGEONING);
    assert_int_equal(who("Hero")->stamina, 10);
}

TEST(an_on_hit_property_needs_damage)
{
    FIGHT(.heroes = {SLASH("5", ",'physicalOnHitProperty':'Cut'")},
          .foes = {"'resistances':{'SLASHING':0}", ""}, .properties = "{'name':'Cut'}");
    assert_string_equal(attack("Foe"), "Foe +0");
    assert_string_equal(attack("Other"), "Other -5 | Other gains Cut");
}

TEST(fresh_buildup_skips_one_decay)
{
    FIGHT(.heroes = {SLASH("1", ",'times':4,'physBuildUpMod':1.09")},
          .foes = {"'resistances':{'SLASHING':55}"});
    attack("Foe");
    for (int left = 44; left > 0; left -= 14) { /* floor(11.99) a hit, floor(14.5) a turn */
        assert_int_equal(who("Foe")->buildup[ELEMENT_SLASHING], left);
        pass();
    }
    assert_int_equal(who("Foe")->buildup[ELEMENT_SLASHING], 0);
}

TEST(an_overload_resets_and_its_property_ticks_for_its_duration)
{
    FIGHT(.heroes = {SLASH("1", ",'times':6")}, BLEEDING);
    assert_string_equal(attack("Foe"), "Foe -6 | Foe overloads | Foe gains Bleed | Foe -2");
    assert_int_equal(who("Foe")->buildup[ELEMENT_SLASHING], 20);
    for (int turn = 0; turn < 7; turn++)
        pass();
    assert_int_equal(who("Foe")->hp, 10000 - 6 - 5 * 2);
}

TEST(an_overload_waits_for_the_shot_that_caused_it)
{
    FIGHT(.heroes = {KNOWS(SPELL("Maragi", "ALL_ENEMY", BURN(",'buildUpMod':5")))},
          .foes = {"", "'resBuildUp':{'FIRE':-1}"});
    assert_string_equal(cast("Maragi", NULL), "Foe -40, Other -40 | Foe overloads");
}

TEST(huge_numbers_stop_at_a_billion)
{
    FIGHT(.heroes = {"'stats':{'STRENGTH':99},'baseCrit':100," FLURRY "," KNOWS(MIGHT)},
          .foes = {"'resistances':{'SLASHING':10000}"});
    attack("Foe");
    assert_int_equal(first_event(EVENT_DAMAGE)->amount, COMBAT_MAX_AMOUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_hit_adds_the_bonus_and_the_extra_comes_once),
        cmocka_unit_test(a_crit_doubles_its_hit_but_not_the_extra),
        cmocka_unit_test(a_low_stat_spoils_the_aim_but_not_the_damage),
        cmocka_unit_test(dodge_comes_first_then_block),
        cmocka_unit_test(a_roll_of_zero_is_dodged_even_without_dodge),
        cmocka_unit_test(true_damage_ignores_block_and_dodge_stops_at_80),
        cmocka_unit_test(magic_counts_the_bonus_five_times_against_a_window_of_at_most_100),
        cmocka_unit_test(nothing_misses_a_target_that_is_down),
        cmocka_unit_test(a_weapon_names_its_stat),
        cmocka_unit_test(both_parts_are_one_shot_and_the_second_needs_a_target_with_hp),
        cmocka_unit_test(secondary_damage_follows_the_crits_without_bonus_knockdown_or_buildup),
        cmocka_unit_test(a_versatile_weapon_needs_an_empty_offhand),
        cmocka_unit_test(attacks_are_picked_by_weight_among_those_that_stamina_allows),
        cmocka_unit_test(an_on_hit_property_needs_damage),
        cmocka_unit_test(fresh_buildup_skips_one_decay),
        cmocka_unit_test(an_overload_resets_and_its_property_ticks_for_its_duration),
        cmocka_unit_test(an_overload_waits_for_the_shot_that_caused_it),
        cmocka_unit_test(huge_numbers_stop_at_a_billion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
