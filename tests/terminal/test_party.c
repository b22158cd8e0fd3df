/* One player with several heroes, choosing the fight, and an evening without surprises. */
#include <signal.h>
#include <stdio.h>

#include "tests/terminal/puppet.h"
#include "tests/terminal/window.h"

static void one_player_finishes_a_journey_with_four_heroes(void **state)
{
    process *ada = PLAY(*state, "--name", "Ada", "--data", TEST_PACK, "--data", EPIC_PACK);
    process_type(ada, "hero Gambler\ncreate\nbot Knight\nbot Mage\nbot Mage\ncommand all\n"
                      "journey 1\n");
    process_expect(ada, "A stroll (story), stop 1 of 2");
    bool fight_is_first =
        strstr(process_expect(ada, "  1) "), "Two slimes") == ada->text.data + ada->found;
    process_type(ada, fight_is_first ? "vote 1\n" : "vote 2\n");
    static const char four_passes[] = "pass\npass\npass\npass\n";
    process_type(ada, four_passes);
    process_type(ada, "cast Nova\nvote 1\n");
    process_type(ada, four_passes);
    process_type(ada, "cast Nova\n");
    assert_int_equal(process_finish(ada), 0);
    for (int battle = 0; battle < 2; battle++) {
        process_expect(ada, "Your turn: Knight");
        process_expect(ada, "Your turn: Mage");
        process_expect(ada, "Your turn: Mage");
        process_expect(ada, "Your turn: Ada");
        process_expect(ada, "VICTORY");
    }
    process_expect(ada, "The party has won A stroll on story.");
    process_expect(ada, "Next: A stroll on normal.");
    assert_int_equal(count_in(ada->text.data, " passes."), 8);
}

static void a_hero_is_taken_and_returned_in_mid_battle(void **state)
{
    window ada, bo;
    window_gather(*state, &ada, &bo);
    window_command(ada, "bot Mage");
    window_command(ada, "start 2");
    EXPECT(bo, "Waiting for Ada");
    PRESS(bo, "c");
    EXPECT(bo, "Take them all");
    PRESS(bo, "2");
    EXPECT(bo, "yours", "Return them all");
    PRESS(bo, "Escape");
    window_command(ada, "pass");
    EXPECT(bo, "Your turn: Mage");
    EXPECT(ada, "Waiting for Bo as Mage");
    window_command(bo, "release all");
    EXPECT(bo, "Your turn", "!Your turn:", "hits Dummy");
}

static void a_commanded_hero_rolls_its_own_dice(void **state)
{
    process *ada = PLAY(*state, "--name", "Ada", "--data", TEST_PACK);
    process_type(ada, "hero Mage\ncreate\nbot Gambler\ncommand Gambler\nroll 2\nlook\n");
    process_expect(ada, "Gambler's Dice stacks rise to 2");
    process_expect(ada, "led by Ada");
}

static void the_host_chooses_an_encounter_and_everyone_sees_its_foes(void **state)
{
    window ada, bo;
    window_gather(*state, &ada, &bo);
    window_command(ada, "encounter");
    EXPECT(ada, "Plan an encounter", "Slime, Slime.");
    PRESS(ada, "2");
    EXPECT(bo, "Next: Practice", "Foes Dummy");
    window_command(ada, "start");
    EXPECT(bo, "Round 1", "Practice");
}

static void a_tie_says_how_it_was_settled(void **state)
{
    fixture *fixture = *state;
    char code[CODE_BYTES];
    fixture_serve(fixture, WORDS("--data", EPIC_PACK));
    process *ada = fixture_host(fixture, "create\n", code);
    process *bo = PLAY(fixture, "--name", "Bo", fixture_invite(fixture, code));
    process_type(ada, "wait players 2\njourney 1\nvote 1\n");
    process_expect(bo, "Where next?");
    process_type(bo, "vote 2\n");
    process_expect(bo, "tie");
}

static void an_invitation_has_an_address_for_friends_or_says_so(void **state)
{
    fixture *fixture = *state;
    char code[CODE_BYTES];
    fixture_serve(fixture, NULL);
    process *ada = fixture_host(fixture, "create\ninvite\n", code);
    process_expect(ada, "no address that a friend can open");
    assert_int_equal(process_finish(ada), 0);
    assert_null(strstr(ada->text.data, "▀"));

    child_server_stop(&fixture->server, SIGTERM);
    fixture_serve(fixture, WORDS("--public-url", "https://game.example"));
    ada = fixture_host(fixture, "create\ninvite\n", code);
    process_expect(ada, "Invite a friend\nhttps://game.example/r/");
    /* The quiet zone, and then the top of a finder pattern. */
    process_expect(ada, "██████████████████████████\n██ ▄▄▄▄▄ █");
}

