/* What helps a script's author: require, print, stack traces and the check of names. */
#include "common/text/alloc.h"
#include "tests/script/bout.h"

#define ACTIVATE(body) ("return {activate = function(battle, caster, targets)\n" body " end}")

static buffer heard;

static void hear(void *context, const pack *pack, const script_message *message)
{
    (void)context;
    (void)pack;
    assert_ptr_equal(message->battle, *message->hook ? &bout : NULL);
    buffer_add_format(&heard, "%s:%d %s %s%s\n%s", message->file, message->line, message->hook,
                      message->is_failure ? "fails: " : "", message->text, message->stack);
}

static const char *overhear_trick(void)
{
    heard.length = 0;
    script_observe(bout.pack, hear, NULL);
    bout_cast("Trick", FOE);
    return buffer_text(&heard);
}

static void require_gives_the_value_of_a_file_that_runs_once_and_afresh_in_each_call(void **state)
{
    (void)state;
    BEGIN(
        "Dummy",
        [SCRIPT_LIBRARY] =
            "local n = 0 return {next = function() n = n + 1 return math.abs(n) end}",
        [SCRIPT_TRICK] =
            ("local maths = require 'lib/maths' maths.next() return {activate = function(battle)\n"
             "battle:say(maths.next() .. require('lib.maths').next()) end}"));
    assert_string_equal(bout_cast("Trick", FOE), "say:23");
    assert_string_equal(bout_cast("Trick", FOE), "say:23");
    BEGIN("Dummy", [SCRIPT_LIBRARY] = "return 7",
          [SCRIPT_TRICK] = ACTIVATE("battle:say(require 'lib/maths')"));
    assert_string_equal(bout_cast("Trick", FOE), "say:7");
}

static void note(void *context, const pack_diagnostic *diagnostic)
{
    (void)context;
    buffer_add_format(&heard, "%s\n", diagnostic->text);
}

static const char *check(const char *library, const char *trick)
{
    scripted_pack made;
    heard.length = 0;
    const char *texts[SCRIPT_COUNT] = {[SCRIPT_LIBRARY] = library, [SCRIPT_TRICK] = trick};
    bool is_sound =
        scripted_pack_open(&made, texts, note, NULL) && script_check_names(&made.pack, note, NULL);
    assert_int_equal(is_sound, !strstr(buffer_text(&heard), "error"));
    scripted_pack_close(&made);
    return buffer_text(&heard);
}

static void a_require_that_cannot_work_says_why(void **state)
{
    (void)state;
    assert_contains(check(NULL, "\nrequire 'nothing'"),
                    "trick:2:1: error: \"nothing\" is not among the pack's scripts");
    assert_contains(check("require 'trick'", "require 'lib/maths' return {}"), "in a circle");
    assert_contains(check("\n\nreturn +", "require 'lib/maths' return {}"),
                    "lib/maths:3:1: error: unexpected symbol");
}

static void a_failed_call_keeps_its_prints_and_has_a_stack(void **state)
{
    (void)state;
    BEGIN("Dummy",
          [SCRIPT_LIBRARY] = "print 'loaded' return {half = function(n)\nreturn n.x // 2 end}",
          [SCRIPT_TRICK] = ACTIVATE("print(caster, 1.5, nil, {}, 'a\\n\\27')\n"
                                    "battle:say(require('lib/maths').half(caster.stats.none))"));
    assert_string_equal(overhear_trick(),
                        "lib/maths:1  loaded\n"
                        "trick:2 activate Ada 1.5 nil table a \xEF\xBF\xBD\n"
                        "lib/maths:1 activate loaded\n"
                        "lib/maths:2 activate fails: attempt to index a nil value (local 'n')\n"
                        "lib/maths:2 in half\n"
                        "trick:3 in activate\n");
    assert_contains(failures(), "lib/maths:2 activate x1");
}

