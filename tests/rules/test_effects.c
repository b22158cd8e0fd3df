#include "common/content/default_rules.h"
#include "tests/rules/fight.h"

#define INFLICT(more) "{'do':'inflict','ailment':'Ill'" more "}"
#define HEX(target) SPELL("Hex", target, INFLICT(""))
#define ILL(fields) .ailments = "{'name':'Ill','turns':3," fields "},{'name':'Odd'}"
#define DIA SPELL("Dia", "ONE_ALLY", "{'do':'heal','dice':50}")
#define GRACE PASSIVE("Grace", "'do':'alterAttack','multiplier':1.5,'elements':['HEAL']")
#define MIGHT PASSIVE("Might", "'do':'alterAttack','multiplier':9")
#define WEAK_HEX SPELL("Hex", "ONE_ENEMY", INFLICT(",'chance':30"))
#define ILL_BOOST PASSIVE("Ill Boost", "'do':'alterHit','hit':50,'ailments':['Ill']")
#define AIM PASSIVE("Aim", "'do':'alterHit','hit':500")
#define BITER "'attackWeight':1," SLASH("9", "")

TEST(healing_adds_wisdom_and_heal_boosts_and_never_passes_the_maximum)
{
    FIGHT(.heroes = {"'currentHp':850,'stats':{'WISDOM':13}," KNOWS(DIA "," GRACE "," MIGHT)});
    assert_string_equal(cast("Dia", "Hero"), "Hero +97");
    assert_string_equal(cast("Dia", "Hero"), "Hero +53");
    assert_string_equal(cast("Dia", "Hero"), "Hero is missed");
}

TEST(a_percent_heal_on_the_party_is_one_shot)
{
    FIGHT(.heroes = {KNOWS(SPELL("Media", "ALL_ALLY", "{'do':'heal','percent':25}")),
                     "'currentHp':1"});
    assert_string_equal(cast("Media", NULL), "Hero +0, You +250");
}

TEST(a_healing_item_has_no_stat_bonus_gives_its_properties_and_is_used_up)
{
    FIGHT(.heroes = {"'currentHp':1,'stats':{'WISDOM':20},'inventory':['Tonic']"},
          .items = "{'name':'Tonic','itemType':'CONSUMABLE','healingDice':30,'properties':['Pep']}",
          .properties = "{'name':'Pep'}");
    assert_string_equal(use("Tonic", "Hero"), "Hero +30 | Hero gains Pep");
    assert_int_equal(fight.battle.bag.kinds, 0);
}

TEST(sp_damage_neither_knocks_down_nor_builds_up)
{
    FIGHT(.heroes = {KNOWS(SPELL("Sap", "ONE_ENEMY", BURN(",'attribute':'SP'")))},
          .foes = {WEAK_TO_FIRE});
    assert_string_equal(cast("Sap", "Foe"), "Foe -60 SP weak");
    assert_int_equal(who("Foe")->buildup[ELEMENT_FIRE], 0);
}

TEST(a_drain_takes_only_what_is_there)
{
    FIGHT(.heroes = {"'currentMana':0," KNOWS(
              SPELL("Sip", "ONE_ENEMY", "{'do':'drain','dice':35,'attribute':'SP'}"))},
          .foes = {"'currentMana':20"});
    assert_string_equal(cast("Sip", "Foe"), "Foe -20 SP, Hero +20 SP");
    assert_string_equal(cast("Sip", "Foe"), "Foe is missed");
}

TEST(what_follows_damage_reaches_only_the_hurt_and_living)
{
    FIGHT(.heroes = {KNOWS(SPELL("Blaze", "ALL_ENEMY", BURN("") "," INFLICT("")))},
          .foes = {"'maxHp':40", "'resistances':{'FIRE':0}", ""}, ILL("'helpless':true"));
    assert_string_equal(cast("Blaze", NULL),
                        "Foe -40, Other +0, Last -40 | Last gains Ill | Foe falls");
}

TEST(a_chance_is_rolled_for_each_target_and_each_status_is_a_shot)
{
    FIGHT(.heroes = {KNOWS(SPELL("Fog", "ALL_ENEMY", "{'do':'alterHit','chance':40}"))},
          .foes = {"", "", ""});
    ROLLS(39999, 40000, 0);
    assert_string_equal(cast("Fog", NULL), "Foe gains Fog | Last gains Fog");
    ROLLS(UNLUCKY, UNLUCKY, UNLUCKY);
    assert_string_equal(cast("Fog", NULL), "nobody is missed");
}

TEST(a_caster_may_pay_with_its_life_to_revive_the_party)
{
    FIGHT(.heroes = {KNOWS(SPELL("Recarmdra", "ALL_ALLY",
                                 "{'do':'damage','element':'TRUE','percent':100,'on':'CASTER'},"
                                 "{'do':'revive','percent':0}")),
                     "'currentHp':0", "'currentHp':0"});
    assert_string_equal(cast("Recarmdra", NULL),
                        "Hero -1000 | You revives, Third revives | Hero falls");
    assert_int_equal(who("Third")->hp, 1);
}

TEST(an_effect_may_ask_for_an_ailment)
{
    FIGHT(.heroes = {KNOWS(
              HEX("ONE_ENEMY") "," SPELL("Wail", "ALL_ENEMY", BURN(",'ifAilment':'Ill'")))},
          .foes = {"", ""}, ILL("'helpless':true"));
    cast("Hex", "Other");
    assert_string_equal(cast("Wail", NULL), "Other -40");
}

TEST(an_ailment_boost_raises_its_chance_and_no_other_status_does)
{
    FIGHT(.heroes = {KNOWS(WEAK_HEX "," ILL_BOOST "," AIM)}, ILL("'helpless':true"));
    ROLLS(45000);
    assert_string_equal(cast("Hex", "Foe"), "Foe is missed");
    ROLLS(44999);
    assert_string_equal(cast("Hex", "Foe"), "Foe gains Ill");
}

