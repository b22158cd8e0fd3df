/* `oncemore sim`, run as a user runs it. In packs/duel, three Jolts of 10 fell a 30 HP Post, which
 * answers twice for 4. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cJSON.h>
#include <cmocka.h>

#include "common/text/alloc.h"
#include "common/text/buffer.h"

/* Returns stdout and stderr together; the caller frees it. */
static char *sim(int status, const char *flags)
{
    buffer command = {0}, output = {0};
    buffer_add_format(&command, "'%s' sim 2>&1 %s", ONCEMORE_PROGRAM, flags);
    FILE *pipe = popen(buffer_text(&command), "r");
    assert_non_null(pipe);
    for (int byte; (byte = fgetc(pipe)) != EOF;)
        buffer_add_char(&output, (char)byte);
    int ended = pclose(pipe);
    buffer_text(&output);
    if (!WIFEXITED(ended) || WEXITSTATUS(ended) != status)
        fail_msg("sim %s ended with %#x: %s", flags, (unsigned)ended, output.data);
    buffer_free(&command);
    return output.data;
}

static cJSON *sim_json(const char *flags)
{
    char with_json[200];
    snprintf(with_json, sizeof with_json, "--json %s", flags);
    char *text = sim(0, with_json);
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    assert_non_null(json);
    free(text);
    return json;
}

/* `path` is keys and list places between dots. */
static cJSON *at(cJSON *json, const char *path)
{
    char *copy = alloc_copy(path, strlen(path)), *rest;
    for (char *key = strtok_r(copy, ".", &rest); key; key = strtok_r(NULL, ".", &rest))
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(json, key);
    free(copy);
    if (!json)
        fail_msg("the report has no %s", path);
    return json;
}

static int64_t number(cJSON *json, const char *path)
{
    return (int64_t)cJSON_GetNumberValue(at(json, path));
}

static void assert_prints(const char *flags, const char *const *parts, size_t count)
{
    char *text = sim(0, flags);
    const char *rest = text;
    for (size_t i = 0; rest && i < count; i++)
        if (!(rest = strstr(rest, parts[i])))
            fail_msg("\"%s\" is missing or out of order in:\n%s", parts[i], text);
    free(text);
}

static void the_json_counts_a_known_battle_exactly(void **state)
{
    (void)state;
    static const struct {
        const char *path;
        int64_t value;
    } expected[] = {
        {"battles", 70},
        {"victories", 70},
        {"defeats", 0},
        {"draws", 0},
        {"actions", 350},
        {"winrate.percent", 100},
        {"winrate.low", 94},
        {"meanrounds", 3},
        {"meanxp", 7},
        {"firstdefeat", -1},
        {"lengths.0.rounds", 3},
        {"lengths.0.battles", 70},
        {"party.0.damage", 2100},
        {"encounters.0.battles", 70},
        {"spells.0.uses", 210},
        {"spells.0.damage", 2100},
        {"spells.1.uses", 140},
        {"spells.1.damage", 560},
    };
    cJSON *json = sim_json("--data duel --powerlevel 1 --ai random --battles 70");
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(number(json, expected[i].path), expected[i].value);
    assert_string_equal(at(json, "spells.0.name")->valuestring, "Jolt");
    assert_string_equal(at(json, "spells.1.side")->valuestring, "foes");
    cJSON_Delete(json);
}

static void the_text_has_the_rate_the_histogram_and_the_spells(void **state)
{
    (void)state;
    const char *parts[] = {"Duelist at level 1",
                           "Win rate 100.0 % (95 % confidence: 83.9 to 100.0)",
                           "A post",
                           "Rounds",
                           "20 ####",
                           "Jolt",
                           "3.00",
                           "30",
                           "Splinter"};
    assert_prints("--data duel --powerlevel 1 --ai random --battles 20", parts, COUNT_OF(parts));
}

static void threads_change_nothing_and_seeds_do(void **state)
{
    (void)state;
    char *one = sim(0, "--json --battles 40 --seed a --threads 1");
    char *many = sim(0, "--json --battles 40 --seed a --threads 5");
    char *other = sim(0, "--json --battles 40 --seed b --threads 1");
    assert_string_equal(one, many);
    assert_string_not_equal(strstr(one, "\"battles\""), strstr(other, "\"battles\""));
    free(one);
    free(many);
    free(other);
}

static void the_table_covers_every_powerlevel_and_accounts_for_every_action(void **state)
{
    (void)state;
    const char *calls[] = {"--battles 40",
                           "--battles 40 --ai random --party Nightjar,Falconer,Warden"};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        cJSON *json = sim_json(calls[i]), *row, *entry;
        assert_int_equal(number(json, "battles"), 400);
        cJSON_ArrayForEach (row, at(json, "powerlevels")) {
            assert_int_equal(number(row, "party.0.level"), 3 * number(row, "powerlevel") - 2);
            int64_t actions = number(row, "passes") + number(row, "guards") + number(row, "batons"),
                    battles = 0;
            cJSON_ArrayForEach (entry, at(row, "spells"))
                actions += number(entry, "uses");
            cJSON_ArrayForEach (entry, at(row, "lengths"))
                battles += number(entry, "battles");
            assert_int_equal(actions, number(row, "actions"));
            assert_int_equal(battles, 40);
        }
        cJSON_Delete(json);
    }
}

