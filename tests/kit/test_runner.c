#include "tests/kit/support.h"

#include <sys/stat.h>

static const char mixed[] =
    "{'format':1,'tests':[\n"
    " {'name':'passes','steps':[{'send':{'type':'ping'}}]},\n"
    " {'name':'fails <#1>','steps':[\n"
    "  {'as':'Ada','send':{'type':'room.create','name':'{Ada'}},\n"
    "  {'send':{'type':'room.lock','on':true},'state':{'room.locked':false}}]},\n"
    " {'name':'has flags','server':{'max-rooms':1},'steps':[{'send':{'type':'ping'}}]}]}";

static int enter_folder(void **state)
{
    (void)state;
    return chdir(scratch_path("."));
}

static void write_json_file(const char *path, const char *text)
{
    buffer json = {0};
    add_with_quotes(&json, text);
    write_file(path, buffer_span(&json));
    buffer_free(&json);
}

static void expect_run(const char *const *arguments, int status, const char *const *parts)
{
    program_run run = program_run_to_end(arguments);
    buffer_add_text(&run.out, run.err.data);
    for (; *parts; parts++)
        assert_contains(buffer_text(&run.out), *parts);
    assert_int_equal(run.status, status);
    program_free(&run);
}

static void expect_failure(const char *scenario, const char *const *parts)
{
    write_json_file("one.json", scenario);
    expect_run(WORDS("test", "one.json"), 1, parts);
}

static void a_failure_shows_its_line_its_step_and_a_diff(void **state)
{
    (void)state;
    expect_failure(mixed, WORDS("  ok    passes\n  FAIL  fails <#1>\n",
                                "one.json:5: Ada: send {\"type\":\"room.lock\",\"on\":true}\n",
                                "state.room.locked\n", "- expected false\n", "+ received true\n",
                                "2 passed, 1 failed, 0 skipped"));
}

static void results_come_as_tap_or_junit(void **state)
{
    (void)state;
    write_json_file("one.json", mixed);
    expect_run(WORDS("test", "--format", "tap", "one.json"), 1,
               WORDS("TAP version 13\nok 1 - one.json: passes\n",
                     "not ok 2 - one.json: fails <\\#1>\n# one.json:5:", "\n1..3\n"));
    expect_run(WORDS("test", "--format", "junit", "one.json"), 1,
               WORDS("tests=\"3\" failures=\"1\"", "name=\"fails &lt;#1&gt;\"",
                     "<failure message=\"one.json:5: Ada: send {&quot;type"));
}

static void a_given_server_is_used_and_tests_that_need_their_own_are_skipped(void **state)
{
    (void)state;
    char address[LINK_ADDRESS_BYTES];
    test_server server = SERVE("--db", "none", "--test-mode");
    link_address_format(&server.child.address, address);
    write_json_file("one.json", mixed);
    expect_run(WORDS("test", "--server", address, "--only", "AS", "one.json"), 0,
               WORDS("skip  has flags", "1 passed, 0 failed, 1 skipped"));
    server_stop(&server);
    expect_run(WORDS("test", "--server", address, "one.json"), 1, WORDS("Connection refused"));
}

static void every_kind_of_check_can_fail(void **state)
{
    (void)state;
    expect_failure(
        "{'format':1,'setup':[{'send':{'type':'room.create','name':'A'}}],'tests':["
        "{'name':'a','steps':[{'send':{'type':'dance'}}]},"
        "{'name':'b','steps':[{'send':{'type':'ping'},'error':'paused'}]},"
        "{'name':'c','steps':[{'send':{'type':'dance'},'error':'cooldown','tries':2}]},"
        "{'name':'d','steps':[{'send':{'type':'hello'},'ok':{'protocol':2}}]},"
        "{'name':'e','steps':[{'pushed':[]}]},"
        "{'name':'f','steps':[{'shown':[{}]}]},"
        "{'name':'g','steps':[{'restart':'clean','bye':'kicked'}]},"
        "{'name':'h','steps':[{'restart':'clean','await':{'type':'bye','reason':'idle'}}]},"
        "{'name':'i','steps':[{'as':'Typo','state':{}}]},"
        "{'name':'j','steps':[{'send':{'type':'room.leave'},'times':2}]},"
        "{'name':'k','steps':[{'state':{'room.code':{'$not':'$typo'}}}]}]}",
        WORDS("- expected ok\n", "- expected error \"paused\"", "reply.protocol\n",
              "- expected \"kicked\"", "message.reason\n", "Typo has not connected",
              "$typo has no value", "0 passed, 11 failed"));
}

