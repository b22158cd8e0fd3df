/* The state folder: saved seats, and the private server with its campaigns. */
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

#include "client/terminal/game/saved.h"
#include "tests/terminal/fixture.h"

#define SEATS "oncemore/seats.json"

enum { CROWD = 8 };

static process *finish_script(process *player, const char *script)
{
    process_type(player, script);
    assert_int_equal(process_finish(player), 0);
    return player;
}

static int count_in_file(fixture *fixture, const char *name, const char *part)
{
    buffer text = fixture_read(fixture, name);
    int count = count_in(text.data, part);
    buffer_free(&text);
    return count;
}

static void write_seats(fixture *fixture, const char *text)
{
    assert_int_equal(mkdir(fixture_path(fixture, "oncemore"), 0700), 0);
    fixture_write(fixture, SEATS, text);
}

static void a_solo_campaign_goes_on_in_a_later_run(void **state)
{
    process *first = finish_script(PLAY(*state, "--name", "Ada"), "create\nbots\n");
    char room[32];
    snprintf(room, sizeof room, "in room %.6s", process_expect(first, "in room "));
    process *second = finish_script(PLAY(*state, "--plain"), "1\n");
    process_expect(second, "1) Continue your campaign");
    process_expect(second, "You are Ada");
    process_expect(second, room);
    process_expect(second, "Seat 4");
}

static void a_second_solo_game_runs_unsaved_beside_the_first(void **state)
{
    process *first = PLAY(*state, "--name", "Ada");
    process_type(first, "create\n");
    process_expect(first, "You are Ada");
    process *second = finish_script(PLAY(*state, "--name", "Bo"), "solo\n");
    process_expect(second, "This game will not be saved");
    process_expect(second, "To battle");
    assert_int_equal(count_in_file(*state, SEATS, "\"token\""), 1);
}

static void the_private_server_ignores_a_real_servers_variables(void **state)
{
    process *ada = process_start(*state, WORDS("env", "ONCEMORE_DATA=/nowhere", "ONCEMORE_PORT=x",
                                               "ONCEMORE_MAX_ROOMS=x", ONCEMORE_PROGRAM, "play"));
    process_expect(finish_script(ada, "solo\n"), "To battle");
}

static void the_private_server_dies_with_a_killed_client(void **state)
{
    process *ada = PLAY(*state, "--name", "Ada");
    process_expect(ada, "New game");
    pid_t server = child_of(ada->pid);
    kill(ada->pid, SIGKILL);
    expect_gone(server);
}

static void a_killed_private_server_is_started_again(void **state)
{
    process *ada = PLAY(*state, "--name", "Ada");
    process_type(ada, "create\n");
    process_expect(ada, "You are Ada");
    kill(child_of(ada->pid), SIGKILL);
    process_expect(ada, "Reconnected.");
    process_expect(finish_script(ada, "say back\n"), "<Ada> back");
}

static void a_broken_pack_is_reported(void **state)
{
    process *ada = PLAY(*state, "--data", fixture_path(*state, "missing"));
    assert_int_equal(process_finish(ada), 1);
    process_expect(ada, "the server did not start");
}

static void clients_at_once_keep_each_others_tokens_in_a_private_file(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, NULL);
    process *crowd[CROWD];
    for (int i = 0; i < CROWD; i++)
        crowd[i] = PLAY(fixture, fixture->address);
    for (int i = 0; i < CROWD; i++)
        process_type(crowd[i], "create\n");
    for (int i = 0; i < CROWD; i++)
        assert_int_equal(process_finish(crowd[i]), 0);
    assert_int_equal(count_in_file(fixture, SEATS, "\"token\""), CROWD);
    struct stat file;
    assert_int_equal(stat(fixture_path(fixture, SEATS), &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
}

static void an_invite_link_resumes_a_saved_seat_unless_it_is_in_use(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, NULL);
    process *ada = finish_script(PLAY(fixture, "--name", "Ada", fixture->address), "create\n");
    const char *link = fixture_invite(fixture, process_expect(ada, "/r/"));
    ada = PLAY(fixture, link);
    process_expect(ada, "You are Ada,");
    process *other = finish_script(PLAY(fixture, link), "");
    process_expect(other, "Seat 2: Ada");
    process_expect(finish_script(ada, "say still mine\n"), "<Ada> still mine");
}

