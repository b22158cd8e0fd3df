/* docs/own-rules.md: formulas, growth, the order of turns, and builds. */
#include "common/combat/trace.h"
#include "tests/rules/own_rules.h"

TEST(a_formula_reads_both_sides_with_their_gear)
{
    FIGHT(.settings = RULES(""),
          .heroes = {"'stats':{'atk':20.5},'helmet':'Crown'," KNOWS(
              STRIKE("a.atk * 4 - b.def", ""))},
          .foes = {"'stats':{'def':7},'resistances':{'Blade':200}"},
          .items = "{'name':'Crown','stats':{'atk':4.5},'statFactors':{'atk':1.1}}");
    assert_int_equal(who("Hero")->values.stats[0], 27500);
    assert_string_equal(cast("Strike", "Foe"), "Foe -206 weak");
    assert_int_equal(who("Foe")->buildup[0], 0);
}

TEST(an_amount_is_floored_and_never_negative)
{
    FIGHT(.settings = RULES(""), .heroes = {KNOWS(STRIKE("battle.round == 1 ? 7 / 2 : -5", ""))});
    assert_string_equal(cast("Strike", "Foe"), "Foe -3");
    assert_string_equal(cast("Strike", "Foe"), "Foe +0");
}

TEST(each_hit_rolls_to_land_then_its_variance_then_its_crit)
{
    FIGHT(.settings = RULES(",'critMultiplier':2.5"),
          .heroes = {KNOWS(STRIKE("100", ",'times':2,'variance':20,'hit':'a.agi * 3','crit':10,"
                                         "'critMod':5"))});
    ROLLS(30000, 29999, 20, 20, 14999);
    assert_string_equal(cast("Strike", "Foe"), "Foe -300");
    assert_int_equal(first_event(EVENT_DAMAGE)->report.dodged, 1);
}

TEST(a_stat_of_the_default_rules_adds_nothing_to_a_formula)
{
    FIGHT(.heroes = {"'currentHp':1,'stats':{'WISDOM':20,'STRENGTH':20}," KNOWS(
              SPELL("Mend", "SELF", "{'do':'heal','formula':'a.wisdom'}") "," SPELL(
                  "Hit", "ONE_ENEMY", "{'do':'damage','element':'TRUE','formula':'a.strength'}"))});
    assert_string_equal(cast("Mend", NULL), "Hero +20");
    assert_string_equal(cast("Hit", "Foe"), "Foe -20");
}

TEST(a_chance_a_drain_an_attack_and_a_property_take_formulas)
{
    FIGHT(.settings = RULES(""),
          .heroes =
              {"'currentHp':1,'attacks':[{'damageType':'Spirit','formula':'a.atk + 1'}]," KNOWS(
                  SPELL("Curse", "ONE_ENEMY",
                        "{'do':'drain','formula':'b.def'},"
                        "{'do':'property','property':'Rot','chance':'a.atk + b.def'}"))},
          .properties = "{'name':'Rot','damageType':'True','formula':'a.maxhp / 100'}");
    assert_string_equal(attack("Foe"), "Foe -11");
    ROLLS(19999);
    assert_string_equal(cast("Curse", "Foe"), "Foe -10, Hero +10 | Foe gains Rot | Foe -100");
}

static void keep_trace(void *context, const combat_trace *trace)
{
    combat_trace_describe(context, trace);
    buffer_add_char(context, '\n');
}

TEST(the_trace_shows_a_formula_with_its_values)
{
    FIGHT(.settings = RULES(""), .heroes = {KNOWS(STRIKE("a.atk * 4 + roll(1, 6)", ""))});
    buffer told = {0};
    fight.events.trace = keep_trace;
    fight.events.trace_context = &told;
    ROLLS(3);
    cast("Strike", "Foe");
    fight.events.trace = NULL;
    assert_non_null(strstr(buffer_text(&told),
                           "a.atk * 4 + roll(1, 6) = 43 with a.atk = 10, roll(1, 6) = 3\n"));
    buffer_free(&told);
}

TEST(levels_follow_the_packs_curve_and_a_foe_pays_in_full)
{
    FIGHT(.settings = RULES(",'levels':{'max':3,'xp':'30 * a.level ** 2'}"),
          .heroes = {"'maxHp':[50,70],'stats':{'atk':'10 + 2 * a.level'}," KNOWS(STRIKE("9", "")),
                     "'xp':[100,1000]"},
          .foes = {"'maxHp':1,'enemyXp':160,'money':360"});
    cast("Strike", "Foe");
    rematch();
    assert_true(who("Hero")->level == 3 && who("Hero")->hp == 70 && who("You")->level == 2);
    assert_int_equal(who("Hero")->values.stats[0], 16 * MILLI);
    assert_int_equal(level_xp_needed(fight.pack, 0, 3), 0);
    cast("Strike", "Foe");
    rematch();
    assert_int_equal(fight.party.money, 720);
}

static const char *coming_order(void)
{
    static char initials[COMBAT_MAX_ORDER + 1];
    int8_t order[COMBAT_MAX_ORDER];
    int count = combat_order(&fight.battle, order);
    for (int at = 0; at < count; at++)
        initials[at] = *fight.pack->creatures[fight.battle.participants[order[at]].creature].name;
    initials[count] = '\0';
    return initials;
}

#define HASTE SPELL("Haste", "SELF", "{'do':'property','property':'Quick'}")
#define HASTY_FIGHT(order)                                                                         \
    FIGHT(.settings = RULES(",'order':'" order "'"),                                               \
          .heroes = {KNOWS(HASTE), "'stats':{'agi':5}"}, .foes = {"'stats':{'agi':15}"},           \
          .properties = "{'name':'Quick','statFactors':{'agi':2}}")

