/* `rules` in pack.json, and formulas wherever they stand. */
#include "common/formula/formula.h"
#include "tests/content/workshop.h"

#define OWN_RULES                                                                                  \
    "{'rules':{'elements':['Épée',{'name':'Physical','color':'#B8F'}],"                          \
    "'stats':[{'name':'Magic Attack','default':1.5},'def']}}"
#define HITS(formula)                                                                              \
    "{'name':'S','effects':[{'do':'damage','element':'True','formula':'" formula "'}]}"

static void a_pack_without_rules_shows_the_defaults_and_stores_none(void **state)
{
    const pack *pack = load_entries(*state, "creatures", "{'name':'Rat','maxHp':3,'xp':0}");
    assert_quoted_in(pack->catalog, "{'name':'Fire','key':'fire','group':'magical',");
    assert_quoted_in(pack->catalog, "'speed':'a.dexterity',");
    assert_quoted_in(pack->catalog, "'levels':{'max':30,'xp':'20 * a.level + 10',");
    assert_quoted_in(pack->catalog, "'currency':'','knockdown':true,");
    assert_true(!strstr(pack->bundle, "rules") && !strstr(pack->bundle, "\"xp\""));
}

static void own_elements_and_stats_replace_the_defaults(void **state)
{
    write_json("a/pack.json", OWN_RULES);
    write_json("a/spells/x.json", HITS("a.magic_attack + b.DEF"));
    const pack *pack = load_entries(*state, "creatures",
                                    "{'name':'Rat','maxHp':[3,'4'],'money':2,'stats':{'DEF':-2.25},"
                                    "'resistances':{'éPÉE':50,'true':0}}");
    assert_string_equal(element_name(pack, 0), "épée");
    assert_string_equal(stat_name(pack, 0), "magic attack");
    assert_true(pack->rules.element_count == 3 && pack->rules.true_element == 2);
    assert_string_equal(pack->rules.elements[1].color, "#bb88ff");
    assert_true(pack->creatures->stats[0].value == 1500 &&
                pack->creatures->stats[1].value == -2250);
    assert_true(pack->creatures->resistances[0] == 50 && pack->creatures->max_hp.by_level[1] == 4);
    assert_true(!pack->rules.speed && strcmp(pack->rules.currency, "Money") == 0);
}

static void layers_merge_the_rules_key_by_key(void **state)
{
    write_json("a/pack.json", "{'rules':{'hit':'a.luck','crit':5,'levels':{'max':50,'xp':7}}}");
    write_json("b/pack.json", "{'Rules':{'stats':['agi'],'HIT':'a.agi','levels':{'max':99}}}");
    const pack_rules *rules = &load_clean(*state, "a b")->rules;
    assert_string_equal(formula_text(rules->hit), "a.agi");
    assert_string_equal(formula_text(rules->crit), "5");
    assert_true(rules->levels.max == 99 && rules->levels.xp.value == 7);

    write_json("b/pack.json", "{'rules':{'stats':['agi']}}");
    assert_null(try_load(*state, "a b"));
    assert_said(*state, "a/pack.json:1:11: error: rules.hit: at character 1 of the formula: "
                        "there is no a.luck");
}

static void a_wrong_name_in_a_formula_gets_a_suggestion(void **state)
{
    write_json("a/pack.json", OWN_RULES);
    write_json("a/properties/x.json", "{'name':'Poison'}");
    assert_refused(*state, "spells", HITS("2 * b.deff"),
                   "S: effects[0].formula: at character 5 of the formula: there is no b.deff; "
                   "did you mean 'def'?");
    assert_refused(*state, "spells", HITS("flor(2)"), "did you mean 'floor'?");
    assert_refused(*state, "spells", HITS("Math.floor(2)"), "a function stands alone");
    assert_refused(*state, "spells", HITS("def"), "put a. before it");
    assert_refused(*state, "spells", HITS("b.has(\\'Posion\\')"),
                   "effects[0].formula: no status, property, ailment or flag is called 'Posion'; "
                   "did you mean 'Poison'?");
}

static void has_finds_what_a_later_entry_defines(void **state)
{
    const pack *pack = load_entries(*state, "spells",
                                    "[" HITS("a.has(\\'war cry\\')") ",{'name':'War Cry','effects':"
                                                                     "[{'do':'alterAttack'}]}]");
    assert_int_equal(pack_find_status(pack, "WAR_CRY"), pack->effects[1].status.name_id);
}

static void a_formula_sees_only_what_exists_where_it_stands(void **state)
{
    assert_refused(*state, "creatures", "{'name':'W','maxHp':'a.hp'}", "may use only a.level");
    assert_refused(*state, "creatures", "{'name':'W','maxHp':'roll(1, 6)'}", "cannot roll");
    assert_refused(*state, "creatures", "{'name':'W','maxHp':[5,0]}",
                   "maxHp[1]: 0 is out of range");
    write_json("a/creatures/x.json", "[]");
    assert_refused(*state, "spells", "{'name':'S','usable':'b.hp'}", "there is no b here");
    assert_refused(*state, "spells", "{'name':'S','effects':[{'do':'heal','dice':1,'formula':1}]}",
                   "give dice or a formula, not both");
}

static void rules_that_cannot_work_are_refused(void **state)
{
    static const char *const cases[][2] = {
        {"{'rules':{'stats':['atk','ATK']}}", "'ATK' is listed twice"},
        {"{'rules':{'stats':['Max HP']}}", "formulas already use this name"},
        {"{'rules':{'elements':['a\\'b']}}", "this name cannot hold"},
        {"{'rules':{'stats':[{'name':'x','min':2,'max':1}]}}", "this is below min"},
        {"{'rules':{'levels':{'max':1000}}}", "expected 1 to 999"},
        {"{'rules':{'attack':'S'}}", "rules.attack: this spell must have the target ONE_ENEMY"},
        {"{'rules':[]}", "expected an object"},
    };
    write_json("a/spells/x.json", "{'name':'S'}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_json("a/pack.json", cases[i][0]);
        assert_null(try_load(*state, "a"));
        assert_said(*state, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_pack_without_rules_shows_the_defaults_and_stores_none),
        WORKSHOP_TEST(own_elements_and_stats_replace_the_defaults),
        WORKSHOP_TEST(layers_merge_the_rules_key_by_key),
        WORKSHOP_TEST(a_wrong_name_in_a_formula_gets_a_suggestion),
        WORKSHOP_TEST(has_finds_what_a_later_entry_defines),
        WORKSHOP_TEST(a_formula_sees_only_what_exists_where_it_stands),
        WORKSHOP_TEST(rules_that_cannot_work_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
