/* docs/own-rules.md: hit types, traits, and the properties that stack, control and break. */
#include "tests/rules/own_rules.h"

#define WAY(formulas) RULES(",'hitTypes':[{'name':'Way'," formulas "}]")
#define SKILL(target, more, effects)                                                               \
    "{'name':'Skill','target':'" target "','hitType':'Way'" more ",'effects':[" effects "]}"
#define GIVE(property, more) "{'do':'property','property':'" property "'" more "}"
#define GIVES(property, target) SPELL(property, target, GIVE(property, ""))

TEST(one_roll_decides_for_all_of_a_skills_effects_even_without_harm)
{
    FIGHT(.settings = WAY("'hit':80"),
          .heroes = {"'currentStamina':0," KNOWS(SKILL(
              "ALL_ENEMY", ",'hitChance':50,'staminaGain':5", BLOW("0", "") "," GIVE("Mark", "")))},
          .foes = {"", ""}, .properties = "{'name':'Mark'}");
    ROLLS(40000, 39999);
    assert_string_equal(cast("Skill", NULL), "Foe is missed | Other +0 | Other gains Mark");
    assert_int_equal(who("Hero")->stamina, 5);
}

TEST(repeats_pick_a_new_target_by_aggro_and_spare_the_fallen)
{
    FIGHT(.settings = RULES(",'aggro':'a.def','hitTypes':[{'name':'Way','damage':0.5}]"),
          .heroes = {KNOWS(SKILL("RANDOM_ENEMY", ",'repeats':3", BLOW("20", "")))},
          .foes = {"'maxHp':10,'stats':{'def':30}", "", "'stats':{'def':0}"});
    ROLLS(29999);
    assert_string_equal(cast("Skill", NULL), "Foe -10 | Other -10 | Other -10 | Foe falls");
}

TEST(a_skill_may_be_countered_reflected_or_covered)
{
    FIGHT(.settings = WAY("'counter':'100 * (battle.round == 1)','reflect':'100 * (battle.round == "
                          "2)','cover':'a.has(\\'Guardian\\')'"),
          .heroes = {KNOWS(SKILL("ONE_ENEMY", "", BLOW("20", "")))},
          .foes = {"'attacks':[{'damageType':'Blade','formula':3}]", "'flags':['Guardian']"});
    assert_string_equal(cast("Skill", "Foe"), "Hero -3");
    assert_string_equal(cast("Skill", "Foe"), "Hero -20 repelled");
    assert_string_equal(cast("Skill", "Foe"), "Other -20");
}

TEST(an_attack_element_is_the_one_that_the_target_resists_least)
{
    FIGHT(.settings = RULES(""),
          .heroes = {"'currentHp':1,'attackElements':'Spirit','weapon':'Axe'," KNOWS(
              STRIKE("100", ",'useAttackElements':true,'leech':50"))},
          .foes = {"'resistances':{'Blade':0},'resistanceFactors':{'Spirit':0.5}",
                   "'maxHp':30,'resistances':{'Spirit':0}"},
          .items = "{'name':'Axe','itemType':'WEAPON','damageType':'Blade'}");
    assert_string_equal(cast("Strike", "Foe"), "Foe -50, Hero +25");
    assert_string_equal(cast("Strike", "Other"), "Other -100, Hero +15 | Other falls");
}

TEST(rates_and_immunities_decide_who_gains_a_property)
{
    FIGHT(.settings = RULES(""),
          .heroes = {"'attackProperties':[{'property':'Rot','chance':30}]," KNOWS(
              GIVES("Rot", "ALL_ENEMY") "," SPELL(
                  "Sure", "ONE_ENEMY",
                  GIVE("Rot",
                       ",'sure':true")) "," SPELL("Jab", "ONE_ENEMY",
                                                  "{'do':'attackProperties'}") "," GIVES("Ward",
                                                                                         "ONE_"
                                                                                         "ENEMY"))},
          .foes = {"'propertyRates':[{'property':'Rot','factor':0.5}]", "'immunities':['Rot']"},
          .properties = "{'name':'Rot'},{'name':'Ward','immunities':['Rot']}");
    assert_int_equal(option_for("Rot")->wastes[index_of("Other")], WASTE_IMMUNE);
    ROLLS(50000);
    assert_string_equal(cast("Rot", NULL), "nobody is missed");
    ROLLS(14999);
    assert_string_equal(cast("Jab", "Foe"), "Foe gains Rot");
    assert_string_equal(cast("Sure", "Foe"), "Foe gains Rot");
    assert_string_equal(cast("Ward", "Foe"), "Foe gains Ward | Foe loses Rot");
}

