/* The full screen under hasty hands, and on the player's time. */
#include <signal.h>

#include "tests/terminal/window.h"

static void a_held_enter_neither_skips_the_result_nor_starts_a_battle(void **state)
{
    window ada = window_start_battle(*state, NULL, "Ada", "start 1");
    PRESS(ada, "Down", "Down", "Down");
    window_tmux(ada, "send-keys", WORDS("-N", "200", "Enter"));
    EXPECT(ada, "VICTORY", "go on");
    PRESS(ada, "Space");
    window_tmux(ada, "send-keys", WORDS("-N", "50", "Enter"));
    window_command(ada, "say done");
    assert_int_equal(count_in(EXPECT(ada, "<Ada> done", "Lobby", "1-9 ↑↓ choose"), "To battle"), 0);
}

static void a_second_press_does_not_equip_what_took_the_items_place(void **state)
{
    window ada = window_start_epic(*state, "start 1");
    window_win(ada, "cast Nova");
    PRESS(ada, "b");
    EXPECT(ada, "5 Sword");
    PRESS(ada, "5", "5");
    EXPECT(ada, "4 Sword");
    window_command(ada, "say done");
    EXPECT(ada, "<Ada> done", "4 Sword", "!armor │");
}

static void a_doubled_key_does_not_fire_a_move_at_the_first_target(void **state)
{
    window ada = window_start_battle(*state, NULL, "Ada", "start 1");
    PRESS(ada, "Down", "Enter", "Enter", "Escape", "2", "2");
    PRESS(ada, "t", "hello", "Enter", "Enter");
    window_command(ada, "say done");
    EXPECT(ada, "<Ada> done", "Spark: on whom?", "!hits");
}

static void escape_from_the_targets_keeps_the_chosen_move(void **state)
{
    window ada = window_start_battle(*state, NULL, "Ada", "start 1");
    PRESS(ada, "2");
    EXPECT(ada, "Spark: on whom?");
    PRESS(ada, "Escape");
    EXPECT(ada, "▶2 Spark");
}

static void what_cannot_be_undone_says_what_is_lost_and_asks(void **state)
{
    window ada, bo;
    window_gather(*state, &ada, &bo);
    window_command(ada, "kick Bo");
    EXPECT(ada, "Remove Bo?", "Bo loses their seat and their level 1 Gambler", "▶1 No");
    PRESS(ada, "2", "2");
    EXPECT(ada, "▶2 Yes");
    PRESS(ada, "Enter");
    EXPECT(bo, "The host removed you");
    PRESS(ada, "q", "3");
    EXPECT(ada, "Leave for good?", "the room is deleted");
    PRESS(ada, "Enter");
    EXPECT(ada, "Lobby");
    window_command(ada, "leave");
    PRESS(ada, "Down", "Enter");
    EXPECT(ada, "Create a room");
}

static void auto_makes_one_choice_at_a_time_and_ends_with_the_battle(void **state)
{
    window ada = window_start_battle(*state, NULL, "Ada", "start 2");
    PRESS(ada, "a");
    EXPECT(ada, "AUTO", "hits Dummy");
    PRESS(ada, "a");
    EXPECT(ada, "Your turn", "!AUTO");
    PRESS(ada, "a");
    window_command(ada, "retreat");
    EXPECT(ada, "Retreat?");
    PRESS(ada, "Down", "Enter");
    EXPECT(ada, "DEFEAT", "!AUTO");
}

static void a_guest_sees_the_result_though_the_host_has_started_again(void **state)
{
    window ada, bo;
    window_gather(*state, &ada, &bo);
    window_command(ada, "start 1");
    EXPECT(bo, "Waiting for Ada");
    pid_t guest = window_game(bo);
    kill(guest, SIGSTOP);
    window_win(ada, "cast Nova");
    window_command(ada, "start 2");
    EXPECT(ada, "Your turn", "Dummy");
    kill(guest, SIGCONT);
    EXPECT(bo, "The next battle has begun", "Each hero gains 40 XP", "Loot: Tonic ×2");
}

static void an_overdue_answer_is_shown(void **state)
{
    fixture *fixture = *state;
    window ada, bo;
    window_gather(fixture, &ada, &bo);
    kill(fixture->server.pid, SIGSTOP);
    window_command(ada, "say anyone?");
    EXPECT(ada, "NO ANSWER");
    kill(fixture->server.pid, SIGCONT);
    EXPECT(ada, "<Ada> anyone?", "!NO ANSWER");
}

static void a_game_started_while_the_server_is_down_recovers(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, NULL);
    child_server_stop(&fixture->server, SIGTERM);
    window ada = window_open(fixture, "ada", NULL, WORDS(fixture->address));
    EXPECT(ada, "Trying again: cannot connect");
    PRESS(ada, "Enter");
    fixture_serve(fixture, NULL);
    EXPECT(ada, "Lobby");
}

static void options_promise_only_what_the_server_does(void **state)
{
    window ada = window_start_epic(*state, "fight Slime, Ember");
    EXPECT(ada, "WEAK 1 SP", "no use ×1");
    PRESS(ada, "2");
    EXPECT(ada, "WEAK 60 HP", "immune 500 HP");
    PRESS(ada, "1");
    EXPECT(ada, "Your turn", "DOWN", "Ember: immune.", "!WEAK 1 SP");
}

static void a_foes_fourth_weakness_is_on_the_screen(void **state)
{
    window ada = window_start_epic(*state, "fight Wisp");
    EXPECT(ada, "weak:piercing,fire,wind,ice");
}

static void auto_plays_on_after_the_server_has_crashed(void **state)
{
    fixture *fixture = *state;
    window ada, bo;
    window_gather(fixture, &ada, &bo);
    window_command(ada, "start 2");
    EXPECT(bo, "Waiting for Ada");
    PRESS(bo, "a");
    EXPECT(ada, "Bo lets the bot play");
    fixture_restart(fixture);
    window_command(ada, "pass");
    EXPECT(ada, "Ada passes", "Bo's");
    EXPECT(bo, "AUTO", "Waiting for Ada");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_held_enter_neither_skips_the_result_nor_starts_a_battle),
        FIXTURE_TEST(a_second_press_does_not_equip_what_took_the_items_place),
        FIXTURE_TEST(a_doubled_key_does_not_fire_a_move_at_the_first_target),
        FIXTURE_TEST(escape_from_the_targets_keeps_the_chosen_move),
        FIXTURE_TEST(what_cannot_be_undone_says_what_is_lost_and_asks),
        FIXTURE_TEST(auto_makes_one_choice_at_a_time_and_ends_with_the_battle),
        FIXTURE_TEST(a_guest_sees_the_result_though_the_host_has_started_again),
        FIXTURE_TEST(an_overdue_answer_is_shown),
        FIXTURE_TEST(a_game_started_while_the_server_is_down_recovers),
        FIXTURE_TEST(options_promise_only_what_the_server_does),
        FIXTURE_TEST(a_foes_fourth_weakness_is_on_the_screen),
        FIXTURE_TEST(auto_plays_on_after_the_server_has_crashed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