TEST(an_ailment_misses_the_ailing_and_the_warded)
{
    FIGHT(.heroes = {KNOWS(HEX("ALL_ENEMY"))},
          .foes = {"", KNOWS(PASSIVE("Will", "'do':'alterDefense','ward':'ALL','uses':1"))},
          ILL("'helpless':true"));
    assert_string_equal(cast("Hex", NULL), "Foe gains Ill | Other is missed | Other loses Will");
    assert_string_equal(cast("Hex", NULL), "Other gains Ill | Foe is missed");
}

TEST(an_ailment_that_rides_on_damage_fails_unseen)
{
    FIGHT(.heroes = {KNOWS(SPELL("Bufu", "ONE_ENEMY", BURN("") "," INFLICT(",'chance':10")))},
          ILL("'helpless':true"));
    ROLLS(UNLUCKY);
    assert_string_equal(cast("Bufu", "Foe"), "Foe -40");
}

TEST(poison_takes_a_floored_share_of_current_hp_until_it_ends)
{
    FIGHT(.heroes = {KNOWS(HEX("SELF"))}, ILL("'hpLossPercent':15"));
    assert_string_equal(cast("Hex", NULL), "Hero gains Ill | Hero -150");
    assert_string_equal(pass(), "Hero passes | Hero -127");
    assert_string_equal(pass(), "Hero passes | Hero loses Ill");
}

TEST(a_cure_lifts_only_the_ailments_that_it_lists)
{
    FIGHT(.heroes = {KNOWS(
              HEX("SELF") "," SPELL("Wrong", "SELF", "{'do':'cure','ailments':['Odd']}") "," SPELL(
                  "Cure", "SELF", "{'do':'cure'}"))},
          ILL("'helpless':true"));
    cast("Hex", NULL);
    assert_string_equal(cast("Wrong", NULL), "Hero is missed");
    assert_string_equal(cast("Cure", NULL), "Hero is cured of Ill");
}

TEST(fleeing_is_rolled_before_skipping_and_is_for_good)
{
    FIGHT(.heroes = {KNOWS(HEX("ONE_ALLY") "," RECARM), ""},
          ILL("'fleeChance':10,'skipChance':75"));
    ROLLS(10000, 74999);
    assert_string_equal(cast("Hex", "You"), "You gains Ill | You skips");
    ROLLS(9999);
    assert_string_equal(pass(), "Hero passes | You flees");
    assert_int_equal(submit((combat_input){.kind = INPUT_SPELL, .spell_index = 1, .target = 1}),
                     COMBAT_BAD_TARGET);
}

TEST(a_berserk_hero_attacks_without_being_asked)
{
    FIGHT(.heroes = {SLASH("9", "") "," KNOWS(HEX("SELF"))}, .foes = {"", ""},
          ILL("'control':'BERSERK'"));
    ROLLS(1, 0);
    assert_string_equal(cast("Hex", NULL), "Hero gains Ill | Other -9 | Foe -9 | Hero loses Ill");
}

TEST(a_turncoat_strikes_its_own_side_and_itself_only_when_alone)
{
    FIGHT(.heroes = {KNOWS(HEX("ONE_ENEMY"))}, .foes = {BITER, "'maxHp':9"},
          ILL("'control':'TURNCOAT'"));
    assert_string_equal(cast("Hex", "Foe"), "Foe gains Ill | Other -9 | Other falls");
    assert_string_equal(pass(), "Hero passes | Foe -9");
    assert_string_equal(pass(), "Hero passes | Foe loses Ill | Hero -9");
}

TEST(a_turncoat_heals_the_other_side)
{
    FIGHT(.heroes = {"'currentHp':1," KNOWS(HEX("ONE_ENEMY"))},
          .foes = {KNOWS(SPELL("Dia", "ONE_ALLY", "{'do':'heal','dice':50}"))},
          ILL("'control':'TURNCOAT'"));
    assert_string_equal(cast("Hex", "Foe"), "Foe gains Ill | Hero +50");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(healing_adds_wisdom_and_heal_boosts_and_never_passes_the_maximum),
        cmocka_unit_test(a_percent_heal_on_the_party_is_one_shot),
        cmocka_unit_test(a_healing_item_has_no_stat_bonus_gives_its_properties_and_is_used_up),
        cmocka_unit_test(sp_damage_neither_knocks_down_nor_builds_up),
        cmocka_unit_test(a_drain_takes_only_what_is_there),
        cmocka_unit_test(what_follows_damage_reaches_only_the_hurt_and_living),
        cmocka_unit_test(a_chance_is_rolled_for_each_target_and_each_status_is_a_shot),
        cmocka_unit_test(a_caster_may_pay_with_its_life_to_revive_the_party),
        cmocka_unit_test(an_effect_may_ask_for_an_ailment),
        cmocka_unit_test(an_ailment_boost_raises_its_chance_and_no_other_status_does),
        cmocka_unit_test(an_ailment_misses_the_ailing_and_the_warded),
        cmocka_unit_test(an_ailment_that_rides_on_damage_fails_unseen),
        cmocka_unit_test(poison_takes_a_floored_share_of_current_hp_until_it_ends),
        cmocka_unit_test(a_cure_lifts_only_the_ailments_that_it_lists),
        cmocka_unit_test(fleeing_is_rolled_before_skipping_and_is_for_good),
        cmocka_unit_test(a_berserk_hero_attacks_without_being_asked),
        cmocka_unit_test(a_turncoat_strikes_its_own_side_and_itself_only_when_alone),
        cmocka_unit_test(a_turncoat_heals_the_other_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
