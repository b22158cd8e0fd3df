/* Nobody loses a hero, and a room governs itself: the line interface against the real server. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/support/player.h"
#include "tests/terminal/fixture.h"

typedef struct pair {
    process *ada, *bo;
    char code[CODE_BYTES];
} pair;

static process *guest(fixture *fixture, const char *name, const char *code)
{
    process *player =
        PLAY(fixture, "--name", name, "--hero", "Gambler", fixture_invite(fixture, code));
    process_expect(player, "You are ");
    return player;
}

static pair gather(fixture *fixture, const char *const *flags)
{
    pair room;
    fixture_serve(fixture, flags);
    room.ada = fixture_host(fixture, "create public\n", room.code);
    room.bo = guest(fixture, "Bo", room.code);
    process_expect(room.ada, "Bo joins");
    return room;
}

/* The next client starts with no saved seats. */
static void change_device(fixture *fixture)
{
    assert_int_equal(unlink(fixture_path(fixture, "oncemore/seats.json")), 0);
}

static process *open_printed_link(fixture *fixture, process *printer, const char *heading)
{
    process_expect(printer, heading);
    const char *rest = process_expect(printer, "http://");
    char link[PATH_BYTES];
    snprintf(link, sizeof link, "http://%.*s", (int)strcspn(rest, "\n"), rest);
    change_device(fixture);
    return PLAY(fixture, link);
}

static void a_seats_link_moves_the_hero_to_another_device(void **state)
{
    pair room = gather(*state, NULL);
    process_type(room.bo, "link\n");
    process_expect(open_printed_link(*state, room.bo, "Your seat's link"),
                   "You are Bo, the Gambler");
    process_expect(room.bo, "taken over from another window");
}

static void the_host_hands_a_lost_seat_back_and_keeps_her_own(void **state)
{
    pair room = gather(*state, NULL);
    process_finish(room.bo);
    process_expect(room.ada, "Bo is away");
    process_type(room.ada, "reseat Bo\n");
    process_expect(open_printed_link(*state, room.ada, "Send this to Bo"), "You are Bo");
    fixture_restart(*state);
    process_expect(room.ada, "Reconnected.");
    process_type(room.ada, "say still me\n");
    process_expect(room.ada, "<Ada> still me");
}

static void the_key_returns_to_a_seat_whose_token_never_arrived(void **state)
{
    fixture *fixture = *state;
    pair room = gather(fixture, NULL);
    process_finish(room.bo);
    process_type(room.ada, "lock\n");
    process_expect(room.ada, "The room is locked");
    char script[64];
    snprintf(script, sizeof script, "forget %s\nforget %s\njoin %s.\n", room.code, room.code,
             room.code);
    process *again = PLAY(fixture, "--name", "Bo", fixture->address);
    process_type(again, script);
    process_expect(again, "You are Bo, the Gambler");
    assert_int_equal(process_finish(again), 0);
    assert_null(strstr(again->text.data, "Seat 3"));
}

static void a_server_on_the_wrong_database_costs_no_token(void **state)
{
    fixture *fixture = *state;
    pair room = gather(fixture, NULL);
    child_server_stop(&fixture->server, SIGTERM);
    fixture_serve(fixture, WORDS("--db", "none"));
    process_expect(room.bo, "That room is not on this server.");
    process_finish(room.bo);
    process_finish(room.ada);
    fixture_restart(fixture);
    process *bo = PLAY(fixture, fixture->address);
    bool is_first = *process_expect(bo, " 1) Continue with ") == 'A';
    process_expect(bo, "Play on as Bo, level 1 Gambler, with Ada in room");
    process_type(bo, is_first ? "1\n" : "2\n");
    process_expect(bo, "You are Bo");
}

static void solo_games_do_not_push_a_party_off_the_title(void **state)
{
    fixture *fixture = *state;
    process_finish(gather(fixture, NULL).bo);
    for (int i = 0; i < 3; i++) {
        process *alone = PLAY(fixture, "--name", "Bo", fixture->address);
        process_type(alone, "create\n");
        assert_int_equal(process_finish(alone), 0);
    }
    process_expect(PLAY(fixture, fixture->address), ") Continue with Ada (level 1)");
}

static void an_old_window_that_reconnects_leaves_the_seat_to_the_one_in_use(void **state)
{
    fixture *fixture = *state;
    pair room = gather(fixture, NULL);
    process_type(room.bo, "link\nsay set\n");
    process_expect(room.ada, "<Bo> set");
    kill(room.bo->pid, SIGSTOP);
    fixture_restart(fixture);
    process *fresh = open_printed_link(fixture, room.bo, "Your seat's link");
    process_expect(fresh, "You are Bo");
    kill(room.bo->pid, SIGCONT);
    process_expect(room.bo, "Your seat is in use in another window");
    process_type(fresh, "say mine\n");
    process_expect(fresh, "<Bo> mine");
}

