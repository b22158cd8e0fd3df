#include <pthread.h>

#include "common/text/alloc.h"
#include "tests/script/bout.h"

static void expect_fizzle(const char *body, const char *reason)
{
    const char *story = trick(body);
    if (strcmp(story, "fizzle") != 0)
        fail_msg("%s\ngave \"%s\"", body, story);
    assert_contains(failures(), "trick:2 activate x1: ");
    assert_contains(failures(), reason);
}

static void a_failed_call_is_undone_whole_and_its_cost_stays_paid(void **state)
{
    (void)state;
    BEGIN("Dummy", NULL);
    battle untouched = bout;
    assert_string_equal(trick("battle:damage(targets[1], {element = 'TRUE', dice = '9d9'})\n"
                              "battle:summon('Imp') battle:loot('Bomb') caster.memory.n = 1\n"
                              "error('oops')"),
                        "fizzle");
    assert_string_equal(failures(), "trick:4 activate x1: oops\n");
    assert_int_equal(bout.participant_count, 2);
    assert_int_equal(bout.participants[FOE].hp, 100);
    assert_int_equal(bout.participants[HERO].memory.count, 0);
    assert_int_equal(bout.participants[HERO].sp, untouched.participants[HERO].sp - 1);
    assert_int_equal(bout.bag.entries[0].count, 1);
    bout_cast("Trick", FOE);
    assert_string_equal(failures(), "trick:4 activate x2: oops\n");
}

static void nothing_dodges_the_budget(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"while true do end", "instructions"},
        {"while true do pcall(function() while true do end end) end", "instructions"},
        {"pcall(function() while true do end end) battle:say('survived')", "instructions"},
        {"local function f() return f() end f()", "instructions"},
        {"local function f() pcall(f) pcall(f) end f()", "instructions"},
        {"local function f() return 1 + f() end f()", "it "},
        {"local s = 'x' while true do s = s .. s end", "memory"},
        {"pcall(string.rep, 'xxxxxxxxxx', 1000000)", "memory"},
        {"string.rep('', math.maxinteger)", "instructions"},
        {"local s = ('x'):rep(100000) while true do tonumber(s) end", "instructions"},
        {"table.concat({}, '', 1, math.maxinteger)", "instructions"},
        {"table.move({}, 1, math.maxinteger - 1, 2)", "instructions"},
        {"table.unpack({}, 1, 900000)", "at most 1000"},
        {"string.byte(('x'):rep(5000), 1, -1)", "at most 1000"},
        {"local function f(...) return f(1, ...) end f()", "arguments"},
        {"local t = {} for i = 1, 9000 do t[i] = i end while true do next(t) end", "instructions"},
        {"local t = {} while true do table.insert(t, 1, 0) end", "instructions"},
        {"local t = {} for i = 1, 999 do t[i] = -i end while true do table.sort(t) end",
         "instructions"},
        {"for _ = 1, 129 do battle:say('again') end", "calls into the battle"},
        {"while true do pcall(battle.say, battle, 'again') end", "calls into the battle"},
        {"battle:cast('Trick', targets[1])", "hooks cause hooks"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_fizzle(cases[i][0], cases[i][1]);
}

/* Each loop is far within the budget but for the length of its strings. */
static void comparing_long_strings_counts_by_their_length(void **state)
{
    (void)state;
    static const char *const comparisons[] = {
        "local _ = s < s",   "local _ = s <= s",  "local _ = s == same", "local _ = s == 'x'",
        "t[same] = 1",       "local _ = t[same]", "table.sort({s, s})",  "for _ in pairs(t) do end",
        "local _ = s > same"};
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        buffer body = {0};
        buffer_add_format(&body,
                          "local s, same = ('x'):rep(20000), ('x'):rep(20000) "
                          "local t = {[s] = 1} for _ = 1, 6000 do %s end",
                          comparisons[i]);
        expect_fizzle(buffer_text(&body), "instructions");
        buffer_free(&body);
    }
    expect_fizzle("local s = ('\\0'):rep(300) for _ = 1, 6000 do local _ = s < s end",
                  "instructions");
    expect_fizzle("local s = string.char(0):rep(300) for _ = 1, 6000 do local _ = s < s end",
                  "instructions");
}

static void the_stated_budget_can_be_spent(void **state)
{
    (void)state;
    assert_string_equal(trick("local n = 0 for i = 1, 95000 do n = n + i end battle:say(n)"),
                        "say:4512547500");
    assert_string_equal(trick("local s, n = ('x'):rep(900), 0 for _ = 1, 45000 do\n"
                              "if n < #s then n = n + 1 end end battle:say(#s + n)"),
                        "say:1800");
    assert_string_equal(trick("battle:say(#('x'):rep(2 << 20))"), "say:2097152");
    assert_string_equal(trick("local t = {} for i = 1, 10000 do t[#t + 1] = i end battle:say(#t)"),
                        "say:10000");
    assert_string_equal(trick("local t = {} for i = 1, 20000 do t[i] = {i} end battle:say(#t)"),
                        "say:20000");
    assert_null(strstr(trick("for _ = 1, 128 do battle:say('.') end"), "fizzle"));
}

