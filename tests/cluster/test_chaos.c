/* `oncemore load` checks every acknowledged action while the cluster is hurt in every way. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "tests/cluster/cluster.h"
#include "tests/support/scratch.h"

enum { ROOMS = 12, SOME_MOVES = 100 };

static pid_t start_load(const cluster *nodes, const char *report_path)
{
    char rooms[INT_TEXT_BYTES];
    *format_int(rooms, ROOMS) = '\0';
    fflush(stdout);
    pid_t load = fork();
    assert_true(load >= 0);
    if (load)
        return load;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (freopen(report_path, "w", stdout))
        execl(ONCEMORE_PROGRAM, "oncemore", "load", "--json", "--quiet", "--rooms", rooms,
              "--think", "10", "--duration", "600", "--timeout", "5000", nodes->addresses[0],
              nodes->addresses[1], nodes->addresses[2], (char *)NULL);
    _exit(1);
}

static int64_t stored_moves(const cluster *nodes)
{
    return test_postgres_query(&nodes->database, "SELECT count(*) FROM oncemore_replay_parts");
}

static int64_t rooms_on_live_nodes(const cluster *nodes)
{
    return test_postgres_query(&nodes->database,
                               "SELECT count(*) FROM oncemore_rooms JOIN oncemore_nodes"
                               " ON id = node WHERE expires > now()");
}

static void await_play(const cluster *nodes)
{
    AWAIT(rooms_on_live_nodes(nodes) >= ROOMS);
    int64_t goal = stored_moves(nodes) + SOME_MOVES;
    AWAIT(stored_moves(nodes) >= goal);
}

static void await_adoption(const cluster *nodes, int from)
{
    AWAIT(!cluster_rooms_on(nodes, from));
    await_play(nodes);
}

static void restart_database(cluster *nodes, int signal_number)
{
    test_postgres_stop(&nodes->database, signal_number);
    AWAIT(cluster_health(nodes, 2) == 503);
    test_postgres_start(&nodes->database);
    await_play(nodes);
}

static void assert_nothing_lost(pid_t load, const char *report_path)
{
    int status;
    kill(load, SIGINT);
    assert_int_equal(waitpid(load, &status, 0), load);
    buffer text = read_whole_file(report_path);
    if (status)
        fail_msg("the load failed: %s", text.data);
    cJSON *report = cJSON_Parse(text.data);
    assert_int_equal(json_get_int(report, "lost", -1), 0);
    assert_int_equal(json_get_int(report, "duplicated", -1), 0);
    assert_int_equal(json_get_int(report, "stalled_rooms", -1), 0);
    assert_true(json_get_int(report, "actions", -1) > SOME_MOVES);
    assert_true(json_get_int(report, "reconnects", -1) >= ROOMS);
    cJSON_Delete(report);
    buffer_free(&text);
}

static void no_acknowledged_action_is_lost_or_applied_twice(void **state)
{
    cluster *nodes = *state;
    const char *report_path = scratch_path("report.json");
    pid_t load = start_load(nodes, report_path);
    await_play(nodes);

    assert_true(cluster_rooms_on(nodes, 0) > 0);
    server_kill(&nodes->nodes[0]);
    await_adoption(nodes, 0);

    assert_true(cluster_rooms_on(nodes, 1) > 0);
    kill(nodes->nodes[1].child.pid, SIGSTOP);
    await_adoption(nodes, 1);
    kill(nodes->nodes[1].child.pid, SIGCONT);
    server_await_log(&nodes->nodes[1], "leases_lost");

    restart_database(nodes, SIGINT);
    restart_database(nodes, SIGQUIT);

    assert_true(cluster_rooms_on(nodes, 2) > 0);
    server_stop(&nodes->nodes[2]);
    assert_int_equal(cluster_rooms_on(nodes, 2), 0);
    await_play(nodes);
    assert_nothing_lost(load, report_path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLUSTER_TEST(no_acknowledged_action_is_lost_or_applied_twice),
    };
    return cmocka_run_group_tests(tests, cluster_create, cluster_destroy);
}
