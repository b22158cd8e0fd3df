/* Scripted battles on the real server. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/check.h"
#include "tests/support/player.h"
#include "tests/support/scratch.h"

static const char staples[] = ONCEMORE_SOURCE_DIR "/examples/staples";
static buffer output;

static player start_against(const test_server *server, const char *foes)
{
    player me = player_connect(server);
    player_ask(&me, "'type':'room.create','name':'Ada','seed':'a','clock':'manual'");
    player_ask(&me, "'type':'battle.start','enemies':[%s]", foes);
    player_settle(&me);
    return me;
}

static void resume(player *me, const test_server *server)
{
    player_close(me);
    me->link = player_connect(server).link;
    player_ask(me, "'type':'room.resume','room':'%s','token':'%s'", me->room, me->token);
    player_settle(me);
}

/* Leaves the replay in `output` and in the file whose path it gives. */
static const char *save_replay(const test_server *server, const player *me)
{
    char path[64];
    snprintf(path, sizeof path, "/replays/%s.json", state_text(me, "battle.replay"));
    assert_int_equal(server_get(server, path, &output), 200);
    const char *file = scratch_path("replay.json");
    write_file(file, buffer_span(&output));
    return file;
}

static int verify(const char *file, const char *flag, const char *value)
{
    return run_command(&output, "'%s' replay --verify %s '%s' '%s'", ONCEMORE_PROGRAM, flag, value,
                       file);
}

/* Gives the replay's steps. After a kill the server has only the pack that it stored. */
static char *play_through(const char *name, bool kills)
{
    const char *store = scratch_path("%s.db", name);
    test_server server = SERVE("--db", store, "--test-mode", "--data", staples);
    player me = start_against(&server, "'Lich','Siege Golem','Bone Caller','Clockwork Owl'");
    for (int turn = 0; !*state_text(&me, "battle.outcome"); turn++) {
        player_choose(&me);
        if (!kills || turn >= 8)
            continue;
        server_kill(&server);
        server = SERVE("--db", store, "--test-mode");
        resume(&me, &server);
    }
    const char *file = save_replay(&server, &me);
    char *steps = strdup(strstr(buffer_text(&output), "\"steps\":"));
    assert_int_equal(verify(file, "--data", staples), 0);
    player_close(&me);
    server_stop(&server);
    return steps;
}

static void kill_9_after_each_move_changes_nothing(void **state)
{
    (void)state;
    char *undisturbed = play_through("calm", false), *killed = play_through("killed", true);
    assert_contains(killed, "\"kind\":\"summoned\"");
    assert_contains(killed, "\"kind\":\"transformed\"");
    assert_contains(killed, "Boulder Toss");
    assert_string_equal(killed, undisturbed);
    free(undisturbed);
    free(killed);
}

/* A Hero, and a Parrot with this `onturn`. */
static test_server serve_parrot(const char *store, const char *body)
{
    const char *folder =
        scratch_pack("parrot", "{'format':2}",
                     "[{'name':'Hero','playable':true,'maxHp':99,'stats':{'DEXTERITY':20}},"
                     "{'name':'Parrot','maxHp':9999,'attackWeight':0,'script':'parrot'}]");
    output.length = 0;
    buffer_add_format(&output, "return {onturn = function(battle, self)\n%s end}", body);
    write_file(scratch_path("parrot/scripts/parrot.lua"), buffer_span(&output));
    return SERVE("--db", store, "--test-mode", "--data", folder);
}

static void pass(player *me)
{
    player_ask(me, "'type':'battle.act','action':'pass'");
    player_settle(me);
}

static void a_weapons_script_follows_its_attack_and_may_use_a_formula(void **state)
{
    (void)state;
    const char *folder = scratch_pack(
        "armed", "{'rules':{'stats':[{'name':'might','default':7}],'hit':100,'crit':0}}",
        "[{'name':'Hero','playable':true,'maxHp':99,'weapon':'Fang'},{'name':'Post','maxHp':99,'"
        "attackWeight':0}]");
    output.length = 0;
    add_with_quotes(&output, "{'name':'Fang','script':'fang','attacks':[{'name':'Bite','damageType'"
                             ":'TRUE','formula':5}]}");
    write_file(scratch_path("armed/items/fang.json"), buffer_span(&output));
    output.length = 0;
    buffer_add_text(&output, "return {activate = function(battle, caster, targets)\n"
                             "battle:damage(targets[1], {element = 'TRUE', formula = '2 * a.might "
                             "+ (b.hp == 94)'}) end}");
    write_file(scratch_path("armed/scripts/fang.lua"), buffer_span(&output));
    test_server server = SERVE("--db", "none", "--test-mode", "--data", folder);
    player me = start_against(&server, "'Post'");
    player_ask(&me, "'type':'battle.act','action':'attack','targetindex':1");
    assert_int_equal(state_int(&me, "battle.participants.1.hp"), 99 - 5 - 15);
    player_close(&me);
    server_stop(&server);
}

