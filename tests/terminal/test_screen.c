/* The full-screen game in tmux, against the real server. */
#include <signal.h>
#include <stdio.h>

#include "tests/terminal/window.h"

static void three_key_presses_start_a_journeys_battle_with_three_bots(void **state)
{
    window ada = window_open(*state, "ada", NULL, NULL);
    EXPECT(ada, "New game with bots");
    PRESS(ada, "Enter", "Enter");
    EXPECT(ada, "stop 1 of", "Where next?");
    PRESS(ada, "1");
    assert_true(count_in(EXPECT(ada, "Your turn", "Foes", "Party", "Attack"), " SP ") >= 4);
}

static void a_battle_is_played_with_the_keys_to_its_rewards(void **state)
{
    window ada = window_start_battle(*state, NULL, "Ada", "start 1");
    PRESS(ada, "3");
    EXPECT(ada, "Meteor: you cannot pay its cost.");
    PRESS(ada, "Up");
    EXPECT(ada, "weak:fire", "A small flame.", "WEAK 1 SP");
    PRESS(ada, "Enter");
    EXPECT(ada, "Spark: on whom?", "WEAK 60 HP");
    PRESS(ada, "Down", "Enter");
    EXPECT(ada, "Your turn", "20/60", "WEAK DOWN", "ONCE MORE", "fire■");
    PRESS(ada, "4");
    EXPECT(ada, "VICTORY", "Loot: Tonic ×2", "Ada reaches level 2", "go on");
    PRESS(ada, "Enter", "b");
    EXPECT(ada, "Equipment and bag", "Cap");
    window_command(ada, "equip Cap");
    EXPECT(ada, " helmet │");
}

static void four_heroes_and_eight_foes_fit_any_window_from_80x24(void **state)
{
    window ada = window_start_battle(*state, NULL, "勇者さくら", "start 1");
    window_win(ada, "cast Nova");
    for (int i = 0; i < 3; i++)
        window_command(ada, "bot Gambler");
    EXPECT(ada, "!free seat");
    window_command(ada, "start 3");
    const char *screen = EXPECT(ada, "Your turn", "…A ■", "…H ■", "Turn ", "Attack", "q quit");
    assert_int_equal(count_in(screen, "900/900"), 8);
    assert_int_equal(count_in(screen, "/500"), 4);
    /* Five wide characters take ten of the sixteen columns. */
    assert_non_null(strstr(screen, "▶ 勇者さくら       ■"));

    window_resize(ada, "30", "8");
    EXPECT(ada, "too small");
    for (const char *const *size = WORDS("1", "2", "13", "41", "60"); *size; size++)
        window_resize(ada, *size, *size);
    window_resize(ada, "160", "50");
    EXPECT(ada, "Ancient Bramble Guardian H ■", "level 2 Mage", "Your turn");
    window_resize(ada, "80", "24");
    EXPECT(ada, "…H ■", "Your turn", "q quit");
}

static bool has_colour(window player)
{
    const char *screen = window_styled(player);
    return strstr(screen, "[32m") || strstr(screen, ";32m");
}

static void the_game_is_in_colour(void **state)
{
    assert_true(has_colour(window_start_battle(*state, NULL, "Ada", "start 1")));
}

static void no_color_leaves_the_colour_out(void **state)
{
    assert_false(has_colour(window_start_battle(*state, WORDS("NO_COLOR=1"), "Ada", "start 1")));
}

static void the_c_locale_gets_ascii(void **state)
{
    window ada = window_start_battle(*state, WORDS("LC_ALL=C"), "Zoë", "start 1");
    for (const char *at = EXPECT(ada, "> Zo?", "##########", "- Foes -"); *at; at++)
        assert_true((unsigned char)*at < 0x80);
    PRESS(ada, "t", "héllo", "Enter");
    EXPECT(ada, "<Zo?> h?llo");
}

static void a_terminal_that_cannot_draw_gets_lines(void **state)
{
    EXPECT(window_open(*state, "dumb", WORDS("TERM=dumb"), NULL), "1) New game with bots");
    EXPECT(window_open(*state, "odd", WORDS("TERM=no-such-terminal"), NULL), "1) New game");
}

static void expect_restored(window player, pid_t server, const char *status)
{
    EXPECT(player, status, "terminal restored", "!Your turn");
    assert_string_equal(
        window_tmux(player, "display-message", WORDS("-p", "#{alternate_on}#{cursor_flag}")),
        "01\n");
    expect_gone(server);
}

static void quitting_restores_the_terminal(void **state)
{
    window ada = window_start_battle(*state, NULL, "Ada", "start 1");
    pid_t server = child_of(window_game(ada));
    PRESS(ada, "q", "Enter");
    expect_restored(ada, server, "status 0");
}

static void control_c_restores_the_terminal(void **state)
{
    window ada = window_start_battle(*state, NULL, "Ada", "start 1");
    pid_t server = child_of(window_game(ada));
    PRESS(ada, "C-c");
    expect_restored(ada, server, "status 130");
}

static void sigterm_restores_the_terminal(void **state)
{
    window ada = window_start_battle(*state, NULL, "Ada", "start 1");
    pid_t game = window_game(ada), server = child_of(game);
    kill(game, SIGTERM);
    expect_restored(ada, server, "status 143");
}