TEST(a_buff_stacks_and_its_opposite_takes_a_stack_away)
{
    FIGHT(.settings = RULES(""),
          .heroes = {KNOWS(GIVES("Up", "SELF") "," GIVES("Down", "SELF") "," SPELL(
              "Calm", "SELF", "{'do':'cure','properties':['Up','Down']}"))},
          .properties = "{'name':'Up','maxStacks':2,'opposite':'Down','statFactors':{'atk':1.25}},"
                        "{'name':'Down','maxStacks':2,'opposite':'Up','statFactors':{'atk':0.75}}");
    static const struct {
        const char *spell;
        milli atk;
    } steps[] = {{"Up", 12500},   {"Up", 15000},  {"Up", 15000},  {"Down", 12500},
                 {"Down", 10000}, {"Down", 7500}, {"Down", 5000}, {"Calm", 10000}};
    for (size_t at = 0; at < COUNT_OF(steps); at++) {
        cast(steps[at].spell, NULL);
        assert_int_equal(who("Hero")->values.stats[0], steps[at].atk);
    }
}

TEST(a_property_that_counts_rounds_ends_with_the_round_or_after_the_turn)
{
    FIGHT(.settings = RULES(""),
          .heroes = {KNOWS(GIVES("Stun", "ONE_ENEMY") "," GIVES("Sleep", "ONE_ENEMY"))},
          .properties = "{'name':'Stun','duration':1,'ends':'ROUND_END','control':'STUNNED'},"
                        "{'name':'Sleep','duration':1,'maxDuration':3,'ends':'TURN_END',"
                        "'control':'STUNNED'}");
    assert_string_equal(cast("Stun", "Foe"), "Foe gains Stun | Foe skips | Foe loses Stun");
    ROLLS(1);
    assert_string_equal(cast("Sleep", "Foe"), "Foe gains Sleep | Foe skips");
    assert_string_equal(pass(), "Hero passes | Foe skips | Foe loses Sleep");
}

TEST(a_blow_may_break_a_property_and_a_control_ends_a_stance)
{
    FIGHT(.settings = RULES(""), .heroes = {KNOWS(GIVES("Charm", "ONE_ENEMY") "," STRIKE("1", ""))},
          .foes = {"'properties':['Stance'],'attacks':[{'damageType':'Blade','formula':3}]"},
          .properties = "{'name':'Stance','endsWhenControlled':true},"
                        "{'name':'Charm','control':'CHARMED','breakChance':50}");
    ROLLS(UNLUCKY);
    assert_string_equal(cast("Charm", "Foe"), "Foe gains Charm | Foe loses Stance | Foe -3");
    ROLLS(LUCKY);
    assert_string_equal(cast("Strike", "Foe"), "Foe -1 | Foe loses Charm");
}

TEST(death_as_a_property_spares_whoever_endures)
{
    FIGHT(.settings = RULES(""), .heroes = {KNOWS(GIVES("Death", "ALL_ENEMY"))},
          .foes = {"'maxHp':50", "'maxHp':50,'endure':true"},
          .properties = "{'name':'Death','eliminates':true}");
    assert_string_equal(cast("Death", NULL), "Foe -50, Other -49 | Foe falls");
}

TEST(a_spell_for_all_the_fallen_needs_one_and_raises_each)
{
    FIGHT(.settings = RULES(""),
          .heroes = {KNOWS(SLAY "," SPELL("Rise", "ALL_DEAD",
                                          "{'do':'revive','percent':0},{'do':'heal','formula':9}")),
                     ""});
    assert_int_equal(option_for("Rise")->blocked, COMBAT_BAD_TARGET);
    cast("Slay", "You");
    assert_string_equal(cast("Rise", NULL), "You revives | You +9");
}

