/* Scripted foes, team moves, journeys, and what a backend or an operator sends. */
#include <stdio.h>

#include "client/link/fetch.h"
#include "common/text/json_read.h"
#include "tests/support/scratch.h"
#include "tests/terminal/window.h"

#define API_TOKEN "a-token-of-some-length"

static void sixteen_participants_with_summons_and_a_new_form_fit_80x24(void **state)
{
    window ada = window_start_epic(*state, "start 1");
    window_win(ada, "cast Nova");
    for (int i = 0; i < 3; i++)
        window_command(ada, "bot Gambler");
    EXPECT(ada, "!free seat");
    window_command(ada, "fight Conjurer, Gnat, Gnat, Gnat, Gnat, Slime, Slime, Slime");
    EXPECT(ada, "Your turn", "Slime C ");
    window_command(ada, "cast Quake");
    const char *screen = EXPECT(ada, "Your turn", "Imp D ", "Lich ", "q quit");
    assert_true(count_in(screen, "defeated") >= 4 && count_in(screen, " SP") >= 4);
    PRESS(ada, "l");
    EXPECT(ada, "Rise, my little ones!");
}

static void a_cooldown_counts_down_beside_its_spell(void **state)
{
    window ada = window_start_epic(*state, "start 2");
    window_command(ada, "cast Quake");
    EXPECT(ada, "×Quake", "in 2 turns");
    window_command(ada, "pass");
    EXPECT(ada, "in 1 turn ");
}

static void the_baton_changes_hands_and_the_party_goes_all_out(void **state)
{
    window ada, bo;
    window_gather_with(*state, WORDS("--data", EPIC_PACK), &ada, &bo);
    window_command(ada, "start 1");
    EXPECT(ada, "Your turn", "u guard");
    PRESS(ada, "2", "1");
    EXPECT(ada, "to pass the baton");
    PRESS(ada, "n");
    EXPECT(bo, "Your turn", "BATON +25%", "Turn Bo › Bo › Slime");
    PRESS(bo, "2");
    EXPECT(bo, "on whom?");
    PRESS(bo, "Enter");
    EXPECT(bo, "Every foe is down!");
    PRESS(bo, "o", "l");
    EXPECT(bo, "all-out attack hits Slime");
}

static void friends_vote_their_way_to_a_journeys_ending(void **state)
{
    window ada, bo;
    window_gather_with(*state, WORDS("--data", EPIC_PACK), &ada, &bo);
    window_command(bo, "hero");
    EXPECT(bo, "Pick your hero");
    PRESS(ada, "4");
    EXPECT(ada, "2 stops");
    PRESS(ada, "Enter", "1");
    EXPECT(bo, "A stroll (story), stop 1 of 2: The gate", "HERE › BOSS", "Where next?");
    const char *boon = strstr(EXPECT(bo, " Stout "), " Stout ");
    char number[] = {boon[-1], '\0'};
    PRESS(bo, number);
    EXPECT(ada, "★ votes ");
    PRESS(ada, number);
    EXPECT(bo, "boon › HERE", "Boons Stout");
    window_command(bo, "vote 1");
    window_command(ada, "vote 1");
    EXPECT(ada, "Your turn");
    window_command(ada, "cast Nova");
    EXPECT(bo, "JOURNEY COMPLETE", "Damage", "All-outs", "Next: A stroll on normal");
}

static void a_script_guards_and_gives_a_journey_up(void **state)
{
    process *ada = PLAY(*state, "--name", "Ada", "--data", TEST_PACK, "--data", EPIC_PACK);
    process_type(ada, "hero Knight\ncreate\nstart 2\nallout\nguard\nretreat\n"
                      "journey A stroll hard\nvote 9\ntally\nabandon\n");
    assert_int_equal(process_finish(ada), 0);
    process_expect(ada, "every foe must be down");
    process_expect(ada, "Ada guards");
    process_expect(ada, "A stroll (hard), stop 1 of 2");
    process_expect(ada, "! vote takes a number from 1 to 2.");
    process_expect(ada, "Batons");
    process_expect(ada, "JOURNEY OVER A stroll was given up at stop 1 of 2.");
}

static cJSON *call_api(fixture *fixture, const char *method, const char *path, const char *json)
{
    buffer body = {0}, answer = {0};
    char error[LINK_ERROR_BYTES];
    add_with_quotes(&body, json);
    fetch_request request = {method, path, API_TOKEN, buffer_span(&body), PATIENCE_MS};
    assert_in_range(link_fetch(&fixture->server.address, &request, &answer, error), 200, 204);
    cJSON *parsed = cJSON_Parse(answer.data);
    buffer_free(&body);
    buffer_free(&answer);
    return parsed;
}