static void a_spectator_is_seen_marked_banned_and_can_take_a_seat(void **state)
{
    fixture *fixture = *state;
    pair room = gather(fixture, NULL);
    process *eve = PLAY(fixture, "--name", "Eve", "--spectate", fixture_invite(fixture, room.code));
    process_type(eve, "say boo\n");
    process_expect(room.ada, "(watching) <Eve> boo");
    process_type(room.ada, "people\nban Eve\n");
    process_expect(room.ada, "3) Eve (watching)");
    process_expect(eve, "The host removed you");
    eve = PLAY(fixture, "--name", "Eve", fixture_invite(fixture, room.code));
    assert_int_equal(process_finish(eve), 1);
    process_type(room.ada, "unban\nsay lifted\n");
    process_expect(room.ada, "<Ada> lifted");
    eve = PLAY(fixture, "--name", "Eve", "--spectate", fixture_invite(fixture, room.code));
    process_type(eve, "sit Mage\n");
    process_expect(eve, "You are Eve, the Mage");
    fixture_restart(fixture);
    process_expect(eve, "Reconnected.");
    process_type(eve, "say seated\n");
    process_expect(eve, "\n<Eve> seated");
}

static void the_host_role_is_handed_on_and_the_founder_takes_it_back(void **state)
{
    pair room = gather(*state, NULL);
    process_type(room.ada, "host Bo\n");
    process_expect(room.bo, "Bo is now the host.");
    process_type(room.ada, "menu room\nhost\n");
    process_expect(room.ada, "Take over as host");
    process_expect(room.bo, "Ada is now the host.");
}

static void a_guest_sees_the_plan_and_pauses_while_the_host_is_away(void **state)
{
    pair room = gather(*state, NULL);
    process_type(room.ada, "plan 2\nstart\n");
    process_expect(room.bo, "The host plans a battle at powerlevel 2.");
    process_expect(room.bo, "To battle: Practice");
    process_finish(room.ada);
    process_expect(room.bo, "Ada is away");
    process_type(room.bo, "pause\n");
    process_expect(room.bo, "The game is paused.");
}

static void a_returning_player_gets_the_chat_and_the_results_that_they_missed(void **state)
{
    pair room = gather(*state, NULL);
    process_finish(room.bo);
    process_type(room.ada, "say where is Bo\nstart 1\ncast Nova\nstart 2\nretreat\nbot\n");
    process_expect(room.ada, "A bot joins");
    process *bo = guest(*state, "Bo", room.code);
    process_expect(bo, "Ada's Nova hits");
    process_expect(bo, "<Ada> where is Bo");
    process_expect(bo, " joined");
    process_expect(
        bo, "While you were away: victory in Two slimes (powerlevel 1), 40 XP, loot: Tonic ×2.");
    process_expect(bo, "While you were away: defeat in Practice");
    assert_int_equal(process_finish(bo), 0);
    bo = guest(*state, "Bo", room.code);
    assert_int_equal(process_finish(bo), 0);
    assert_null(strstr(bo->text.data, "While you were away"));
}

static void chat_that_came_while_the_connection_was_down_is_shown_once(void **state)
{
    pair room = gather(*state, NULL);
    process_type(room.ada, "say early\n");
    process_expect(room.bo, "<Ada> early");
    kill(room.bo->pid, SIGSTOP);
    fixture_restart(*state);
    process_expect(room.ada, "Reconnected.");
    process_type(room.ada, "say late\n");
    process_expect(room.ada, "<Ada> late");
    kill(room.bo->pid, SIGCONT);
    process_expect(room.bo, "<Ada> late");
    assert_int_equal(count_in(room.bo->text.data, "<Ada> "), 2);
}

static void the_log_says_that_time_ran_out_and_who_was_removed(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, NULL);
    process *ada =
        PLAY(fixture, "--name", "Ada", "--hero", "Mage", "--turn-seconds", "1", fixture->address);
    process_type(ada, "create\n");
    guest(fixture, "Bo", process_expect(ada, "/r/"));
    process_type(ada, "start 2\n");
    process_expect(ada, "Time ran out, so a bot played");
    process_type(ada, "kick Bo\n");
    process_expect(ada, "removed");
}

