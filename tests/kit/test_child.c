#include "tests/kit/support.h"

#include <sys/prctl.h>
#include <sys/wait.h>

static void a_child_serves_without_the_inherited_settings_and_stops_cleanly(void **state)
{
    (void)state;
    char error[LINK_ERROR_BYTES];
    setenv("ONCEMORE_PASSWORD", "inherited", 1);
    test_server server = SERVE("--db", "none");
    unsetenv("ONCEMORE_PASSWORD");
    server_link *link = link_connect(&server.child.address, PATIENCE_MS, error);
    span reply;
    assert_non_null(link);
    link_send_text(link, "{\"type\":\"hello\"}");
    assert_int_equal(link_receive(link, &reply, PATIENCE_MS), LINK_MESSAGE);
    assert_contains(reply.data, "\"password\":false");
    link_close(link);
    assert_int_equal(child_server_stop(&server.child, SIGTERM), 0);
    assert_int_equal(child_server_stop(&server.child, SIGTERM), 0);
}

static void a_child_that_does_not_start_is_quoted(void **state)
{
    (void)state;
    child_server server;
    char error[LINK_ERROR_BYTES];
    child_options options = {.program = ONCEMORE_PROGRAM, .variables = WORDS("ONCEMORE_RATE=x")};
    assert_false(child_server_start(&server, &options, error));
    assert_contains(error, "the server did not start: ONCEMORE_RATE takes");
    assert_false(child_server_start(&server, &(child_options){.program = "/no/program"}, error));
    assert_contains(error, "cannot run /no/program");
}

static void a_child_dies_with_its_parent(void **state)
{
    (void)state;
    int status;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    pid_t parent = fork();
    if (parent == 0) {
        char error[LINK_ERROR_BYTES];
        child_options options = {.program = ONCEMORE_PROGRAM, .arguments = WORDS("--db", "none")};
        _exit(!child_server_start(&(child_server){0}, &options, error));
    }
    assert_int_equal(waitpid(parent, &status, 0), parent);
    assert_true(wait(&status) > 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_serves_without_the_inherited_settings_and_stops_cleanly),
        cmocka_unit_test(a_child_that_does_not_start_is_quoted),
        cmocka_unit_test(a_child_dies_with_its_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
