#include "tests/store/child.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_start(const char *location, void (*play)(node *server))
{
    int played[2];
    assert_int_equal(pipe(played), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    char byte = 0;
    if (!child) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        /* A failed assertion must end the child, not take it on to the next test. */
        setenv("CMOCKA_TEST_ABORT", "1", true);
        node *server = node_open(location);
        if (play)
            play(server);
        assert_int_equal(write(played[1], &byte, 1), 1);
        uv_run(&server->loop, UV_RUN_DEFAULT);
        _exit(1);
    }
    close(played[1]);
    assert_int_equal(read(played[0], &byte, 1), 1);
    close(played[0]);
    return child;
}

void child_kill(pid_t child)
{
    int status;
    kill(child, SIGKILL);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(WTERMSIG(status), SIGKILL);
}

void child_play_and_crash(const char *location, void (*play)(node *server))
{
    child_kill(child_start(location, play));
}