static void the_help_and_the_log_scroll(void **state)
{
    window ada = window_start_battle(*state, NULL, "Ada", "start 2");
    PRESS(ada, "?");
    EXPECT(ada, "How to win", "Roll Dice");
    PRESS(ada, "End");
    EXPECT(ada, "!How to win", "Stop playing and keep your seat");
    PRESS(ada, "q");
    char filler[200] = "";
    memset(filler, 'x', sizeof filler - 1);
    for (int i = 0; i < 4; i++)
        PRESS(ada, "t", i < 3 ? filler : "the last", "Enter");
    EXPECT(ada, "<Ada> the last", "!You are Ada");
    PRESS(ada, "PPage", "PPage", "PPage", "PPage", "PPage");
    EXPECT(ada, "You are Ada", "earlier", "!the last");
}

static void two_friends_and_two_bots_win_through_a_restart(void **state)
{
    window ada, bo;
    window_gather(*state, &ada, &bo);
    PRESS(ada, "2");
    EXPECT(ada, "!free seat");
    window_command(ada, "start 3");
    EXPECT(ada, "Your turn");
    EXPECT(bo, "Waiting for Ada", "1:");
    PRESS(bo, "d");
    EXPECT(bo, "1/60  +1.5% crit");
    EXPECT(ada, "◆1");

    child_server_stop(&((fixture *)*state)->server, SIGKILL);
    EXPECT(ada, "RECONNECTING");
    EXPECT(bo, "RECONNECTING");
    PRESS(ada, "4");
    fixture_serve(*state, NULL);
    EXPECT(ada, "VICTORY", "go on");
    EXPECT(bo, "VICTORY", "go on");
    PRESS(ada, "Enter", "1");
    EXPECT(bo, "Waiting for Ada", "!go on");
}

static void the_host_pauses_and_kicks_from_the_room_menu(void **state)
{
    window ada, bo;
    window_gather(*state, &ada, &bo);
    PRESS(bo, "t", "héllo 世界x", "BSpace", "Enter");
    EXPECT(ada, "<Bo> héllo 世界", "!世界x");
    PRESS(ada, "m", "5");
    EXPECT(bo, "PAUSED");
    PRESS(ada, "m", "2", "Down", "Enter");
    EXPECT(ada, "Make host");
    PRESS(ada, "3", "Down", "Enter");
    EXPECT(bo, "The host removed you", "Create a room");
    EXPECT(ada, "Bo has left.");
}

static void a_friend_with_a_link_types_a_name_and_is_in(void **state)
{
    window ada, bo;
    window_gather(*state, &ada, &bo);
    window cy = window_open(*state, "cy", NULL, WORDS(((fixture *)*state)->link));
    EXPECT(cy, "Your name", "!Create a room");
    PRESS(cy, "Cy", "Enter");
    EXPECT(ada, "Cy joins");
}

static void a_wrong_password_is_asked_for_again_unseen(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, WORDS("--password", "sesame"));
    window ada = window_open_as(fixture, "Ada", "Mage", fixture->address);
    EXPECT(ada, "Create a room");
    PRESS(ada, "Enter");
    EXPECT(ada, "Server password:");
    PRESS(ada, "sesame");
    EXPECT(ada, "Server password: ******");
    PRESS(ada, "Enter");
    EXPECT(ada, "Lobby");
}

static void the_last_dice_tier_gives_stacks_away(void **state)
{
    window ada, bo;
    window_gather(*state, &ada, &bo);
    window_command(bo, "roll 2");
    EXPECT(bo, " 2/60", "g give");
    PRESS(bo, "g", "Enter");
    EXPECT(bo, "Stacks to give [2]");
    PRESS(bo, "BSpace", "Enter");
    EXPECT(ada, "Ada's Dice stacks rise to 2.", " 2/20");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(three_key_presses_start_a_journeys_battle_with_three_bots),
        FIXTURE_TEST(a_battle_is_played_with_the_keys_to_its_rewards),
        FIXTURE_TEST(four_heroes_and_eight_foes_fit_any_window_from_80x24),
        FIXTURE_TEST(the_game_is_in_colour),
        FIXTURE_TEST(no_color_leaves_the_colour_out),
        FIXTURE_TEST(the_c_locale_gets_ascii),
        FIXTURE_TEST(a_terminal_that_cannot_draw_gets_lines),
        FIXTURE_TEST(quitting_restores_the_terminal),
        FIXTURE_TEST(control_c_restores_the_terminal),
        FIXTURE_TEST(sigterm_restores_the_terminal),
        FIXTURE_TEST(the_help_and_the_log_scroll),
        FIXTURE_TEST(two_friends_and_two_bots_win_through_a_restart),
        FIXTURE_TEST(the_host_pauses_and_kicks_from_the_room_menu),
        FIXTURE_TEST(a_friend_with_a_link_types_a_name_and_is_in),
        FIXTURE_TEST(a_wrong_password_is_asked_for_again_unseen),
        FIXTURE_TEST(the_last_dice_tier_gives_stacks_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
