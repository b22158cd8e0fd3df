/* The client's folders use each other in one direction. */
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static void no_folder_includes_one_that_is_above_it(void **state)
{
    (void)state;
    static const char *const rules[][2] = {{"text", "game|command|menu|screen|lines|play"},
                                           {"game", "command|menu|screen|lines|play"},
                                           {"command", "menu|screen|lines|play"},
                                           {"menu", "screen|lines|play"},
                                           {"screen", "lines|play"},
                                           {"lines", "screen|play"}};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        buffer found = {0};
        int status =
            run_command(&found, "grep -rE 'include \"client/terminal/(%s)' '%s/client/terminal/%s'",
                        rules[i][1], ONCEMORE_SOURCE_DIR, rules[i][0]);
        assert_string_equal(buffer_text(&found), "");
        assert_int_equal(status, 1);
        buffer_free(&found);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_folder_includes_one_that_is_above_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
