/* The real program on packs, and the examples in the docs. */
#include <stdlib.h>
#include <unistd.h>

#include "common/text/json_read.h"
#include "tests/content/workshop.h"

#define EXAMPLE_MOD ONCEMORE_SOURCE_DIR "/examples/mod"

/* Gives the exit status, and leaves both outputs in `said`. */
static int run(workshop *shop, const char *arguments)
{
    shop->said.length = 0;
    return run_command(&shop->said, "'%s' %s", ONCEMORE_PROGRAM, arguments);
}

static cJSON *said_json(const workshop *shop)
{
    json_problem problem;
    cJSON *report = json_parse(buffer_span(&shop->said), 8, &problem);
    assert_non_null(report);
    return report;
}

static void warnings_alone_pass_and_errors_fail(void **state)
{
    write_json("a/spells/x.json", "{'name':'A','pasive':true}");
    assert_int_equal(run(*state, "check a"), 0);
    assert_said(*state,
                "did you mean 'passive'?\nUnnamed: creatures 0, items 0, properties 0, "
                "spells 1, ailments 0, encounters 0, journeys 0, scripts 0\nOK, 1 warning\n");
    assert_int_equal(run(*state, "check a missing"), 1);
    assert_said(*state, "missing: error: there is no such folder\n1 error, 1 warning\n");
    assert_int_equal(run(*state, "check"), 2);
}

static void scripts_are_compiled_and_their_mistakes_have_lines(void **state)
{
    write_json("a/creatures/x.json", "{'name':'Lich','maxHp':9,'script':'lich'}");
    write_json("a/scripts/lich.lua", "return {\n  onturn = function(\n}");
    assert_int_equal(run(*state, "check a"), 1);
    assert_said(*state, "a/scripts/lich.lua:3");
    write_json("a/scripts/lich.lua", "return {onturn = function() end}");
    assert_int_equal(run(*state, "check a"), 0);
    assert_said(*state, "journeys 0, scripts 1\nOK\n");
    write_json("a/scripts/lich.lua",
               "return {onturn = function(battle, self)\n battle:transform(self, 'Litch') end}");
    assert_int_equal(run(*state, "check a"), 1);
    assert_said(*state, "a/scripts/lich.lua:2");
}

static void the_json_report_has_each_part_of_a_problem(void **state)
{
    write_json("a/spells/x.json", "{'name':'A',\n 'cost':{'sp':-1}}");
    assert_int_equal(run(*state, "check --json a"), 1);
    assert_said(*state, "{'ok':false,'errors':[{'file':'a/spells/x.json','line':2,'column':10,"
                        "'entry':'A','field':'cost.sp','message':'-1 is out of range; expected 0 "
                        "to 1000000'}],'warnings':[]}\n");
    assert_int_equal(run(*state, "check --json builtin"), 0);
    cJSON *report = said_json(*state);
    assert_true(json_get_bool(report, "ok"));
    assert_int_equal(strlen(json_get_text(report, "hash")), 2 * PACK_HASH_BYTES);
    assert_true(json_get_int(json_get(report, "counts"), "spells", 0) > 0);
    cJSON_Delete(report);
}

static void the_example_mod_loads_and_fights(void **state)
{
    assert_int_equal(symlink(EXAMPLE_MOD, "mod"), 0);
    const pack *pack = load_clean(*state, "builtin mod");
    assert_true(pack->creatures[pack_find(pack, PACK_CREATURES, "Beekeeper")].playable);
    assert_int_equal(run(*state, "sim --data builtin --data mod --powerlevel 1 --party "
                                 "Beekeeper,Warden --battles 20 --json"),
                     0);
    assert_said(*state, "Swarm");
}

/* The next ```json block after `*at`, which the caller frees; NULL after the last. */
static char *next_example(const char **at)
{
    const char *start = strstr(*at, "```json\n");
    if (!start)
        return NULL;
    start += strlen("```json\n");
    *at = strstr(start, "```");
    return alloc_copy(start, (size_t)(*at - start));
}

static void the_guide_shows_the_example_mods_files(void **state)
{
    (void)state;
    static const char *const files[] = {
        EXAMPLE_MOD "/creatures/giant-bee.json", EXAMPLE_MOD "/spells/swarm.json",
        EXAMPLE_MOD "/items/royal-jelly.json", EXAMPLE_MOD "/encounters/hive.json",
        EXAMPLE_MOD "/creatures/beekeeper.json"};
    buffer guide = read_whole_file(ONCEMORE_SOURCE_DIR "/docs/modding.md");
    const char *at = guide.data;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *example = next_example(&at);
        buffer file = read_whole_file(files[i]);
        cJSON *shown = cJSON_Parse(example), *shipped = cJSON_Parse(file.data);
        cJSON_DeleteItemFromObject(shipped, "$schema");
        assert_true(cJSON_Compare(shown, shipped, true));
        cJSON_Delete(shown);
        cJSON_Delete(shipped);
        buffer_free(&file);
        free(example);
    }
    buffer_free(&guide);
}

static void the_examples_of_the_reference_load(void **state)
{
    static const char *const paths[] = {
        "a/creatures/x.json", "a/items/x.json",      "a/properties/x.json", "a/spells/x.json",
        "a/ailments/x.json",  "a/encounters/x.json", "a/journeys/x.json"};
    buffer manual = read_whole_file(ONCEMORE_SOURCE_DIR "/docs/packs.md");
    const char *at = manual.data;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char *example = next_example(&at);
        write_json(paths[i], example);
        free(example);
    }
    buffer_free(&manual);
    assert_int_not_equal(pack_find(load_clean(*state, "builtin a"), PACK_ENCOUNTERS, "Marsh pack"),
                         PACK_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(warnings_alone_pass_and_errors_fail),
        WORKSHOP_TEST(scripts_are_compiled_and_their_mistakes_have_lines),
        WORKSHOP_TEST(the_json_report_has_each_part_of_a_problem),
        WORKSHOP_TEST(the_example_mod_loads_and_fights),
        cmocka_unit_test(the_guide_shows_the_example_mods_files),
        WORKSHOP_TEST(the_examples_of_the_reference_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