static void only_the_listed_library_is_there(void **state)
{
    (void)state;
    assert_string_equal(
        trick("local names = '' for name in pairs(_ENV) do\n"
              "names = names .. name .. ',' end battle:say(names)"),
        "say:_G,assert,error,ipairs,math,next,pairs,pcall,print,rawequal,rawget,rawlen,"
        "rawset,require,select,string,table,tonumber,tostring,type,");
    static const char *const absent[] = {"math.random()",  "math.randomseed()", "('a'):find('a')",
                                         "('a'):gsub('')", "('a'):match('a')",  "('a'):gmatch('')",
                                         "string.dump()"};
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        expect_fizzle(absent[i], "nil value");
    assert_string_equal(
        trick("battle:say(tostring(pcall(error, {})) .. select('#', 1, 2) .. "
              "table.concat({table.unpack({1, 2, 3}, 2)}, '-') .. ('%5.2f%%'):format(1))"),
        "say:false22-3 1.00%");
}

static void no_address_shows(void **state)
{
    (void)state;
    assert_string_equal(trick("battle:say(('%s %s %s %s %s'):format({}, type, battle, caster, "
                              "tostring({}) .. tostring(0 / 0)))"),
                        "say:table function userdata Ada tablenan");
    expect_fizzle("string.format('%5p', {})", "no %p");
}

static void pairs_next_and_sort_have_a_fixed_order(void **state)
{
    (void)state;
#define MIXED                                                                                      \
    "local t, s = {b = 1, a = 1, ab = 1, [2] = 1, [-1.5] = 1, [true] = 1, [targets[1]] = 1, "      \
    "[caster] = 1}, '' "
    const char *order = "say:-1.5,2,a,ab,b,true,Ada,Dummy,";
    assert_string_equal(
        trick(MIXED "for k in pairs(t) do s = s .. tostring(k) .. ',' end battle:say(s)"), order);
    assert_string_equal(
        trick(MIXED "for k in next, t do t[k] = nil s = s .. tostring(k) .. ',' end battle:say(s)"),
        order);
    assert_string_equal(trick("local t = {} for i = 1, 300 do t[i] = i end\n"
                              "table.sort(t, function(a, b) return a % 3 < b % 3 end)\n"
                              "battle:say(table.concat(t, ',', 99, 102))"),
                        "say:297,300,1,4");
}

static void nothing_outlives_a_call_but_memory(void **state)
{
    (void)state;
    BEGIN("Dummy", [SCRIPT_TRICK] =
                       "local count, kept = 0, {}\n"
                       "return {activate = function(battle, caster)\n"
                       "  count, total = count + 1, (total or 0) + 1\n"
                       "  kept[#kept + 1] = 1 math.pi = math.pi // 1 + 1\n"
                       "  caster.memory.n = caster.memory.n + 1\n"
                       "  battle:say(count .. total .. #kept .. math.pi .. ('a'):upper()"
                       "             .. caster.memory.n)\n"
                       "  string.upper = nil end}");
    assert_string_equal(bout_cast("Trick", FOE), "say:1114.0A1");
    assert_string_equal(bout_cast("Trick", FOE), "say:1114.0A2");
}

/* When a table grows depends on its keys' hashes once keys are removed, and Lua's `#` shows when.
 */
static void *tell_of_hashes(void *told)
{
    buffer_add_text(
        told,
        trick("local seen = ''\n"
              "for round = 1, 50 do\n"
              "  local t = {a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, 1, nil, nil, 1}\n"
              "  t.a, t.c, t.e = nil\n"
              "  for i = 1, 3 do t[round % 2 == 0 and {} or round .. i] = 1 end\n"
              "  seen = seen .. #t .. rawlen(t) .. select('#', table.unpack(t))\n"
              "end battle:say(seen)"));
    return NULL;
}

static void hashes_are_the_same_in_every_state(void **state)
{
    (void)state;
    buffer here = {0}, there = {0};
    tell_of_hashes(&here);
    assert_int_equal(strspn(buffer_text(&here) + strlen("say:"), "4"), 150);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, tell_of_hashes, &there), 0);
    pthread_join(thread, NULL);
    assert_string_equal(buffer_text(&there), here.data);
    buffer_free(&here);
    buffer_free(&there);
}

static void the_length_operator_means_what_it_does_in_lua(void **state)
{
    (void)state;
    assert_string_equal(
        trick(
            "local t = {1, 2, 3} -- # is no operator here\n"
            "battle:say(table.concat({-#t, 2 ^ #t // 1, #t * 2, #t .. '#', #'a\\'#', #[=[]]#]=],\n"
            "--[[ # ]] #{}, #{nil, 2}, #{{}, {}}, (function() return#t end)()}, ' '))"),
        "say:-3 8.0 6 3# 3 3 0 2 2 3");
    assert_string_equal(
        trick("local t = {} for n = 1, 300 do t[n] = n assert(#t == n) end\n"
              "t = {'b'} table.insert(t, 'd') table.insert(t, 1, 'a') table.insert(t, 3, 'c')\n"
              "battle:say(table.remove(t, 2) .. table.remove(t) .. table.concat(t) ..\n"
              "tostring(table.remove({})))"),
        "say:bdacnil");
    expect_fizzle("local _ = #nothing", "attempt to get length of a nil value");
    expect_fizzle("local _ = true ^ 2", "arithmetic on a boolean");
    expect_fizzle("table.insert({}, 3, 1)", "out of bounds");
}

