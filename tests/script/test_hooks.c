#include "tests/script/bout.h"

#define HOOK(name, body) "return {" #name " = function(battle, self, other, last)\n" body " end}"
#define FOE_HOOK(name, body) [SCRIPT_FOE] = HOOK(name, body)

static void a_participant_has_the_dumps_fields_and_they_stay_current(void **state)
{
    (void)state;
    assert_string_equal(
        trick(
            "local p = caster battle:say(table.concat({p.name, p.creature, p.level, p.hp, p.maxhp,"
            "p.sp, p.maxsp, p.status, tostring(p.down), p.out, p.stats.dexterity, battle.round}, "
            "'/'))"),
        "say:Ada/Hero/1/700/1000/49/50//false//11/1");
    assert_string_equal(trick("local foe = targets[1] battle:cast('Spark', foe)\n"
                              "battle:say(foe.hp .. tostring(foe == battle:enemies(caster)[1]))"),
                        "1-9 say:91true");
    assert_string_equal(
        trick("local n = 0 for _ in pairs(caster.stats) do n = n + 1 end battle:say(n)"), "say:7");
}

static void effects_return_their_amount_or_whether_they_took(void **state)
{
    (void)state;
    assert_string_equal(
        trick("battle:say(battle:damage(targets[1], {element = 'TRUE', dice = 11 / 2}))"),
        "1-5 say:5");
    assert_string_equal(trick("battle:say(battle:heal(caster, {percent = 50}))"), "0+300 say:300");
    assert_string_equal(trick("battle:say(battle:drain(targets[1], {dice = 3}))"), "1-3 0+3 say:3");
    assert_string_equal(
        trick("local foe = targets[1]\n"
              "assert(not battle:cure(foe) and not battle:revive(foe))\n"
              "assert(battle:inflict(foe, {ailment = 'Sleep', chance = 999}))\n"
              "assert(foe.status == 'Sleep')\n"
              "assert(not battle:cure(foe, {ailments = {'Rage'}}))\n"
              "assert(battle:cure(foe, {ailments = {'Rage', 'Sleep'}}))\n"
              "assert(battle:property(foe, {property = 'Charm'}) and foe:has('charm'))\n"
              "assert(not battle:dispel(caster, {tag = 'ward'}))\n"
              "battle:cast('Wall') assert(caster:has('Wall'))\n"
              "assert(battle:dispel(caster, {tag = 'ward'}) and not caster:has('Wall'))"),
        "status status status status status");
}

static void chance_comes_from_the_battles_stream(void **state)
{
    (void)state;
    static const char body[] = "assert(battle:chance(100) and not battle:chance(0))\n"
                               "battle:say(battle:roll('100d1000'))";
    buffer first = {0};
    buffer_add_text(&first, trick(body));
    assert_string_not_equal(bout_cast("Trick", FOE), buffer_text(&first));
    assert_string_equal(trick(body), first.data);
    buffer_free(&first);
}

static void a_hook_that_is_asked_may_only_read(void **state)
{
    (void)state;
    BEGIN("Dummy", [SCRIPT_TRICK] = HOOK(usable, "return battle.round > 1"));
    assert_string_equal(bout_cast("Trick", FOE), "not usable");
    bout_pass();
    assert_string_not_equal(bout_cast("Trick", FOE), "not usable");

    BEGIN("Dummy", [SCRIPT_TRICK] = HOOK(usable, "battle:roll('1d6') return false"));
    assert_string_not_equal(bout_cast("Trick", FOE), "not usable");
    assert_contains(failures(), "may only read");

    BEGIN("Imp,Dummy", FOE_HOOK(retarget, "self.memory.n = 1 return self"));
    assert_contains(bout_attack(1), "1-40");
    assert_contains(failures(), "foe:2 retarget x1: a hook that is asked may only read");
}