static void the_party_its_level_and_the_foes_can_be_chosen(void **state)
{
    (void)state;
    const char *parts[] = {"Nightjar, Nightjar at level 9", "Grey Wolf, Puffcap"};
    assert_prints("--party 'nightjar, NIGHTJAR' --level 9 --enemies grey_wolf,Puffcap --battles 1",
                  parts, COUNT_OF(parts));
}

static void a_pack_against_itself_differs_on_no_seed(void **state)
{
    (void)state;
    cJSON *json = sim_json("--powerlevel 3 --battles 200 --against builtin");
    assert_true(number(json, "defeats") > 0);
    assert_int_equal(number(json, "against.actions"), number(json, "actions"));
    assert_int_equal(number(json, "against.gained") + number(json, "against.lost"), 0);
    cJSON_Delete(json);
}

static void a_mod_goes_on_top_and_a_whole_pack_stands_alone(void **state)
{
    (void)state;
    cJSON *json = sim_json("--data duel --against tougher --powerlevel 1 --battles 40");
    assert_string_equal(at(json, "against.pack")->valuestring, "duel + tougher");
    assert_int_equal(number(json, "against.lost"), 40);
    assert_int_equal(number(json, "against.difference.percent"), -100);
    cJSON_Delete(json);
    const char *alone[] = {"Pack:    builtin", "Merchant", "Pack:    duel", "Duelist",
                           "Difference"};
    assert_prints("--against duel --powerlevel 1 --battles 5", alone, COUNT_OF(alone));
    const char *table[] = {"B - A", "100.0", "0.0", "-100.0"};
    assert_prints("--data duel --against tougher --battles 5", table, COUNT_OF(table));
}

static void explain_shows_the_rolls_before_what_came_of_them(void **state)
{
    (void)state;
    const char *parts[] = {"Duelist",    "Post", "Round 1",  "to-hit",  "2d1 + 8",
                           "resistance", "Jolt", "Splinter", "Round 3", "Victory in round 3"};
    assert_prints("--data duel --ai random --explain", parts, COUNT_OF(parts));
}

static void explain_replays_the_battle_that_the_run_counted(void **state)
{
    (void)state;
    cJSON *json = sim_json("--powerlevel 6 --battles 200");
    for (int battle = 1; battle <= number(json, "firstdefeat"); battle++) {
        char flags[80];
        snprintf(flags, sizeof flags, "--powerlevel 6 --explain --battle %d", battle);
        const char *ending = battle < number(json, "firstdefeat") ? "Victory in" : "Defeat in";
        assert_prints(flags, &ending, 1);
    }
    assert_true(number(json, "firstdefeat") > 0);
    cJSON_Delete(json);
}

static void a_journey_says_where_parties_fall(void **state)
{
    (void)state;
    /* Two Splinters of 40 leave 20 HP, and the next one ends it. */
    cJSON *json =
        sim_json("--data duel --data road --journey the_fence --difficulty hard --battles 40");
    assert_int_equal(number(json, "defeats"), 40);
    assert_int_equal(number(json, "stops.0.fell"), 0);
    assert_int_equal(number(json, "stops.1.fell"), 40);
    assert_int_equal(number(json, "stops.1.hppercent"), 20);
    cJSON_Delete(json);
    const char *text[] = {
        "The fence, on normal", "Win rate 100.0", "9.0 rounds", "Gate", "Corner", "92"};
    assert_prints("--data duel --data road --journey 'The fence' --battles 3", text,
                  COUNT_OF(text));
    const char *told[] = {"Stop 1", "Victory in round 3", "Stop 2, boss: A post", "60 HP",
                          "Victory in round 6"};
    assert_prints("--data duel --data road --journey 'The fence' --explain", told, COUNT_OF(told));
}

static void threads_change_nothing_in_a_scripted_journey(void **state)
{
    (void)state;
    char *one = sim(0, "--journey 'The Long Road' --battles 40 --threads 1");
    char *many = sim(0, "--journey 'The Long Road' --battles 40 --threads 3");
    assert_string_equal(one, many);
    free(one);
    free(many);
}

static void an_idle_hero_passes_and_teamwork_can_be_left_out(void **state)
{
    (void)state;
    cJSON *with = sim_json("--powerlevel 1 --battles 20 --idle Warden");
    cJSON *without = sim_json("--powerlevel 1 --battles 20 --no-teamwork");
    assert_int_equal(number(with, "party.1.uses"), 0);
    assert_true(number(with, "passes") > 0 && number(with, "batons") > 0);
    assert_int_equal(number(without, "batons") + number(without, "allouts"), 0);
    cJSON_Delete(with);
    cJSON_Delete(without);
}