static void odd_arguments_fizzle_with_a_reason(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"battle.say('x')", "with a colon"},
        {"battle:damage(nil, {})", "participant expected"},
        {"battle:damage(caster.memory, {})", "participant expected"},
        {"battle:damage(caster, {element = 'FIER', dice = 1})", "did you mean \"FIRE\""},
        {"battle:damage(caster, {element = 'FIRE', dice = 1, time = 2})", "did you mean \"times\""},
        {"battle:damage(caster, {element = 'FIRE', dice = 0 / 0})", "dice"},
        {"battle:damage(caster, {element = 'FIRE', dice = 1e300})", "dice"},
        {"battle:damage(caster, {element = 'FIRE', dice = 1 << 40})", "out of range"},
        {"battle:damage(caster, {element = 'FIRE', dice = {{}}})", "dice"},
        {"battle:heal(caster, {dice = 1, ['do'] = 'regen'})", "duplicate"},
        {"battle:heal(caster, {40})", "keys and values"},
        {"battle:summon('Nobody')", "not among the pack's creatures"},
        {"battle:summon('Imp\\0')", "name expected"},
        {"battle:roll('1000d6')", "expected dice"},
        {"battle:chance('often')", "percentage"},
        {"caster.hp = 1", "read-only"},
        {"caster.stats.luck = 99", "read-only"},
        {"battle.round = 1", "read-only"},
        {"caster.memory.n = 1 << 31", "32 bits"},
        {"caster.memory.n = true", "32 bits"},
        {"caster.memory[1] = 1", "names"},
        {"for i = 1, 9 do caster.memory['n' .. i] = i end", "at most 8"},
        {"error({})", "not text"},
        {"error('\\27[2J')", "\xEF\xBF\xBD[2J"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_fizzle(cases[i][0], cases[i][1]);
    assert_string_equal(trick("battle:say('a\\nb\\255')"), "say:a b\xEF\xBF\xBD");
    assert_int_equal(strlen(trick("battle:say(('\\u{e9}'):rep(500))")), strlen("say:") + 158);
}

static void note_diagnostic(void *context, const pack_diagnostic *diagnostic)
{
    buffer_add_format(context, "%s\n", diagnostic->text);
}

static void attaching_names_the_line_of_each_mistake(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"return {\n  onturn = function(\n}", "foe:3:1: error: <name> or '...' expected"},
        {"local x\nreturn x.y", "foe:2:1: error: attempt to index a nil value"},
        {"\nwhile true do end", "foe:2:1: error: it ran too many instructions"},
        {"\n# a comment\nreturn {}", "foe:2:1: error: unexpected symbol near '#'"},
        {"return 7", "must return a table"},
        {"\x1bLua", "binary chunk"},
        {"return {\n\n  ondamage = function() end}",
         "foe:3:1: error: \"ondamage\" is not a hook; did you mean \"ondamaged\"?"},
        {"return {\n  onturn = 1}", "foe:2:1: error: onturn must be a function"},
        {"return {function() end}", "needs a name"},
        {"return {activate = function() end}", "foe:1:1: warning: activate never runs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scripted_pack made;
        buffer said = {0};
        const char *texts[SCRIPT_COUNT] = {[SCRIPT_FOE] = cases[i][0]};
        bool is_sound = scripted_pack_open(&made, texts, note_diagnostic, &said);
        assert_contains(buffer_text(&said), cases[i][1]);
        assert_int_equal(is_sound, strstr(said.data, "warning") != NULL);
        bout_start(&made.pack, "Hero", 1, "Dummy");
        assert_contains(bout_attack(FOE), "1-40");
        scripted_pack_close(&made);
        buffer_free(&said);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_call_is_undone_whole_and_its_cost_stays_paid),
        cmocka_unit_test(nothing_dodges_the_budget),
        cmocka_unit_test(comparing_long_strings_counts_by_their_length),
        cmocka_unit_test(the_stated_budget_can_be_spent),
        cmocka_unit_test(only_the_listed_library_is_there),
        cmocka_unit_test(no_address_shows),
        cmocka_unit_test(pairs_next_and_sort_have_a_fixed_order),
        cmocka_unit_test(nothing_outlives_a_call_but_memory),
        cmocka_unit_test(hashes_are_the_same_in_every_state),
        cmocka_unit_test(the_length_operator_means_what_it_does_in_lua),
        cmocka_unit_test(odd_arguments_fizzle_with_a_reason),
        cmocka_unit_test(attaching_names_the_line_of_each_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, bout_end);
}