static void a_choice_that_cannot_be_made_is_left_to_the_ai(void **state)
{
    (void)state;
    BEGIN("Dummy",
          FOE_HOOK(choose, "local hero = battle:enemies(self)[1]\n"
                           "return table.unpack(({{'Spark', hero}, {'attack'}, {'Trick'},"
                           "{'Nothing'}, {'Spark', self}, {'Spark', 0}, {7}, {}})[battle.round])"));
    assert_string_equal(bout_pass(), "0-9");
    assert_string_equal(bout_pass(), "0-7");
    for (int round = 3; round <= 8; round++)
        assert_string_equal(bout_pass(), "");
    assert_string_equal(failures(), "");
}

static void hooks_run_at_their_moments_for_creatures_and_properties(void **state)
{
    (void)state;
    static const char herald[] =
        "local function saying(word) return function(battle, _, source, amount)\n"
        "  battle:say(word .. (source and source.name .. amount or '')) end end\n"
        "return {onstart = saying('start'), onturn = saying('turn'), ondamaged = saying('hurt'),\n"
        "        oneliminated = saying('gone')}";
    assert_string_equal(BEGIN("Dummy", [SCRIPT_FOE] = herald), "say:start");
    assert_string_equal(bout_attack(FOE), "1-40 say:hurtAda40 say:turn");
    bout_attack(FOE);
    assert_string_equal(bout_attack(FOE), "1-40 eliminated say:gone");
    assert_string_equal(BEGIN("Giant", [SCRIPT_CHARM] = herald), "say:start");
}

static void onhurt_follows_any_loss_of_hp_that_leaves_its_holder_standing(void **state)
{
    (void)state;
    static const char ouch[] = HOOK(onhurt, "battle:say('ouch' .. self.hp)");
    BEGIN("Dummy", [SCRIPT_FOE] = ouch);
    assert_string_equal(bout_attack(FOE), "1-40 say:ouch60");
    assert_string_equal(bout_pass(), "");
    bout_attack(FOE);
    assert_string_equal(bout_attack(FOE), "1-40 eliminated");

    BEGIN("Dummy", [SCRIPT_FOE] = ouch,
          [SCRIPT_TRICK] =
              HOOK(activate, "battle:property(other[1], {property = 'Burn'})"
                             "battle:inflict(other[1], {ailment = 'Sleep', chance = 999})"));
    assert_string_equal(bout_cast("Trick", FOE), "status status 1-30 skip say:ouch70");

    BEGIN("Dummy", [SCRIPT_CHARM] = ouch,
          [SCRIPT_TRICK] = HOOK(activate, "battle:property(self, {property = 'Charm'})"),
          FOE_HOOK(ondamaged, "battle:drain(other, {dice = 5})"));
    bout_cast("Trick", FOE);
    assert_string_equal(bout_cast("Bleed", FOE), "miss say:ouch600");
    assert_contains(bout_attack(FOE), "1-40 0-5 1+5 say:ouch595");
}

static void an_exchange_of_onhurt_ends(void **state)
{
    (void)state;
    BEGIN("Dummy", FOE_HOOK(onhurt, "battle:damage(self, {element = 'TRUE', dice = 1})"));
    assert_string_equal(bout_attack(FOE), "1-40 1-1");
    BEGIN("Dummy,Dummy", FOE_HOOK(onhurt, "for _, ally in ipairs(battle:allies(self)) do\n"
                                          "battle:damage(ally, {element = 'TRUE', dice = 1}) end"));
    bout_attack(FOE);
    assert_int_equal(bout.participants[FOE].hp, 60 - 2 * 8);
    assert_string_equal(bout_pass(), "");
}

static void a_cooldown_runs_on_through_a_form_that_lacks_the_spell(void **state)
{
    (void)state;
    BEGIN("Dummy", FOE_HOOK(onturn, "battle:transform(battle:enemies(self)[1],\n"
                                    "battle.round == 1 and 'Imp' or 'Hero')"));
    bout_cast("Wall", HERO);
    bout_pass();
    assert_string_equal(bout_cast("Wall", HERO), "cooldown");
    bout_pass();
    assert_contains(bout_cast("Wall", HERO), "status");
}

