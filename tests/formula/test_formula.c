#include "tests/support/check.h"

#include <math.h>

#include "common/formula/formula.h"

static int rolls;

/* `a.x` is 7, and `a.has("…")` the length of its argument. */
static bool find(void *context, const formula_name *name, uint32_t *variable, buffer *problem)
{
    (void)context;
    *variable = name->argument.data ? (uint32_t)name->argument.length : 7;
    if (!name->owner.data)
        buffer_add_text(problem, "no such name");
    return name->owner.data;
}

static double read_variable(formula_world *world, uint32_t variable, span spelling)
{
    (void)world;
    assert_memory_equal(spelling.data, "a.", 2);
    return variable;
}

static double roll_highest(formula_world *world, int64_t low, int64_t high, span spelling)
{
    (void)world;
    assert_true(low <= high && spelling.data[spelling.length - 1] == ')');
    rolls++;
    return (double)high;
}

static const formula_vocabulary vocabulary = {find, NULL, true};

static double value_of(const char *text)
{
    buffer compiled = {0}, problem = {0};
    if (!formula_compile(text, &vocabulary, &compiled, &problem))
        fail_msg("%s: %s", text, buffer_text(&problem));
    const formula *made = (const formula *)compiled.data;
    assert_string_equal(formula_text(made), text);
    double value = formula_evaluate(made, &(formula_world){read_variable, roll_highest});
    buffer_free(&compiled);
    return value;
}

static void expect_problem(const char *text, const char *part)
{
    buffer compiled = {0}, problem = {0};
    assert_false(formula_compile(text, &vocabulary, &compiled, &problem));
    assert_contains(buffer_text(&problem), part);
    buffer_free(&compiled);
    buffer_free(&problem);
}

static void it_computes_as_c_and_javascript_do(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3 - 4 / 8", 6.5},
        {"10 - 3 - 2", 5},
        {"(1 + 2) * a.x", 21},
        {"-7 % 4", -3},
        {"2 ** 3 ** 2", 512},
        {"-2 ** 2 + 2 ** -1", -3.5},
        {"3 * 2 ** 2", 12},
        {"4 ** 1.5 + 8 ** (1 / 3)", 10},
        {"0.1 + .2", 0.1 + 0.2},
        {"1.5e3 + 25E-2", 1500.25},
        {"1 < 2 == 2 >= 2", 1},
        {"1 != 1 || 3 <= 2 || 5", 5},
        {"2 && 0 || !0 && true", 1},
        {"0 ? 1 : a.x > 6 ? 2 : 3", 2},
        {"1 + (1 ? 2 : 3) * (0 && 9)", 1},
        {"floor(-1.5) + ceil(1.2) * 10", 18},
        {"round(2.5) + round(-2.5)", 1},
        {"abs(-3) + sqrt(16)", 7},
        {"min(3, 1, 2) + max(4, 9, 5)", 10},
        {"clamp(15, 0, 10) + clamp(-1, 2, 3)", 12},
        {"roll(4.9, 1)", 4},
        {"a.has('Poison') + a.has ( \"It's\" )", 10},
        {"5 / 0 + 5 % 0 + 0 ** -1 + sqrt(-1) + (-8) ** 0.5", 0},
        {"10 ** 400", FORMULA_MAX_VALUE},
        {"10 ** 400 - 10 ** 400", 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (value_of(cases[i].text) != cases[i].value)
            fail_msg("%s is %.17g", cases[i].text, value_of(cases[i].text));
    assert_true(fabs(value_of("45 ** 1.02") / pow(45, 1.02) - 1) < 1e-13);
}

static void a_branch_that_is_not_taken_does_not_roll(void **state)
{
    (void)state;
    rolls = 0;
    assert_true(value_of("(0 && roll(1, 2)) + (1 || roll(1, 2)) + (1 ? roll(1, 6) : roll(1, 2))") ==
                7);
    assert_int_equal(rolls, 1);
}

static void a_mistake_is_named_with_its_place(void **state)
{
    (void)state;
    expect_problem("", "it ends here");
    expect_problem("a.x * (2 + 1", "character 13 of the formula: expected an operator or )");
    expect_problem("a.é 2", "character 5 of the formula: expected an operator, not \"2\"");
    expect_problem("2 ^ 3", "a power is **");
    expect_problem("1 + luck", "character 5 of the formula: no such name");
    expect_problem("min(1)", "min takes two values or more");
    expect_problem("floor(1, 2)", "floor takes one value");
    expect_problem("1 ? 2", "expected an operator or :");
    expect_problem("a. + 1", "a name after the dot");
}

static void repeat(buffer *out, const char *text, int times)
{
    while (times-- > 0)
        buffer_add_text(out, text);
}

static void length_and_nesting_have_limits(void **state)
{
    (void)state;
    for (int extra = 0; extra < 2; extra++) {
        buffer deep = {0}, wide = {0};
        repeat(&deep, "0||1&&1==1<1+1*max(1,", FORMULA_MAX_NESTING + extra);
        repeat(&deep, "1", 1);
        repeat(&deep, ")", FORMULA_MAX_NESTING + extra);
        repeat(&wide, "1+", FORMULA_MAX_BYTES / 2 - 1 + extra);
        repeat(&wide, "1 ", 1);
        if (extra) {
            expect_problem(buffer_text(&deep), "the limit is 32");
            expect_problem(buffer_text(&wide), "the limit is 2000");
        } else {
            assert_true(value_of(buffer_text(&deep)) == 1);
            assert_true(value_of(buffer_text(&wide)) == 1000);
        }
        buffer_free(&deep);
        buffer_free(&wide);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_computes_as_c_and_javascript_do),
        cmocka_unit_test(a_branch_that_is_not_taken_does_not_roll),
        cmocka_unit_test(a_mistake_is_named_with_its_place),
        cmocka_unit_test(length_and_nesting_have_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