TEST(a_fixed_order_is_sorted_once)
{
    HASTY_FIGHT("fixed");
    assert_string_equal(coming_order(), "HYF");
    cast("Haste", NULL);
    pass();
    assert_string_equal(coming_order(), "HYF");
}

TEST(a_rounds_order_is_sorted_as_it_starts)
{
    HASTY_FIGHT("round");
    assert_string_equal(coming_order(), "HY");
    cast("Haste", NULL);
    pass();
    assert_string_equal(coming_order(), "HFY");
    assert_int_equal(index_of("Hero"), 1);
}

TEST(on_a_timeline_turns_come_by_speed_and_as_foretold)
{
    FIGHT(.settings = RULES(",'order':'timeline'"), .heroes = {"'stats':{'agi':30}", ""},
          .foes = {"'stats':{'agi':0}"});
    assert_string_equal(coming_order(), "HHHYHHHYHHHY");
    for (int turn = 0; turn < 12; turn++, pass())
        assert_int_equal(fight.battle.open, index_of(turn % 4 == 3 ? "You" : "Hero"));
    assert_int_equal(fight.battle.round, 5);
}

TEST(extra_actions_come_within_one_turn)
{
    FIGHT(.settings = RULES(",'extraActions':'a.atk > 10'"), .heroes = {"'stats':{'atk':11}", ""});
    pass();
    assert_int_equal(fight.battle.open, index_of("Hero"));
    pass();
    assert_int_equal(fight.battle.open, index_of("You"));
}

TEST(the_actions_attack_and_guard_cast_the_packs_spells)
{
    FIGHT(.settings = RULES(",'attack':'Strike','guard':'Haste'"),
          .foes = {"'level':0," KNOWS("{'name':'Strike','level':9,'target':'ONE_ENEMY','effects':[{"
                                      "'do':'damage','element':'Spirit','formula':'a.atk'}]},"
                                      "{'name':'Haste','level':9,'effects':[{'do':'property',"
                                      "'property':'Quick'}]}")},
          .properties = "{'name':'Quick'}");
    assert_int_equal(option_for(NULL)->element, 1);
    assert_string_equal(attack("Foe"), "Foe -10");
    combat_option_list team;
    combat_team_options(&fight.battle, &team);
    assert_true(team.count == 1 && team.list[0].kind == INPUT_GUARD);
    assert_string_equal(act((combat_input){.kind = INPUT_GUARD}, NULL), "Hero gains Quick");
}

TEST(formulas_give_regen_costs_and_stamina)
{
    FIGHT(.settings = RULES(",'hpRegen':'a.def','manaCost':0.5,'startStamina':7,"
                            "'staminaOnHurt':'amount / 10'"),
          .heroes = {"'currentHp':5," KNOWS(
              PRICED("Strike", "'sp':9", "{'do':'damage','element':'Blade','formula':55}"))});
    assert_true(who("Hero")->hp == 15 && who("Hero")->stamina == 7);
    assert_int_equal(option_for("Strike")->sp_cost, 4);
    cast("Strike", "Foe");
    assert_true(who("Hero")->sp == 96 && who("Foe")->stamina == 12);
}

TEST(a_build_takes_the_place_of_the_heros_own_before_gear)
{
    PREPARE(.settings = RULES(""), .heroes = {"'helmet':'Crown'," KNOWS(HASTE)},
            .foes = {"'attackWeight':0," KNOWS("{'name':'Nova','weight':0,'target':'ONE_ENEMY',"
                                               "'effects':[{'do':'damage','element':'True',"
                                               "'formula':'a.atk'}]}")},
            .items = "{'name':'Crown','maxHp':3,'stats':{'atk':5}}",
            .properties = "{'name':'Quick'}");
    fight.party.heroes[0].build =
        (hero_build){.has_max_hp = true,
                     .max_hp = 77,
                     .given_stats = 1,
                     .stats = {40 * MILLI},
                     .has_spells = true,
                     .spell_count = 1,
                     .spells = {pack_find(fight.pack, PACK_SPELLS, "Nova")}};
    start();
    assert_int_equal(who("Hero")->hp, 80);
    assert_string_equal(act((combat_input){.kind = INPUT_SPELL}, "Foe"), "Foe -45");
    assert_int_equal(submit((combat_input){.kind = INPUT_SPELL, .spell_index = 1}),
                     COMBAT_NO_SUCH_SPELL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_formula_reads_both_sides_with_their_gear),
        cmocka_unit_test(an_amount_is_floored_and_never_negative),
        cmocka_unit_test(each_hit_rolls_to_land_then_its_variance_then_its_crit),
        cmocka_unit_test(a_stat_of_the_default_rules_adds_nothing_to_a_formula),
        cmocka_unit_test(a_chance_a_drain_an_attack_and_a_property_take_formulas),
        cmocka_unit_test(the_trace_shows_a_formula_with_its_values),
        cmocka_unit_test(levels_follow_the_packs_curve_and_a_foe_pays_in_full),
        cmocka_unit_test(a_fixed_order_is_sorted_once),
        cmocka_unit_test(a_rounds_order_is_sorted_as_it_starts),
        cmocka_unit_test(on_a_timeline_turns_come_by_speed_and_as_foretold),
        cmocka_unit_test(extra_actions_come_within_one_turn),
        cmocka_unit_test(the_actions_attack_and_guard_cast_the_packs_spells),
        cmocka_unit_test(formulas_give_regen_costs_and_stamina),
        cmocka_unit_test(a_build_takes_the_place_of_the_heros_own_before_gear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
