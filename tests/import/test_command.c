/* `oncemore import`, run as a user runs it, on copies of ./project. */
#include "common/text/json_read.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

#define HERE ONCEMORE_SOURCE_DIR "/tests/import"

static buffer said;
static const char *place;

/* Runs in a test's own folder, where the project is `game`. */
static const char *run(int status, const char *command)
{
    said.length = 0;
    int ended = run_command(&said, "cd '%s' && oncemore() { '%s' \"$@\"; } && { %s; }", place,
                            ONCEMORE_PROGRAM, command);
    if (ended != status)
        fail_msg("%s ended with %d: %s", command, ended, buffer_text(&said));
    return buffer_text(&said);
}

static int copy_project(void **state)
{
    (void)state;
    static int copies;
    place = scratch_path("%d/.", copies++);
    run(0, "cp -r '" HERE "/project' game");
    return 0;
}

static void assert_refused(const char *damage, const char *cause)
{
    copy_project(NULL);
    run(0, damage);
    assert_contains(run(1, "oncemore import rpgmaker game new/pack"), cause);
    assert_ptr_equal(strchr(said.data, '\n'), said.data + said.length - 1);
    run(1, "test -e new");
}

static void the_pack_is_clean_and_plays_by_the_engines_rules(void **state)
{
    (void)state;
    assert_contains(run(0, "oncemore import rpgmaker game pack"), "oncemore serve --data pack");
    assert_contains(run(0, "oncemore check --json pack"), "\"warnings\":[]");
    run(0, "oncemore test --data pack '" HERE "/plays.json'");
    assert_contains(run(0, "oncemore sim --data pack --battles 20 --encounter Moth"), "100");
    assert_contains(run(0, "cat pack/pack.json"), "\"language\": \"fr\"");
    assert_contains(run(0, "cat pack/locales/fr.json"), "\"SP\": \"PM\"");
}

static void assert_listed(const cJSON *report, const char *verdict, const char *expected)
{
    buffer names = {0};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, json_get(report, verdict))
        buffer_add_format(&names, "%s %s;", json_get_text(entry, "kind"),
                          json_get_text(entry, "name"));
    assert_string_equal(buffer_text(&names), expected);
    buffer_free(&names);
}

static void whatever_is_not_exact_is_reported(void **state)
{
    (void)state;
    cJSON *report = cJSON_Parse(run(0, "oncemore import rpgmaker game pack --json"));
    assert_listed(report, "approximate", "skill Tithe;troop Moth;");
    assert_listed(report, "skipped", "class Unused;skill Map;");
    assert_contains(said.data, "\"name\":\"Flare 2\"");
    assert_null(strstr(said.data, "Lamps"));
    assert_contains(run(0, "cat pack/IMPORT.md"), "| skill | 10 | Tithe | $gameParty.gold()");
    cJSON_Delete(report);
}

static void files_import_the_same_however_they_were_saved(void **state)
{
    (void)state;
    run(0, "oncemore import rpgmaker game plain && mkdir -p export/WWW/Data && "
           "for file in game/data/*; do name=$(basename $file | tr a-z A-Z); "
           "(printf '\\357\\273\\277'; sed -E 's/$/\\r/; s/: ([0-9]+),/: \"\\1\",/g' $file) > "
           "export/WWW/Data/$name; done && "
           "oncemore import rpgmaker export saved && diff -r plain saved");
}

static void pictures_are_copied_but_never_from_outside(void **state)
{
    (void)state;
    run(0, "mkdir -p game/img/Faces game/img/sv_actors && printf '\\211PNG\\r\\n\\032\\n' > "
           "out.png && "
           "cp out.png game/img/Faces/crew.PNG && oncemore import rpgmaker game pack");
    assert_string_equal(run(0, "find pack/art -type f"), "pack/art/faces/Crew.png\n");
    run(0,
        "ln -sf \"$PWD/out.png\" game/img/Faces/crew.PNG && oncemore import rpgmaker game linked");
    run(1, "test -e linked/art");
}

static void a_bad_project_gets_one_line_and_no_pack(void **state)
{
    (void)state;
    assert_refused("rm game/data/States.json", "has no file data/States.json");
    assert_refused("truncate -s 99 game/data/Skills.json", "Skills.json is damaged at byte");
    assert_refused("echo '{}' > game/data/Items.json", "Items.json is damaged: it holds no list");
    assert_refused("echo '[null]' > game/data/Actors.json", "Actors.json has no actor");
    assert_refused("rm game/data/* && touch game/data/Actors.rvdata2", "RPG Maker VX Ace");
    assert_refused("rm -r game", "game is not a folder");
}

static void a_folder_that_holds_anything_is_left_alone(void **state)
{
    (void)state;
    assert_contains(run(1, "mkdir pack && touch pack/mine && oncemore import rpgmaker game pack"),
                    "pack is not empty");
    assert_string_equal(run(0, "ls pack"), "mine\n");
    assert_contains(run(2, "oncemore import unity game new"), "the only one is rpgmaker");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_pack_is_clean_and_plays_by_the_engines_rules, copy_project),
        cmocka_unit_test_setup(whatever_is_not_exact_is_reported, copy_project),
        cmocka_unit_test_setup(files_import_the_same_however_they_were_saved, copy_project),
        cmocka_unit_test_setup(pictures_are_copied_but_never_from_outside, copy_project),
        cmocka_unit_test(a_bad_project_gets_one_line_and_no_pack),
        cmocka_unit_test_setup(a_folder_that_holds_anything_is_left_alone, copy_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
