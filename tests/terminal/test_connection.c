/* What the client does when a server drops it, sends it on, or misbehaves. */
#include <stdio.h>

#include "tests/terminal/puppet.h"
#include "tests/terminal/window.h"

#define HOSTILE "x\\u001b]0;owned\\u0007\\u009b2J\\r\\u0014\\u202ey"
#define HOSTILE_SHOWN "x\uFFFD]0;owned\uFFFD\uFFFD2J\uFFFD\uFFFD\uFFFDy"

static const char *invite(fixture *fixture, const puppet *server)
{
    snprintf(fixture->link, sizeof fixture->link, "%s/r/ABCDEF", server->address);
    return fixture->link;
}

static process *seat_ada(fixture *fixture, puppet *server, const char *text)
{
    process *ada = PLAY(fixture, invite(fixture, server));
    puppet_seat(server, text);
    process_expect(ada, "Your turn");
    return ada;
}

static void resume(puppet *server, int turn)
{
    puppet_greet(server);
    puppet_expect(server, "\"token\":\"secret\"");
    puppet_send_battle(server, turn, "Wolf");
    puppet_reply(server, "ok", "'room':'ABCDEF','seat':0");
}

static void answer_moved(puppet *server, const puppet *owner)
{
    char fields[128];
    snprintf(fields, sizeof fields, "'code':'moved','address':'%s'", owner->address);
    puppet_reply(server, "error", fields);
}

static void an_unanswered_act_is_resent_with_its_own_turn(void **state)
{
    puppet server = puppet_listen();
    process *ada = seat_ada(*state, &server, "Wolf");
    process_type(ada, "attack\n");
    puppet_expect(&server, "\"turn\":5");
    puppet_hang_up(&server);
    resume(&server, 7);
    assert_non_null(strstr(puppet_expect(&server, "battle.act"), "\"turn\":5"));
    puppet_reply(&server, "error", "'code':'stale_turn','message':'Too late.'");
    puppet_recall(&server);
    assert_int_equal(process_finish(ada), 0);
    assert_null(strstr(ada->text.data, "\n! "));
    puppet_close(&server);
}

static void an_unanswered_chat_line_is_reported_and_not_said_twice(void **state)
{
    puppet server = puppet_listen();
    process *ada = seat_ada(*state, &server, "Wolf");
    process_type(ada, "say first\nsay second\n");
    puppet_expect(&server, "first");
    puppet_hang_up(&server);
    resume(&server, 5);
    puppet_recall(&server);
    puppet_expect(&server, "second");
    process_expect(ada, "may not have arrived");
    puppet_close(&server);
}

static void moved_is_followed_and_a_dead_node_leads_back_to_the_first(void **state)
{
    puppet first = puppet_listen(), owner = puppet_listen();
    process *ada = PLAY(*state, invite(*state, &first));
    puppet_greet(&first);
    puppet_expect(&first, "room.join");
    answer_moved(&first, &owner);
    puppet_seat(&owner, "Wolf");
    process_expect(ada, "Your turn");

    puppet_send(&owner, "{'type':'bye','reason':'moved'}");
    puppet_close(&owner);
    puppet_greet(&first);
    puppet_expect(&first, "room.resume");
    answer_moved(&first, &owner);
    resume(&first, 5);
    puppet_recall(&first);
    process_expect(ada, "Reconnected.");
    assert_int_equal(process_finish(ada), 0);
    puppet_close(&first);
}

static void a_resume_that_the_store_refuses_is_tried_again(void **state)
{
    puppet server = puppet_listen();
    process *ada = seat_ada(*state, &server, "Wolf");
    puppet_hang_up(&server);
    puppet_greet(&server);
    puppet_expect(&server, "room.resume");
    puppet_reply(&server, "error", "'code':'storage_failed','message':'The store is down.'");
    resume(&server, 5);
    process_expect(ada, "Reconnected.");
    puppet_close(&server);
}

static void a_patch_is_applied_and_one_that_does_not_fit_brings_a_fresh_state(void **state)
{
    puppet server = puppet_listen();
    process *ada = seat_ada(*state, &server, "Wolf");
    puppet_send(&server, "{'type':'patch','seq':6,'base':5,'patch':["
                         "{'op':'replace','path':'/battle/turn','value':6},"
                         "{'op':'replace','path':'/battle/participants/1/hp','value':4}]}");
    process_expect(ada, "Wolf: HP 4/9");
    puppet_send(&server, "{'type':'patch','seq':8,'base':7,'patch':[]}");
    resume(&server, 8);
    puppet_recall(&server);
    process_expect(ada, "Wolf: HP 9/9");
    puppet_close(&server);
}