static void the_eliminated_may_come_back(void **state)
{
    (void)state;
    BEGIN("Imp", [SCRIPT_IMP] =
                     HOOK(oneliminated, "if self.memory.lives == 0 then\n"
                                        "self.memory.lives = 1 battle:revive(self) end"));
    assert_string_equal(bout_attack(FOE), "1-40 eliminated revived");
    bout_attack(FOE);
    assert_int_equal(bout.outcome, OUTCOME_VICTORY);
}

static void a_hook_within_a_hook_fails_alone_and_leaves_its_caller_whole(void **state)
{
    (void)state;
    BEGIN("Dummy", [SCRIPT_IMP] = HOOK(onstart, "battle:say('unheard') error('shy')"),
          [SCRIPT_TRICK] =
              HOOK(activate, "local kept = {'still here'} local imp = battle:summon('Imp')\n"
                             "battle:say(imp.name .. ' ' .. kept[1] .. #battle:allies(self))"));
    assert_string_equal(bout_cast("Trick", FOE), "summoned fizzle say:Imp still here2");
    assert_string_equal(failures(), "imp:2 onstart x1: shy\n");
}

static void summons_stop_at_a_full_side(void **state)
{
    (void)state;
    assert_contains(trick("local n = 0 while battle:summon('Imp') do n = n + 1 end battle:say(n)"),
                    "say:7");
}

static void summons_may_summon_until_their_side_is_full(void **state)
{
    (void)state;
    BEGIN("Imp", [SCRIPT_IMP] = HOOK(onstart, "battle:summon('Imp')"));
    assert_int_equal(bout.participant_count, 1 + SIDE_MAX_FIGHTING);
    assert_string_equal(failures(), "");
}

static void a_new_form_takes_a_letter_that_is_free(void **state)
{
    (void)state;
    BEGIN("Imp,Imp,Dummy,Dummy",
          [SCRIPT_TRICK] =
              HOOK(activate, "battle:transform(other[1], 'Dummy') battle:say(other[1].name)"));
    assert_string_equal(bout_cast("Trick", FOE), "transformed say:Dummy C");
}

static void the_tactician_tries_a_script_on_a_copy(void **state)
{
    (void)state;
    const combat_input best = {.kind = INPUT_AI, .ai = AI_TACTICIAN};
    BEGIN("Dummy", [SCRIPT_TRICK] =
                       HOOK(activate, "battle:damage(other[1], {element = 'TRUE', dice = 90})"));
    assert_string_equal(bout_apply(best), "1-90");
    BEGIN("Dummy", [SCRIPT_TRICK] =
                       HOOK(activate, "battle:damage(self, {element = 'TRUE', dice = 90})"));
    assert_string_equal(bout_apply(best), "1-40");
    BEGIN("Dummy", [SCRIPT_TRICK] = HOOK(activate, "error()"));
    assert_string_equal(bout_apply(best), "1-40");
    assert_string_equal(failures(), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_participant_has_the_dumps_fields_and_they_stay_current),
        cmocka_unit_test(effects_return_their_amount_or_whether_they_took),
        cmocka_unit_test(chance_comes_from_the_battles_stream),
        cmocka_unit_test(a_hook_that_is_asked_may_only_read),
        cmocka_unit_test(a_choice_that_cannot_be_made_is_left_to_the_ai),
        cmocka_unit_test(hooks_run_at_their_moments_for_creatures_and_properties),
        cmocka_unit_test(onhurt_follows_any_loss_of_hp_that_leaves_its_holder_standing),
        cmocka_unit_test(an_exchange_of_onhurt_ends),
        cmocka_unit_test(a_cooldown_runs_on_through_a_form_that_lacks_the_spell),
        cmocka_unit_test(the_eliminated_may_come_back),
        cmocka_unit_test(a_hook_within_a_hook_fails_alone_and_leaves_its_caller_whole),
        cmocka_unit_test(summons_stop_at_a_full_side),
        cmocka_unit_test(summons_may_summon_until_their_side_is_full),
        cmocka_unit_test(a_new_form_takes_a_letter_that_is_free),
        cmocka_unit_test(the_tactician_tries_a_script_on_a_copy),
    };
    return cmocka_run_group_tests(tests, NULL, bout_end);
}