static void a_match_is_finished_from_its_link(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, WORDS("--api-token", API_TOKEN));
    cJSON *match =
        call_api(fixture, "PUT", "/api/v1/matches/crypt",
                 "{'powerlevel':1,'seats':[{'player':'u1','name':'Ada','hero':'Mage','hp':77}]}");
    window ada = window_open(fixture, "ada", NULL,
                             WORDS(json_get_text(json_get(match, "seats")->child, "link")));
    cJSON_Delete(match);
    EXPECT(ada, "Your turn", " 77/500");
    window_win(ada, "cast Nova");
    EXPECT(ada, "The match is over", "!Start battle", "!Invite", "!Change hero");
    match = call_api(fixture, "GET", "/api/v1/matches/crypt?wait=30", "");
    assert_string_equal(json_get_text(json_get(match, "result"), "outcome"), "victory");
    cJSON_Delete(match);
}

static process *open_seat(fixture *fixture, const cJSON *match, int seat)
{
    const char *link = json_get_text(cJSON_GetArrayItem(json_get(match, "seats"), seat), "link");
    return PLAY(fixture, link);
}

#define MATCH_OF_TWO                                                                               \
    "{'enemies':['Dummy'],'returnurl':'https://dungeon.example/back','seats':["                    \
    "{'player':'u1','name':'Ada','hero':'Mage','hp':77},{'player':'u2','name':'Bo','hero':'Mage'}" \
    ","                                                                                            \
    "{'bot':true,'hero':'Knight'}]}"

static void a_matchs_screens_tell_the_truth(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, WORDS("--api-token", API_TOKEN, "--data", EPIC_PACK));
    cJSON *match = call_api(fixture, "PUT", "/api/v1/matches/crypt", MATCH_OF_TWO);
    process *ada = open_seat(fixture, match, 0);
    process_expect(ada, "HP 77/500");
    process *bo = open_seat(fixture, match, 1);
    cJSON_Delete(match);
    process_expect(ada, "Your turn");
    process_expect(bo, "Waiting for Ada");
    assert_int_equal(count_in(ada->text.data, "\nKnight's "), 1);
    assert_int_equal(count_in(bo->text.data, "\nKnight's "), 1);
    process_type(ada, "retreat\n");
    process_expect(bo, "DEFEAT The match is lost.");
    process_expect(bo, "https://dungeon.example/back");
    assert_int_equal(process_finish(ada) + process_finish(bo), 0);
    buffer saved = fixture_read(fixture, "oncemore/seats.json");
    assert_null(strstr(saved.data, "token"));
    buffer_free(&saved);
}

static void a_match_that_is_called_off_says_so(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, WORDS("--api-token", API_TOKEN, "--data", EPIC_PACK));
    cJSON *match = call_api(fixture, "PUT", "/api/v1/matches/crypt", MATCH_OF_TWO);
    process *ada = open_seat(fixture, match, 0);
    process_expect(ada, "Waiting for the players");
    cJSON_Delete(call_api(fixture, "DELETE", "/api/v1/matches/crypt", ""));
    process_expect(ada,
                   "The match was called off. Back to your game: https://dungeon.example/back");
    process_expect(open_seat(fixture, match, 1), "That link no longer opens a seat.");
    cJSON_Delete(match);
}

static void an_announcement_shows_in_a_room_and_on_the_title(void **state)
{
    fixture *fixture = *state;
    fixture_serve(fixture, WORDS("--api-token", API_TOKEN));
    window ada = window_open(fixture, "ada", NULL, WORDS(fixture->address));
    char code[CODE_BYTES];
    process *script = fixture_host(fixture, "create\n", code);
    EXPECT(ada, "On 127.0.0.1");
    cJSON_Delete(call_api(fixture, "POST", "/api/v1/announcements", "{'text':'Restart at noon'}"));
    EXPECT(ada, "Announcement: Restart at noon", "Create a room");
    process_expect(script, "Announcement: Restart at noon");
    cJSON_Delete(call_api(fixture, "PUT", "/api/v1/bans/127.0.0.1", "{}"));
    EXPECT(ada, "banned your address", "status 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(sixteen_participants_with_summons_and_a_new_form_fit_80x24),
        FIXTURE_TEST(a_cooldown_counts_down_beside_its_spell),
        FIXTURE_TEST(the_baton_changes_hands_and_the_party_goes_all_out),
        FIXTURE_TEST(friends_vote_their_way_to_a_journeys_ending),
        FIXTURE_TEST(a_script_guards_and_gives_a_journey_up),
        FIXTURE_TEST(a_match_is_finished_from_its_link),
        FIXTURE_TEST(a_matchs_screens_tell_the_truth),
        FIXTURE_TEST(a_match_that_is_called_off_says_so),
        FIXTURE_TEST(an_announcement_shows_in_a_room_and_on_the_title),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
