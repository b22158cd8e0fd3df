#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "server/sim/progress.h"

static char *drawn_with_next_draw_at(int64_t next_draw_ms)
{
    char *text;
    size_t length;
    FILE *terminal = open_memstream(&text, &length);
    sim_progress progress = sim_progress_start(terminal, 200);
    progress.earlier = 100;
    progress.next_draw_ms = next_draw_ms;
    sim_progress_show(&progress, 50);
    sim_progress_erase(&progress);
    fclose(terminal);
    return text;
}

static void a_short_run_draws_nothing(void **state)
{
    (void)state;
    char *text = drawn_with_next_draw_at(INT64_MAX);
    assert_string_equal(text, "");
    free(text);
}

static void a_long_run_shows_its_share_and_then_clears_the_line(void **state)
{
    (void)state;
    char *text = drawn_with_next_draw_at(0);
    assert_non_null(strstr(text, "\r[######################........]  75 %"));
    assert_string_equal(text + strlen(text) - 4, "   \r");
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_run_draws_nothing),
        cmocka_unit_test(a_long_run_shows_its_share_and_then_clears_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
