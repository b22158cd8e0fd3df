/* The line interface, against the real server. */
#include <signal.h>
#include <stdio.h>

#include "common/text/alloc.h"
#include "tests/terminal/fixture.h"

static process *run_script(fixture *fixture, const char *script)
{
    process *ada = PLAY(fixture, "--name", "Ada", "--data", TEST_PACK);
    process_type(ada, script);
    assert_int_equal(process_finish(ada), 0);
    return ada;
}

static void play_sets_out_on_the_first_journey_with_three_bots(void **state)
{
    process *ada = PLAY(*state, "--name", "Ada");
    process_type(ada, "play\n1\n");
    assert_int_equal(process_finish(ada), 0);
    assert_int_equal(count_in(ada->text.data, "A bot joins"), 3);
    process_expect(ada, "(story), stop 1 of");
    process_expect(ada, "To battle");
}

static void the_packs_of_a_solo_game_may_also_be_named_by_pack(void **state)
{
    process *ada = PLAY(*state, "--name", "Ada", "--pack", TEST_PACK);
    process_type(ada, "solo Gambler\n");
    process_expect(ada, "To battle: Two slimes");
}

static void a_whole_script_plays_a_battle_and_shows_its_rewards(void **state)
{
    process *ada = run_script(*state, "hero Mage\ncreate\nstart 1\ncast spark at slime b\n4");
    process_expect(ada, "Slime B: HP 60/60 weak:fire");
    process_expect(ada, "2) Spark (WEAK 1 SP) - [fire, one foe] A small flame.");
    process_expect(ada, "3) Meteor (999 SP) - blocked: you cannot pay its cost.");
    process_expect(ada, " WEAK DOWN");
    process_expect(ada, " ONCE MORE");
    process_expect(ada, "Slime B: HP 20/60 DOWN");
    process_expect(ada, "VICTORY Each hero gains 40 XP.");
    process_expect(ada, "Loot: Tonic ×2");
    process_expect(ada, "Ada reaches level 2 and learns Mend.");
}

static void an_option_with_several_targets_asks_for_one(void **state)
{
    process *ada = run_script(*state, "hero Mage\ncreate\nstart 1\n2\n2\n2 1\n");
    process_expect(ada, "Spark: on whom?");
    process_expect(ada, "2) Slime B (WEAK 60 HP)");
    process_expect(ada, "Slime B: HP 20/60");
    process_expect(ada, "Slime A: HP 20/60");
}

static void mistakes_are_explained_and_the_script_goes_on(void **state)
{
    process *ada =
        run_script(*state, "attack\ndance\n99999999999999999999\r\n\n# note\nhero Mage\n"
                           "create\nattack\nstart 77\nstart 1\n3\ncast Agi\n2 Ada\nroll\n"
                           "say done\nquit\nsay never\n");
    process_expect(ada, "! You are not in a room");
    process_expect(ada, "! There is no command \"dance\"");
    process_expect(ada, "! There is no such option.");
    process_expect(ada, "! There is no battle going on.");
    process_expect(ada, "! Meteor: you cannot pay its cost.");
    process_expect(ada, "! You have no spell \"Agi\".");
    process_expect(ada, "! Spark cannot be aimed at \"Ada\".");
    process_expect(ada, "<Ada> done");
    assert_int_equal(count_in(ada->text.data, "\n! "), 9);
    assert_null(strstr(ada->text.data, "never"));
}

static void an_endless_line_is_refused_whole(void **state)
{
    buffer script = {0};
    for (int i = 0; i < 4000; i++)
        buffer_add_text(&script, "quit ");
    buffer_add_text(&script, "\nhelp\n");
    process *ada = run_script(*state, buffer_text(&script));
    buffer_free(&script);
    process_expect(ada, "! A line has at most 4096 bytes.");
    process_expect(ada, "Start a battle with three bots");
}

static void gear_moves_between_the_bag_and_the_hero(void **state)
{
    process *ada = run_script(*state, "hero Mage\ncreate\nstart 1\ncast Nova\nequip Cap\nlook\n"
                                      "unequip helmet\nbag\n");
    process_expect(ada, "host (Cap)");
    process_expect(ada, "Keeps the rain off.");
}

static void dice_wait_for_their_cooldown_and_can_be_shared(void **state)
{
    process *ada = run_script(*state, "hero Gambler\ncreate\nbot Mage\nroll 3\nlook\n"
                                      "share Mage 2\nlook\n");
    process_expect(ada, " 3/60  +4.5% crit");
    process_expect(ada, " 1/60  +1.5% crit");
    assert_null(strstr(ada->text.data, "\n! "));
}

