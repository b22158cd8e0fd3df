/* What players see of a cluster. */
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

#include "tests/cluster/cluster.h"

static player start_battle(const test_server *node)
{
    player host = player_connect(node);
    player_ask(&host, "'type':'room.create','name':'Ada','seed':'cluster','turnseconds':0");
    player_ask(&host, "'type':'battle.start','powerlevel':1");
    player_settle(&host);
    return host;
}

static const char *try_resume(player *again, const player *before)
{
    return player_try(again, "'type':'room.resume','room':'%s','token':'%s'", before->room,
                      before->token);
}

static void freeze(const test_server *node)
{
    kill(node->child.pid, SIGSTOP);
    waitpid(node->child.pid, NULL, WUNTRACED);
}

static void assert_same_moment(const player *one, const player *other)
{
    assert_int_equal(state_int(one, "battle.turn"), state_int(other, "battle.turn"));
    assert_true(cJSON_Compare(state_at(one, "battle.participants"),
                              state_at(other, "battle.participants"), true));
}

static void assert_moved(const player *asker, const char *address)
{
    assert_string_equal(json_get_text(asker->message, "code"), "moved");
    assert_string_equal(json_get_text(asker->message, "address"), address);
}

static void every_node_leads_to_a_public_room(void **state)
{
    cluster *nodes = *state;
    player host = player_connect(&nodes->nodes[0]), guest = player_connect(&nodes->nodes[1]);
    player_ask(&host, "'type':'room.create','name':'Ada','public':true");

    player_try(&guest, "'type':'room.join','room':'%s','name':'Grace'", host.room);
    assert_moved(&guest, nodes->addresses[0]);
    try_resume(&guest, &host);
    assert_moved(&guest, nodes->addresses[0]);
    player_try(&guest, "'type':'room.quickjoin','name':'Grace'");
    assert_moved(&guest, nodes->addresses[0]);

    player_ask(&guest, "'type':'room.list'");
    const cJSON *rooms = json_get(guest.message, "rooms");
    assert_int_equal(cJSON_GetArraySize(rooms), 1);
    assert_string_equal(json_get_text(rooms->child, "code"), host.room);
    assert_string_equal(json_get_text(rooms->child, "address"), nodes->addresses[0]);

    player_close(&host);
    AWAIT(!cluster_rooms_on(nodes, 0));
    player_ask(&guest, "'type':'room.list'");
    assert_int_equal(cJSON_GetArraySize(json_get(guest.message, "rooms")), 0);
    player_close(&guest);
}

static void a_battle_goes_on_at_once_after_sigterm_and_any_node_has_its_replay(void **state)
{
    cluster *nodes = *state;
    player host = start_battle(&nodes->nodes[0]), again = player_connect(&nodes->nodes[1]);
    player_choose(&host);
    server_stop(&nodes->nodes[0]);
    assert_string_equal(try_resume(&again, &host), "");
    assert_same_moment(&again, &host);
    assert_string_equal(player_await_bye(&host), "shutdown");
    while (!*state_text(&again, "battle.outcome"))
        player_choose(&again);

    char path[100];
    snprintf(path, sizeof path, "/replays/%s.json", state_text(&again, "battle.replay"));
    buffer near = {0}, far = {0};
    assert_int_equal(server_get(&nodes->nodes[1], path, &near), 200);
    assert_int_equal(server_get(&nodes->nodes[2], path, &far), 200);
    assert_string_equal(far.data, near.data);
    assert_contains(far.data, state_text(&again, "battle.seed"));
    buffer_free(&near);
    buffer_free(&far);
    player_close(&host);
    player_close(&again);
}

static void a_node_that_wakes_late_acknowledges_nothing(void **state)
{
    cluster *nodes = *state;
    player host = start_battle(&nodes->nodes[0]), again = player_connect(&nodes->nodes[1]);
    freeze(&nodes->nodes[0]);
    player_send(&host, "'type':'battle.act','action':'pass'");
    AWAIT(!*try_resume(&again, &host));
    assert_same_moment(&again, &host);

    kill(nodes->nodes[0].child.pid, SIGCONT);
    assert_string_equal(player_receive(&host), "bye");
    assert_string_equal(player_await_bye(&host), "moved");
    player_ask(&again, "'type':'state.get'");
    assert_same_moment(&again, &host);

    player late = player_connect(&nodes->nodes[0]);
    AWAIT(strcmp(try_resume(&late, &host), "storage_failed") != 0);
    assert_moved(&late, nodes->addresses[1]);
    player_close(&late);
    player_close(&host);
    player_close(&again);
}

static void a_node_that_wakes_late_shows_no_old_state(void **state)
{
    cluster *nodes = *state;
    player host = start_battle(&nodes->nodes[0]), again = player_connect(&nodes->nodes[1]);
    freeze(&nodes->nodes[0]);
    AWAIT(!*try_resume(&again, &host));
    player_choose(&again);

    player_send(&host, "'type':'state.get'");
    kill(nodes->nodes[0].child.pid, SIGCONT);
    assert_string_equal(player_receive(&host), "bye");
    assert_string_equal(player_await_bye(&host), "moved");
    player_close(&host);
    player_close(&again);
}

static void a_node_that_wakes_before_anyone_adopts_goes_on(void **state)
{
    cluster *nodes = *state;
    player host = start_battle(&nodes->nodes[0]);
    int64_t turn = state_int(&host, "battle.turn");
    freeze(&nodes->nodes[0]);
    usleep((CLUSTER_LEASE_MS + 200) * 1000);
    kill(nodes->nodes[0].child.pid, SIGCONT);
    player_choose(&host);
    assert_true(state_int(&host, "battle.turn") > turn);
    player_close(&host);
}

static void play_waits_while_the_database_is_down(void **state)
{
    cluster *nodes = *state;
    player host = start_battle(&nodes->nodes[0]);
    int64_t turn = state_int(&host, "battle.turn");
    assert_int_equal(cluster_health(nodes, 0), 200);
    test_postgres_stop(&nodes->database, SIGINT);
    assert_string_equal(player_try(&host, "'type':'battle.act','action':'pass'"), "storage_failed");
    assert_int_equal(cluster_health(nodes, 0), 503);
    AWAIT(cluster_health(nodes, 1) == 503);

    test_postgres_start(&nodes->database);
    AWAIT(cluster_health(nodes, 0) == 200 && cluster_health(nodes, 1) == 200);
    player_ask(&host, "'type':'state.get'");
    assert_int_equal(state_int(&host, "battle.turn"), turn);
    player_choose(&host);
    assert_true(state_int(&host, "battle.turn") > turn);
    player_close(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLUSTER_TEST(every_node_leads_to_a_public_room),
        CLUSTER_TEST(a_battle_goes_on_at_once_after_sigterm_and_any_node_has_its_replay),
        CLUSTER_TEST(a_node_that_wakes_late_acknowledges_nothing),
        CLUSTER_TEST(a_node_that_wakes_late_shows_no_old_state),
        CLUSTER_TEST(a_node_that_wakes_before_anyone_adopts_goes_on),
        CLUSTER_TEST(play_waits_while_the_database_is_down),
    };
    return cmocka_run_group_tests(tests, cluster_create, cluster_destroy);
}
