#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "server/sim/estimate.h"

static void assert_estimate(estimate found, float value, float low, float high)
{
    assert_float_equal(found.value, value, 0.01);
    assert_float_equal(found.low, low, 0.01);
    assert_float_equal(found.high, high, 0.01);
}

static void a_rate_has_wilsons_interval(void **state)
{
    (void)state;
    assert_estimate(estimate_rate(50, 100), 50, 40.38F, 59.62F);
    assert_estimate(estimate_rate(81, 263), 30.80F, 25.53F, 36.62F);
}

static void a_clean_sweep_still_leaves_doubt(void **state)
{
    (void)state;
    assert_estimate(estimate_rate(0, 20), 0, 0, 16.11F);
    assert_estimate(estimate_rate(20, 20), 100, 83.89F, 100);
}

static void a_paired_difference_depends_on_the_pairs_that_disagree(void **state)
{
    (void)state;
    /* 20 / 102, give or take 1.96 * sqrt(41 - 400 / 102) / 102. */
    assert_estimate(estimate_paired_difference(10, 30, 100), 20, 7.91F, 31.31F);
    assert_estimate(estimate_paired_difference(30, 10, 100), -20, -31.31F, -7.91F);
    assert_estimate(estimate_paired_difference(0, 0, 998), 0, -0.196F, 0.196F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rate_has_wilsons_interval),
        cmocka_unit_test(a_clean_sweep_still_leaves_doubt),
        cmocka_unit_test(a_paired_difference_depends_on_the_pairs_that_disagree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
