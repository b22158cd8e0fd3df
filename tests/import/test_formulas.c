/* What becomes of a damage formula's JavaScript. */
#include "common/text/alloc.h"
#include "server/import/conversion.h"
#include "tests/support/check.h"

static void formulas_are_translated_or_reported(void **state)
{
    (void)state;
    static const struct {
        const char *source, *translation;
        bool is_exact;
    } cases[] = {
        {"a.atk*4 - b.def*2", "a.atk * 4 - b.def * 2", true},
        {"b.mhp / 2 + a.mp + a.tp;", "b.maxhp / 2 + a.sp + a.stamina", true},
        {"Math.max(1, a.level) // at least 1", "max(1, a.level)", true},
        {"Math.pow(a.agi, 2) * a.tpRate()", "((a.agi) ** (2)) * (a.stamina / 100)", true},
        {"if (b.isStateAffected(3)) 9; else if (a.hp === 1) { 5 }",
         "(b.has('Asleep')) ? (9) : ((a.hp == 1) ? (5) : (0))", true},
        {"var x = a.atk + 1; x * x", "(a.atk + 1) * (a.atk + 1)", true},
        {"10 + v[3]", "10 + 0", false},
        {"b.addState(3); a.mat", "a.mat", false},
        {"while (true) {}", "", false},
        {"a.hp += 5", "", false},
        {"((((((((((((((((1))))))))))))))))", "", false},
        {"1 +", "", false},
    };
    project project;
    conversion work;
    buffer problem = {0};
    assert_true(project_open(&project, ONCEMORE_SOURCE_DIR "/tests/import/project", &problem));
    assert_true(convert(&work, &project, &problem));
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        row skill = {0};
        const char *text = translate_formula(&work, &skill, cases[at].source);
        assert_string_equal(text ? text : "", cases[at].translation);
        assert_int_equal(skill.why.length == 0, cases[at].is_exact);
        buffer_free(&skill.why);
    }
    conversion_free(&work);
    project_free(&project);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(formulas_are_translated_or_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