static void a_setup_gives_the_party_its_wounds_and_its_foes(void **state)
{
    (void)state;
    cJSON *json = sim_json("--data duel --setup wounded.json --battles 10");
    assert_int_equal(number(json, "party.0.level"), 5);
    assert_int_equal(number(json, "defeats"), 10);
    assert_int_equal(number(json, "meanrounds"), 2);
    cJSON_Delete(json);
}

static void a_failed_call_is_listed_with_its_line_and_fails_the_job(void **state)
{
    (void)state;
    const char *calls[] = {"--threads 1", "--threads 4 --json"};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        char flags[100];
        snprintf(flags, sizeof flags, "--data duel --data faulty --ai random --battles 100 %s",
                 calls[i]);
        char *text = sim(1, flags);
        assert_non_null(strstr(text, "faulty/scripts/jolt.lua:3: activate failed 100 times"));
        assert_non_null(strstr(text, "FIER"));
        free(text);
    }
}

static void a_bad_call_gets_one_line_that_names_the_cause(void **state)
{
    (void)state;
    static const struct {
        const char *flags, *cause;
        int status;
    } calls[] = {
        {"--powerlevel 11", "powerlevel 11; the pack has 1, 2,", 2},
        {"--powerlevel two", "--powerlevel", 2},
        {"--party Merchant,Bard", "no hero \"Bard\"; the pack has Merchant,", 2},
        {"--party Puffcap", "no hero \"Puffcap\"", 2},
        {"--party Merchant,", "no hero \"\"", 2},
        {"--party Warden,Warden,Warden,Warden,Warden", "at most 4", 2},
        {"--enemies Unicorn", "no creature \"Unicorn\"", 2},
        {"--enemies Puffcap --powerlevel 1", "not both", 2},
        {"--level 31", "--level", 2},
        {"--battles 0", "--battles", 2},
        {"--battle 5", "--battles", 2},
        {"--threads 0", "--threads", 2},
        {"--ai clever", "random|tactician", 2},
        {"--seed \"$(printf '\\377')\"", "UTF-8", 2},
        {"--explain --json", "--explain", 2},
        {"--explain --against duel", "--against", 2},
        {"--against duel --powerlevel 2", "--against: there is no encounter of powerlevel 2", 2},
        {"--journey Nowhere", "no journey \"Nowhere\"; the pack has The Long Road,", 2},
        {"--journey x --powerlevel 1", "its own foes", 2},
        {"--difficulty hard", "--journey", 2},
        {"--idle Nightjar", "the party has no hero \"Nightjar\"", 2},
        {"--setup absent.json", "cannot read absent.json", 2},
        {"--setup faulty/scripts/jolt.lua", "is not JSON", 2},
        {"--setup wounded.json", "--setup: ", 2},
        {"--setup wounded.json --level 3", "cannot go with", 2},
        {"--data tougher", "no playable creature", 2},
        {"--battles 1 >/dev/full", "cannot write", 1},
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        char *text = sim(calls[i].status, calls[i].flags);
        if (!strstr(text, calls[i].cause) || strcspn(text, "\n") != strlen(text) - 1)
            fail_msg("sim %s printed: %s", calls[i].flags, text);
        free(text);
    }
}

static void a_broken_pack_fails_the_job(void **state)
{
    (void)state;
    const char *calls[] = {"--data broken", "--against broken"};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        char *text = sim(1, calls[i]);
        assert_non_null(strstr(text, "maxHp"));
        free(text);
    }
}

int main(void)
{
    if (chdir(ONCEMORE_SOURCE_DIR "/tests/sim/packs") != 0)
        return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_json_counts_a_known_battle_exactly),
        cmocka_unit_test(the_text_has_the_rate_the_histogram_and_the_spells),
        cmocka_unit_test(threads_change_nothing_and_seeds_do),
        cmocka_unit_test(the_table_covers_every_powerlevel_and_accounts_for_every_action),
        cmocka_unit_test(the_party_its_level_and_the_foes_can_be_chosen),
        cmocka_unit_test(a_pack_against_itself_differs_on_no_seed),
        cmocka_unit_test(a_mod_goes_on_top_and_a_whole_pack_stands_alone),
        cmocka_unit_test(explain_shows_the_rolls_before_what_came_of_them),
        cmocka_unit_test(explain_replays_the_battle_that_the_run_counted),
        cmocka_unit_test(a_journey_says_where_parties_fall),
        cmocka_unit_test(threads_change_nothing_in_a_scripted_journey),
        cmocka_unit_test(an_idle_hero_passes_and_teamwork_can_be_left_out),
        cmocka_unit_test(a_setup_gives_the_party_its_wounds_and_its_foes),
        cmocka_unit_test(a_failed_call_is_listed_with_its_line_and_fails_the_job),
        cmocka_unit_test(a_bad_call_gets_one_line_that_names_the_cause),
        cmocka_unit_test(a_broken_pack_fails_the_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