static void prints_and_stacks_are_bounded_and_trials_are_silent(void **state)
{
    (void)state;
    BEGIN("Dummy", [SCRIPT_TRICK] = ACTIVATE("for _ = 1, 500 do print(('x'):rep(2000)) end"));
    assert_contains(overhear_trick(), "left out");
    assert_in_range(heard.length, 100 * 1000, 101 * 1020);
    heard.length = 0;
    assert_string_equal(bout_apply((combat_input){.kind = INPUT_AI, .ai = AI_TACTICIAN}), "1-40");
    assert_int_equal(heard.length, 0);

    BEGIN("Dummy", [SCRIPT_TRICK] = ACTIVATE("local function dive() return 1 + dive() end dive()"));
    assert_contains(overhear_trick(), "trick:2 in dive\n...\n");
}

static void a_misspelt_literal_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {ACTIVATE("battle:property(targets[1], {chance = f(1, 2),\nproperty = 'Chram'})"),
         "trick:3:1: error: property: "},
        {ACTIVATE("battle:inflict(f(a, b), {ailment = \"Slep\"})"), "did you mean \"Sleep\""},
        {ACTIVATE("battle:cure(caster, {ailments = {'Sleep', 'Rgae'}})"), "did you mean \"Rage\""},
        {ACTIVATE("battle:damage(caster, {element = 'FIER', dice = n})"), "did you mean \"FIRE\""},
        {ACTIVATE("battle:damage(caster, {element = e, dcie = n})"), "did you mean \"dice\""},
        {ACTIVATE("battle:transform(caster, x == 'a' and 'Imp' or 'Gaint')"),
         "did you mean \"Giant\""},
        {ACTIVATE("battle:summon 'Ipm'"), "trick:2:1: error: summon: \"Ipm\""},
        {ACTIVATE("battle:loot([[Bomn]])"), "did you mean \"Bomb\""},
        {ACTIVATE("require('lib/math')"), "did you mean \"lib/maths\""},
        {ACTIVATE("if caster:has('Wal') then end"), "warning: has: \"Wal\""},
        {"return {activate = function(b) b:cast('Spakr') end}", "did you mean \"Spark\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(check(NULL, cases[i][0]), cases[i][1]);
}

static void what_is_right_or_computed_passes_the_check(void **state)
{
    (void)state;
    assert_string_equal(
        check(
            NULL,
            ACTIVATE(
                "-- battle:cast('Nothing')\n"
                "battle:say(\"battle:cast('Nothing')\") net:cast('line')\n"
                "battle:cast('Spa' .. 'rk') battle:cast(names['x']) battle:cast('spark', caster)\n"
                "battle:summon(x == 'big' and 'Giant' or f('small'))\n"
                "battle:damage(caster, {element = 'TRUE', dice = n .. 'd6', stats = {'LUCK'}})\n"
                "battle:heal(caster, {percent = 5; attribute = 'SP', on = 'CASTER'})\n"
                "battle:drain(caster, {dice = '2d6'}) battle:cure(caster, {ailments = 'ALL'})\n"
                "battle:dispel(caster, {tag = 'ward'}) battle:revive(caster)\n"
                "return caster:has('Wall'), caster:has('Charm'), caster:has('Sleep')")),
        "");
}

static int end(void **state)
{
    buffer_free(&heard);
    return bout_end(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(require_gives_the_value_of_a_file_that_runs_once_and_afresh_in_each_call),
        cmocka_unit_test(a_require_that_cannot_work_says_why),
        cmocka_unit_test(a_failed_call_keeps_its_prints_and_has_a_stack),
        cmocka_unit_test(prints_and_stacks_are_bounded_and_trials_are_silent),
        cmocka_unit_test(a_misspelt_literal_is_named_with_its_line),
        cmocka_unit_test(what_is_right_or_computed_passes_the_check),
    };
    return cmocka_run_group_tests(tests, NULL, end);
}