static void past_battles_lead_to_their_replays(void **state)
{
    fixture *fixture = *state;
    char code[CODE_BYTES];
    assert_int_equal(chdir(fixture->folder), 0);
    fixture_serve(fixture, NULL);
    process *ada =
        fixture_host(fixture, "create\nstart 1\ncast Nova\nstart 2\nretreat\nhistory\n2\n", code);
    process_expect(ada, "2) Two slimes (victory)");
    process_expect(ada, "/?replay=");
    const char *rest = process_expect(ada, "oncemore replay ");
    char file[PATH_BYTES];
    snprintf(file, sizeof file, "%.*s", (int)strcspn(rest, "\n"), rest);
    process_expect(process_start(fixture, WORDS(ONCEMORE_PROGRAM, "replay", file)), "Ada's Nova");
    assert_int_equal(chdir("/"), 0);
}

static void the_list_shows_a_lock(void **state)
{
    fixture *fixture = *state;
    pair room = gather(fixture, NULL);
    process_type(room.ada, "lock\n");
    process_expect(room.ada, "The room is locked");
    process *cy = PLAY(fixture, "--name", "Cy", fixture->address);
    process_type(cy, "list\n");
    process_expect(cy, "Ada (locked 2/4)");
}

static void a_room_on_an_old_pack_offers_its_own_heroes(void **state)
{
    fixture *fixture = *state;
    char code[CODE_BYTES];
    fixture_serve(fixture, WORDS("--data", EPIC_PACK));
    process *ada = fixture_host(fixture, "create\nhero Knight\n", code);
    process_expect(ada, "Ada is now the Knight");
    fixture_restart(fixture);
    process_expect(ada, "Reconnected.");
    assert_int_equal(process_finish(ada), 0);
    ada = PLAY(fixture, fixture_invite(fixture, code));
    process_type(ada, "hero\n");
    process_expect(ada, "Knight (you)");
    process_expect(ada, "This room keeps an older pack");
}

static void the_bag_shows_before_and_after_and_the_host_dresses_a_bot(void **state)
{
    process *ada = PLAY(*state, "--name", "Ada", "--data", TEST_PACK, "--data", EPIC_PACK);
    process_type(ada, "hero Knight\ncreate\nbot Gambler\nstart 1\ncast Nova\nbag\n"
                      "equip Mail for Gambler\noutfit bots\nlook\n");
    assert_int_equal(process_finish(ada), 0);
    process_expect(ada, "bludgeoning\n           → Cut 11–14 slashing");
    process_expect(ada, "HP           300 → 325");
    process_expect(ada, "Ada, level 2 Knight");
    process_expect(ada, "Spark 1 SP A small flame.");
    process_expect(ada, "bot (Mail, Sword)");
}

static void a_scripts_top_level_and_refusals_are_in_a_players_words(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, NULL);
    player founder = player_connect_to(&fixture->server.address);
    player_ask(&founder, "'type':'room.create','name':'Max'");
    player_ask(&founder, "'type':'test.party','seats':[{'hero':'Mage','level':30}]");
    process *bo = PLAY(fixture, fixture->address);
    char script[128];
    snprintf(script, sizeof script, "name \u200b\njoin %s\nname Bo\njoin %s\nunequip hat\n",
             founder.room, founder.room);
    process_type(bo, script);
    assert_int_equal(process_finish(bo), 0);
    player_close(&founder);
    process_expect(bo, "! A name needs 1 to 24 characters, and something to see.");
    process_expect(bo, "Max, level 30 Mage, top level");
    process_expect(bo, "! A slot is helmet");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_seats_link_moves_the_hero_to_another_device),
        FIXTURE_TEST(the_host_hands_a_lost_seat_back_and_keeps_her_own),
        FIXTURE_TEST(the_key_returns_to_a_seat_whose_token_never_arrived),
        FIXTURE_TEST(a_server_on_the_wrong_database_costs_no_token),
        FIXTURE_TEST(solo_games_do_not_push_a_party_off_the_title),
        FIXTURE_TEST(an_old_window_that_reconnects_leaves_the_seat_to_the_one_in_use),
        FIXTURE_TEST(a_spectator_is_seen_marked_banned_and_can_take_a_seat),
        FIXTURE_TEST(the_host_role_is_handed_on_and_the_founder_takes_it_back),
        FIXTURE_TEST(a_guest_sees_the_plan_and_pauses_while_the_host_is_away),
        FIXTURE_TEST(a_returning_player_gets_the_chat_and_the_results_that_they_missed),
        FIXTURE_TEST(chat_that_came_while_the_connection_was_down_is_shown_once),
        FIXTURE_TEST(the_log_says_that_time_ran_out_and_who_was_removed),
        FIXTURE_TEST(past_battles_lead_to_their_replays),
        FIXTURE_TEST(the_list_shows_a_lock),
        FIXTURE_TEST(a_room_on_an_old_pack_offers_its_own_heroes),
        FIXTURE_TEST(the_bag_shows_before_and_after_and_the_host_dresses_a_bot),
        FIXTURE_TEST(a_scripts_top_level_and_refusals_are_in_a_players_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