static void leaving_forgets_the_seat(void **state)
{
    finish_script(PLAY(*state, "--name", "Ada"), "create\nleave\n");
    assert_int_equal(count_in_file(*state, SEATS, "\"format\""), 1);
    assert_int_equal(count_in_file(*state, SEATS, "\"token\""), 0);
}

static void a_file_of_release_1_is_read_and_a_refused_seat_stays_until_it_is_forgotten(void **state)
{
    write_seats(*state, "{\"format\":1,\"name\":\"Ada\",\"seats\":[{\"server\":\"private\","
                        "\"room\":\"KQ7M2X\",\"token\":\"00\",\"name\":\"Ada\","
                        "\"spectator\":false,\"time\":1700000000}]}");
    process *ada = PLAY(*state, "--plain");
    process_type(ada, "continue\n");
    assert_int_equal(process_finish(ada), 1);
    process_expect(ada, "Play on as Ada in room KQ7M2X");
    process_expect(ada, "That room is not on this server.");
    assert_int_equal(count_in_file(*state, SEATS, "KQ7M2X"), 1);
    finish_script(PLAY(*state, "--plain"), "forget KQ7M2X\n");
    assert_int_equal(count_in_file(*state, SEATS, "KQ7M2X"), 0);
}

static void a_full_file_drops_only_a_seat_that_is_long_expired(void **state)
{
    buffer text = {0};
    buffer_add_text(&text, "{\"format\":1,\"seats\":[{\"token\":\"expired\",\"time\":1}");
    for (int i = 1; i < SAVED_MAX_SEATS; i++)
        buffer_add_format(&text, ",{\"token\":\"kept%d\",\"time\":%lld}", i, (long long)time(NULL));
    buffer_add_text(&text, "]}");
    write_seats(*state, buffer_text(&text));
    buffer_free(&text);
    finish_script(PLAY(*state, "--name", "Ada"), "create\n");
    assert_int_equal(count_in_file(*state, SEATS, "expired"), 0);
    process_expect(finish_script(PLAY(*state, "--name", "Ada"), "create\n"), "no space to save");
    assert_int_equal(count_in_file(*state, SEATS, "kept"), SAVED_MAX_SEATS - 1);
}

static void a_newer_file_is_left_alone(void **state)
{
    write_seats(*state, "{\"format\":2,\"future\":true}");
    process *ada = finish_script(PLAY(*state, "--name", "Ada"), "create\n");
    process_expect(ada, "from a newer Oncemore");
    assert_int_equal(count_in_file(*state, SEATS, "{\"format\":2,\"future\":true}"), 1);
}

static void a_damaged_file_is_set_aside(void **state)
{
    write_seats(*state, "{\"format\":1,\"seats\":[{\"token\":\"preci");
    process_expect(finish_script(PLAY(*state, "--name", "Ada"), "create\n"), "was damaged");
    assert_int_equal(count_in_file(*state, SEATS ".damaged", "preci"), 1);
    assert_int_equal(count_in_file(*state, SEATS, "\"token\""), 1);
}

static void a_game_runs_without_a_state_folder(void **state)
{
    fixture_write(*state, "oncemore", "a file where the folder should be");
    process *ada = finish_script(PLAY(*state, "--name", "Ada"), "solo\n");
    process_expect(ada, "seats are not saved");
    process_expect(ada, "To battle");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_solo_campaign_goes_on_in_a_later_run),
        FIXTURE_TEST(a_second_solo_game_runs_unsaved_beside_the_first),
        FIXTURE_TEST(the_private_server_ignores_a_real_servers_variables),
        FIXTURE_TEST(the_private_server_dies_with_a_killed_client),
        FIXTURE_TEST(a_killed_private_server_is_started_again),
        FIXTURE_TEST(a_broken_pack_is_reported),
        FIXTURE_TEST(clients_at_once_keep_each_others_tokens_in_a_private_file),
        FIXTURE_TEST(an_invite_link_resumes_a_saved_seat_unless_it_is_in_use),
        FIXTURE_TEST(leaving_forgets_the_seat),
        FIXTURE_TEST(a_file_of_release_1_is_read_and_a_refused_seat_stays_until_it_is_forgotten),
        FIXTURE_TEST(a_full_file_drops_only_a_seat_that_is_long_expired),
        FIXTURE_TEST(a_newer_file_is_left_alone),
        FIXTURE_TEST(a_damaged_file_is_set_aside),
        FIXTURE_TEST(a_game_runs_without_a_state_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