static void control_characters_never_reach_a_pipe(void **state)
{
    puppet server = puppet_listen();
    process *ada = seat_ada(*state, &server, HOSTILE);
    puppet_send(&server, "{'type':'chat','name':'" HOSTILE "','text':'" HOSTILE "'}");
    process_expect(ada, "<" HOSTILE_SHOWN "> " HOSTILE_SHOWN);
    assert_int_equal(process_finish(ada), 0);
    for (const char *at = ada->text.data; *at; at++)
        assert_true((unsigned char)*at >= ' ' || *at == '\n');
    assert_null(strstr(ada->text.data, "\xc2\x9b"));
    puppet_close(&server);
}

static void control_characters_never_reach_the_screen(void **state)
{
    puppet server = puppet_listen();
    window ada = window_open(*state, "ada", NULL, WORDS("--name", "Ada", invite(*state, &server)));
    puppet_seat(&server, HOSTILE);
    puppet_send(&server, "{'type':'chat','name':'Eve','text':'" HOSTILE "'}");
    EXPECT(ada, "Your turn", "<Eve> " HOSTILE_SHOWN);
    assert_null(strstr(window_tmux(ada, "display-message", WORDS("-p", "#{pane_title}")), "owned"));
    puppet_close(&server);
}

static void an_announcement_shows_its_local_time(void **state)
{
    puppet server = puppet_listen();
    window ada = window_open(*state, "ada", WORDS("TZ=UTC-2"),
                             WORDS("--name", "Ada", invite(*state, &server)));
    puppet_seat(&server, "Wolf");
    puppet_send(&server, "{'type':'notice','text':'Back at ten.','time':25500000}");
    EXPECT(ada, "Announcement: Back at ten. (09:05)");
    puppet_close(&server);
}

static void a_dump_of_the_wrong_shape_is_survived(void **state)
{
    puppet server = puppet_listen();
    window ada = window_open(*state, "ada", NULL, WORDS("--name", "Ada", invite(*state, &server)));
    puppet_seat(&server, "Wolf");
    puppet_send(
        &server,
        "{'type':'state','state':{'room':{'phase':'battle','now':-9e15,'seats':[1,[],{}]},"
        "'battle':{'open':0,'waiting':true,'deadline':9e15,'options':[7,{'targets':[99]}],"
        "'participants':[{'seat':0,'hp':1e300,'maxhp':-5,'buildup':[1],'resistances':[200],"
        "'dice':{'stacks':9e15,'max':0}},{'seat':0},3,'x',[[]],{},{},{},{},{},{},{},{},{}],"
        "'turns':[5,[{'kind':'damage','target':13},{'kind':'damage','target':2,"
        "'caster':99,'damage':-9e15,'report':{'stacks':9e15}},{'target':4,'down':true}]]}}}");
    puppet_send(&server, "{'type':'state'}");
    puppet_send(&server, "{'type':'from the future'}");
    puppet_send(&server, "{'type':'chat','name':'Eve','text':'still here'}");
    EXPECT(ada, "Your turn");
    PRESS(ada, "i");
    EXPECT(ada, "Inspect");
    PRESS(ada, "l");
    EXPECT(ada, "still here");
    puppet_close(&server);
}

static void a_server_that_is_not_there_is_named_at_once(void **state)
{
    puppet server = puppet_listen();
    puppet_close(&server);
    process *ada = PLAY(*state, server.address);
    assert_int_equal(process_finish(ada), 1);
    process_expect(ada, "cannot connect to");
    process_expect(ada, server.address);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_unanswered_act_is_resent_with_its_own_turn),
        FIXTURE_TEST(an_unanswered_chat_line_is_reported_and_not_said_twice),
        FIXTURE_TEST(moved_is_followed_and_a_dead_node_leads_back_to_the_first),
        FIXTURE_TEST(a_resume_that_the_store_refuses_is_tried_again),
        FIXTURE_TEST(a_patch_is_applied_and_one_that_does_not_fit_brings_a_fresh_state),
        FIXTURE_TEST(control_characters_never_reach_a_pipe),
        FIXTURE_TEST(control_characters_never_reach_the_screen),
        FIXTURE_TEST(an_announcement_shows_its_local_time),
        FIXTURE_TEST(a_dump_of_the_wrong_shape_is_survived),
        FIXTURE_TEST(a_server_that_is_not_there_is_named_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