static void two_scripts_and_a_spectator_share_a_battle(void **state)
{
    fixture *fixture = *state;
    char code[CODE_BYTES];
    fixture_serve(fixture, NULL);
    process *ada = fixture_host(fixture, "create\n", code);
    process *eve = PLAY(fixture, "--name", "Eve", "--spectate", fixture_invite(fixture, code));
    process_expect(eve, "You are watching");
    process *bo = PLAY(fixture, "--name", "Bo", "--hero", "Gambler", fixture_invite(fixture, code));
    process_type(ada, "wait players 2\nstart 1\npass\nwait\ncast Nova\n");
    process_type(bo, "wait battle\nwait\nsay よし\npass\nwait end\n");
    process_type(eve, "wait end\n");
    for (process **each = (process *[]){bo, ada, eve, NULL}; *each; each++) {
        assert_int_equal(process_finish(*each), 0);
        process_expect(*each, "<Bo> よし");
        process_expect(*each, "VICTORY");
    }
}

static void public_rooms_are_listed_and_quick_joined(void **state)
{
    fixture *fixture = *state;
    char code[CODE_BYTES];
    fixture_serve(fixture, NULL);
    process *ada = fixture_host(fixture, "create public\n", code);
    process_type(PLAY(fixture, "--name", "Bo", fixture->address), "list\n1\n");
    process_expect(ada, "Bo joins");
    process_type(PLAY(fixture, "--name", "Cy", fixture->address), "quick\n");
    process_expect(ada, "Cy joins");
}

static void a_kicked_player_stays_out_and_a_locked_room_admits_nobody(void **state)
{
    fixture *fixture = *state;
    char code[CODE_BYTES];
    fixture_serve(fixture, NULL);
    process *ada = fixture_host(fixture, "create\n", code);
    process *bo = PLAY(fixture, "--name", "Bo", fixture_invite(fixture, code));
    process_expect(bo, "You are Bo");
    process_type(ada, "lock\nkick bo\n");
    process_expect(bo, "The host removed you");
    assert_int_equal(process_finish(bo), 1);
    bo = PLAY(fixture, "--name", "Bo", fixture_invite(fixture, code));
    assert_int_equal(process_finish(bo), 1);
    process_expect(bo, "locked");
}

static void a_replaced_client_gives_way(void **state)
{
    fixture *fixture = *state;
    char code[CODE_BYTES], script[64];
    fixture_serve(fixture, NULL);
    process *old = fixture_host(fixture, "create\n", code), *new = PLAY(fixture, fixture->address);
    snprintf(script, sizeof script, "continue %s\n", code);
    process_type(new, script);
    process_expect(old, "taken over from another window");
    assert_int_equal(process_finish(old), 1);
    process_type(new, "say mine\n");
    process_expect(new, "<Ada> mine");
}

static void creating_a_room_takes_the_servers_password(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, WORDS("--password", "open sesame"));
    process *ada = PLAY(fixture, "--name", "Ada", "--password", "wrong", fixture->address);
    process_type(ada, "create\npassword open sesame\ncreate\n");
    process_expect(ada, "\n! ");
    process_expect(ada, "You are Ada");
}

static void players_and_spectators_outlast_a_killed_server(void **state)
{
    fixture *fixture = *state;
    char code[CODE_BYTES];
    fixture_serve(fixture, NULL);
    process *ada = fixture_host(fixture, "create\nstart 1\n2 1\n", code);
    process_expect(ada, "Slime A: HP 20/60");
    process *eve = PLAY(fixture, "--name", "Eve", "--spectate", fixture_invite(fixture, code));
    process_expect(eve, "You are watching");
    child_server_stop(&fixture->server, SIGKILL);
    process_expect(ada, "Connection lost");
    process_type(ada, "look\n");
    fixture_serve(fixture, NULL);
    process_expect(ada, "Slime A: HP 20/60");
    process_expect(eve, "Reconnected.");
    process_type(ada, "cast Nova\n");
    process_expect(eve, "VICTORY");
}

static void a_wrong_call_gets_one_line_and_status_2(void **state)
{
    process *ada = PLAY(*state, "127.0.0.1:99999");
    assert_int_equal(process_finish(ada), 2);
    process_expect(ada, "is not an address");
    assert_int_equal(count_in(ada->text.data, "\n"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(play_sets_out_on_the_first_journey_with_three_bots),
        FIXTURE_TEST(the_packs_of_a_solo_game_may_also_be_named_by_pack),
        FIXTURE_TEST(a_whole_script_plays_a_battle_and_shows_its_rewards),
        FIXTURE_TEST(an_option_with_several_targets_asks_for_one),
        FIXTURE_TEST(mistakes_are_explained_and_the_script_goes_on),
        FIXTURE_TEST(an_endless_line_is_refused_whole),
        FIXTURE_TEST(gear_moves_between_the_bag_and_the_hero),
        FIXTURE_TEST(dice_wait_for_their_cooldown_and_can_be_shared),
        FIXTURE_TEST(two_scripts_and_a_spectator_share_a_battle),
        FIXTURE_TEST(public_rooms_are_listed_and_quick_joined),
        FIXTURE_TEST(a_kicked_player_stays_out_and_a_locked_room_admits_nobody),
        FIXTURE_TEST(a_replaced_client_gives_way),
        FIXTURE_TEST(creating_a_room_takes_the_servers_password),
        FIXTURE_TEST(players_and_spectators_outlast_a_killed_server),
        FIXTURE_TEST(a_wrong_call_gets_one_line_and_status_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