static void a_question_goes_when_what_it_showed_has_changed(void **state)
{
    window ada, bo;
    window_gather(*state, &ada, &bo);
    window_command(ada, "leave");
    EXPECT(ada, "The others go on without you");
    window_command(bo, "leave");
    PRESS(bo, "Down", "Enter");
    EXPECT(ada, "nothing was done", "Lobby");
}

/* The room may change while the answer is on its way, so the server must check too. */
static void an_answer_carries_what_its_question_showed(void **state)
{
    fixture *fixture = *state;
    puppet server = puppet_listen();
    snprintf(fixture->address, sizeof fixture->address, "%s/r/ABCDEF", server.address);
    window ada = window_open_as(fixture, "Ada", "Mage", fixture->address);
    puppet_seat(&server, "Wolf");
    window_command(ada, "leave");
    EXPECT(ada, "the room is deleted");
    PRESS(ada, "Down", "Enter");
    assert_contains(puppet_expect(&server, "room.leave"), "\"last\":true");
    puppet_close(&server);
}

static void a_change_of_hero_asks_before_it_takes_gear_off_a_friend(void **state)
{
    window ada, bo;
    window_gather_with(*state, WORDS("--data", EPIC_PACK), &ada, &bo);
    window_command(ada, "hero Knight");
    window_command(ada, "unequip weapon");
    EXPECT(bo, "Bag Stick");
    window_command(bo, "equip Stick");
    EXPECT(ada, "Stick", "!Bag Stick", "Knight");
    EXPECT(bo, "Stick", "!Bag Stick");
    window_command(ada, "hero Gambler");
    EXPECT(ada, "Change hero?", "Bo loses the Stick.");
    PRESS(ada, "Down", "Enter");
    EXPECT(ada, "Ada is now the Gambler");
}

static void the_room_shows_that_it_is_public_and_the_host_can_change_it(void **state)
{
    window ada, bo;
    window_gather(*state, &ada, &bo);
    window_command(ada, "public");
    EXPECT(bo, "public  Room");
    PRESS(ada, "m");
    EXPECT(ada, "Make it private");
}

static void repeated_chat_lines_that_were_missed_all_show(void **state)
{
    fixture *fixture = *state;
    puppet server = puppet_listen();
    snprintf(fixture->address, sizeof fixture->address, "%s/r/ABCDEF", server.address);
    process *ada = PLAY(fixture, "--name", "Ada", fixture->address);
    puppet_seat(&server, "Wolf");
    puppet_send(&server, "{'type':'chat','seat':1,'name':'Bo','text':'go','line':7}");
    process_expect(ada, "<Bo> go");
    puppet_hang_up(&server);
    puppet_greet(&server);
    assert_contains(puppet_expect(&server, "room.resume"), "\"key\"");
    puppet_send_battle(&server, 1, "Wolf");
    puppet_reply(&server, "ok", "'room':'ABCDEF','seat':0");
    puppet_expect(&server, "room.history");
    puppet_reply(&server, "ok",
                 "'chat':[{'seat':1,'name':'Bo','text':'go','line':7},"
                 "{'seat':1,'name':'Bo','text':'go','line':8}]");
    assert_int_equal(process_finish(ada), 0);
    assert_int_equal(count_in(ada->text.data, "<Bo> go"), 2);
    puppet_close(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(one_player_finishes_a_journey_with_four_heroes),
        FIXTURE_TEST(a_hero_is_taken_and_returned_in_mid_battle),
        FIXTURE_TEST(a_commanded_hero_rolls_its_own_dice),
        FIXTURE_TEST(the_host_chooses_an_encounter_and_everyone_sees_its_foes),
        FIXTURE_TEST(a_tie_says_how_it_was_settled),
        FIXTURE_TEST(an_invitation_has_an_address_for_friends_or_says_so),
        FIXTURE_TEST(a_question_goes_when_what_it_showed_has_changed),
        FIXTURE_TEST(an_answer_carries_what_its_question_showed),
        FIXTURE_TEST(a_change_of_hero_asks_before_it_takes_gear_off_a_friend),
        FIXTURE_TEST(the_room_shows_that_it_is_public_and_the_host_can_change_it),
        FIXTURE_TEST(repeated_chat_lines_that_were_missed_all_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