static void a_bad_script_is_logged_once_for_all_rooms(void **state)
{
    (void)state;
    test_server server = serve_parrot("none", "while true do end");
    for (int room = 0; room < 2; room++) {
        player me = start_against(&server, "'Parrot'");
        pass(&me);
        player_ask(&me, "'type':'battle.act','action':'pass'");
        assert_string_equal(state_text(&me, "battle.turns.1.0.kind"), "fizzle");
        player_close(&me);
    }
    server_stop(&server);
    buffer log = read_whole_file(server.log_path);
    const char *line = strstr(buffer_text(&log), "script_failed");
    assert_non_null(line);
    assert_contains(line, "parrot.lua line=2");
    assert_null(strstr(line + 1, "script_failed"));
    buffer_free(&log);
}

static void a_script_and_the_replay_know_who_took_a_bots_seat(void **state)
{
    (void)state;
    const char *store = scratch_path("parrot.db");
    test_server server = serve_parrot(store, "battle:say(battle:enemies(self)[2].name)");
    player me = player_connect(&server), friend = player_connect(&server);
    player_ask(&me, "'type':'room.create','name':'Ada'");
    for (int bots = 0; bots < 3; bots++)
        player_ask(&me, "'type':'room.addbot'");
    player_ask(&me, "'type':'battle.start','enemies':['Parrot']");
    player_ask(&friend, "'type':'room.join','room':'%s','name':'Bo'", me.room);
    assert_string_equal(state_text(&friend, "battle.participants.1.name"), "Bo");
    player_ask(&friend, "'type':'hero.auto','on':true");
    for (int round = 0; round < 2; round++) {
        pass(&me);
        server_kill(&server);
        server = SERVE("--db", store, "--test-mode");
        resume(&me, &server);
    }
    player_ask(&me, "'type':'battle.retreat'");

    const char *file = save_replay(&server, &me), *said = "\"text\":\"Bo\"";
    assert_contains(buffer_text(&output), "\"seated\":[{\"seat\":1,\"name\":\"Bo\"}]");
    assert_contains(output.data, said);
    assert_contains(strstr(output.data, said) + 1, said);
    assert_int_equal(verify(file, "--data", scratch_path("parrot")), 0);
    player_close(&me);
    player_close(&friend);
    server_stop(&server);
}

static void a_modded_replay_gets_its_pack_from_the_server(void **state)
{
    (void)state;
    test_server server = SERVE("--db", "none", "--test-mode", "--data", staples);
    player me = start_against(&server, "'Bone Caller'");
    pass(&me);
    player_ask(&me, "'type':'battle.retreat'");
    const char *file = save_replay(&server, &me), *bundle = scratch_path("bundle.json");
    char text[LINK_ADDRESS_BYTES];
    snprintf(text, sizeof text, "/packs/%.64s.json", strstr(buffer_text(&output), "\"hash\":") + 8);
    assert_int_equal(server_get(&server, text, &output), 200);
    write_file(bundle, buffer_span(&output));

    assert_int_equal(verify(file, "--data", "builtin"), 1);
    assert_contains(output.data, "--server");
    assert_int_equal(verify(file, "--pack", bundle), 0);
    assert_int_equal(verify(file, "--pack", file), 1);
    link_address_format(link_destination(me.link), text);
    assert_int_equal(verify(file, "--server", text), 0);
    player_close(&me);
    server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kill_9_after_each_move_changes_nothing),
        cmocka_unit_test(a_weapons_script_follows_its_attack_and_may_use_a_formula),
        cmocka_unit_test(a_bad_script_is_logged_once_for_all_rooms),
        cmocka_unit_test(a_script_and_the_replay_know_who_took_a_bots_seat),
        cmocka_unit_test(a_modded_replay_gets_its_pack_from_the_server),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    buffer_free(&output);
    return failed;
}