static void an_inline_pack_is_served_and_a_broken_one_is_explained(void **state)
{
    (void)state;
    write_json_file("one.json", "{'format':1,'pack':{'name':'tiny','creatures':[{'name':'Elf',"
                                "'playable':true,'maxHp':9}]},'steps':[{'send':{'type':'hello'},"
                                "'ok':{'pack':'tiny','heroes':[{'name':'Elf'}]}}]}");
    expect_run(WORDS("test", "one.json"), 0, WORDS("1 passed"));
    expect_failure("{'format':1,'pack':{'creatures':[{'name':'Elf','maxHp':-9}]},"
                   "'steps':[{'send':{'type':'hello'}}]}",
                   WORDS("the server did not start", "Elf", "maxHp"));
}

static void every_mistake_in_a_file_is_named_with_its_line(void **state)
{
    (void)state;
    expect_failure("{'format':1,'server':{'db':'/x'},'steps':[\n"
                   "{'send':{},'eror':'x'},\n"
                   "{'send':{},'advance':-1},\n"
                   "{'state':{'a':{'$mni':1}}},\n"
                   "{'ok':{}},\n"
                   "{'as':'Ada'}]}",
                   WORDS(":1: \"db\" is the runner's", ":2: \"eror\" is not a key",
                         ":3: \"advance\" must be a whole", ":3: a step does one thing",
                         ":4: in \"state\", \"$mni\" is not an operator", ":5: there is a reply",
                         ":6: this step neither"));
    expect_failure("{'format':1,\n 'steps':[,]}", WORDS("one.json:2:11: a value is expected"));
    expect_failure("{'format':2,'novelty':1}", WORDS("format 2 needs a newer oncemore"));
    expect_failure("{'tests':[{}]}", WORDS("needs \"format\"", "needs a \"name\""));
    expect_failure("{'format':1,'steps':[]}", WORDS("at least one"));
    expect_failure("[]", WORDS("a scenario is one object"));
    expect_run(WORDS("test", "/dev/zero"), 1, WORDS("at most 4 MiB"));
    expect_run(WORDS("test", "absent.json"), 2, WORDS("absent.json: No such file"));
}

static void a_folder_is_searched_for_scenarios_but_not_its_packs(void **state)
{
    (void)state;
    static const char *const folders[] = {"all", "all/inner", "all/packs", "all/mod"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        assert_int_equal(mkdir(folders[i], 0700), 0);
    expect_run(WORDS("test", "all"), 1, WORDS("found no test"));
    write_json_file("all/mod/pack.json", "{'name':'modded'}");
    write_json_file("all/packs/data.json", "[]");
    write_json_file("all/inner/a.json",
                    "\xEF\xBB\xBF{'format':1,'pack':['builtin','../mod'],\r\n"
                    "'steps':[{'send':{'type':'hello'},'ok':{'pack':'modded'}}]}");
    expect_run(WORDS("test", "all"), 0, WORDS("all/inner/a.json", "1 passed, 0 failed"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_shows_its_line_its_step_and_a_diff),
        cmocka_unit_test(results_come_as_tap_or_junit),
        cmocka_unit_test(a_given_server_is_used_and_tests_that_need_their_own_are_skipped),
        cmocka_unit_test(every_kind_of_check_can_fail),
        cmocka_unit_test(an_inline_pack_is_served_and_a_broken_one_is_explained),
        cmocka_unit_test(every_mistake_in_a_file_is_named_with_its_line),
        cmocka_unit_test(a_folder_is_searched_for_scenarios_but_not_its_packs),
    };
    return cmocka_run_group_tests(tests, enter_folder, NULL);
}