TEST(a_foe_picks_among_its_best_rated_spells_whose_condition_holds)
{
    FIGHT(.settings = RULES(""),
          .foes = {KNOWS("{'name':'Low','rating':2,'target':'ONE_ENEMY','effects':[" BLOW(
              "1", "") "]},"
                       "{'name':'Mid','rating':5,'target':'ONE_ENEMY','effects':[" BLOW(
                           "2", "") "]},"
                                    "{'name':'Top','rating':7,'when':'battle.round == "
                                    "2','target':'ONE_ENEMY',"
                                    "'effects':[" BLOW("3", "") "]}")});
    assert_string_equal(pass(), "Hero passes | Hero -2");
    ROLLS(1000);
    assert_string_equal(pass(), "Hero passes | Hero -3");
}

TEST(usable_blocks_a_spell_and_worn_by_an_item)
{
    FIGHT(.settings = RULES(""),
          .heroes = {"'inventory':['Robe']," KNOWS("{'name':'Chant','usable':'!a.has(\\'Mute\\')',"
                                                   "'effects':[" GIVE("Mute", "") "]}"),
                     ""},
          .items = "{'name':'Robe','equipmentSlot':'ARMOR','wornBy':['You']}",
          .properties = "{'name':'Mute'}");
    cast("Chant", NULL);
    pass();
    assert_int_equal(option_for("Chant")->blocked, COMBAT_NOT_USABLE);
    assert_int_equal(party_equip(&fight.party, 0, item_named("Robe")), COMBAT_NOT_USABLE);
    assert_int_equal(party_equip(&fight.party, 1, item_named("Robe")), COMBAT_OK);
}

TEST(the_tactician_reads_what_a_property_does_to_the_formulas)
{
    FIGHT(.settings = RULES(""),
          .heroes = {"'stats':{'atk':20}," KNOWS(STRIKE("a.atk * 4 - b.def * 7", "") "," GIVES(
              "Slow", "SELF") "," GIVES("Might", "SELF"))},
          .properties = "{'name':'Might','statFactors':{'atk':1.5}},"
                        "{'name':'Slow','statFactors':{'agi':9}}");
    assert_string_equal(think(false), "Hero gains Might");
    assert_string_equal(think(false), "Foe -50");
}

TEST(the_tactician_wears_what_the_formulas_reward)
{
    FIGHT(.settings = RULES(""),
          .heroes = {"'inventory':['Cap','Helm','Pin','Axe']," KNOWS(
              STRIKE("a.atk * 4 - b.def", ""))},
          .items = "{'name':'Cap','equipmentSlot':'HELMET','stats':{'def':1}},"
                   "{'name':'Helm','equipmentSlot':'HELMET','stats':{'def':9}},"
                   "{'name':'Pin','itemType':'WEAPON','stats':{'agi':3}},"
                   "{'name':'Axe','itemType':'WEAPON','stats':{'atk':3}}");
    assert_true(party_outfit(&fight.party, 0));
    assert_int_equal(fight.party.heroes[0].equipment[SLOT_HELMET], item_named("Helm"));
    assert_int_equal(fight.party.heroes[0].equipment[SLOT_WEAPON], item_named("Axe"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_roll_decides_for_all_of_a_skills_effects_even_without_harm),
        cmocka_unit_test(repeats_pick_a_new_target_by_aggro_and_spare_the_fallen),
        cmocka_unit_test(a_skill_may_be_countered_reflected_or_covered),
        cmocka_unit_test(an_attack_element_is_the_one_that_the_target_resists_least),
        cmocka_unit_test(rates_and_immunities_decide_who_gains_a_property),
        cmocka_unit_test(a_buff_stacks_and_its_opposite_takes_a_stack_away),
        cmocka_unit_test(a_property_that_counts_rounds_ends_with_the_round_or_after_the_turn),
        cmocka_unit_test(a_blow_may_break_a_property_and_a_control_ends_a_stance),
        cmocka_unit_test(death_as_a_property_spares_whoever_endures),
        cmocka_unit_test(a_spell_for_all_the_fallen_needs_one_and_raises_each),
        cmocka_unit_test(a_foe_picks_among_its_best_rated_spells_whose_condition_holds),
        cmocka_unit_test(usable_blocks_a_spell_and_worn_by_an_item),
        cmocka_unit_test(the_tactician_reads_what_a_property_does_to_the_formulas),
        cmocka_unit_test(the_tactician_wears_what_the_formulas_reward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
