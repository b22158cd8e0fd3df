/* The core's side of scripts, with C functions in place of Lua. */
#include "common/combat/party.h"
#include "common/combat/party/creature.h"
#include "common/combat/script/verbs.h"
#include "common/content/default_rules.h"
#include "tests/rules/fight.h"

#define TRICK SPELL("Trick", "ONE_ENEMY", "{'do':'standUp'}")
#define HITTER SLASH("40", "")

typedef bool script_body(play *play, hook_call *call);

static script_body *body;
static uint16_t hooks[1];

static bool run_body(combat_hook *hook, play *play, hook_call *call)
{
    (void)hook;
    hook_before_change(play, call);
    return body(play, call);
}

/* Gives the spell or the creature of this name a script with one hook, and starts. */
static void start_with(const char *owner, hook_kind kind, script_body *script)
{
    static combat_hook hook = {run_body, hooks};
    body = script;
    hooks[0] = (uint16_t)(1U << kind);
    fight.pack->hook = &hook;
    pack_index spell = pack_find(fight.pack, PACK_SPELLS, owner);
    if (spell != PACK_NONE)
        ((spell_def *)fight.pack->spells)[spell].script = 1;
    else
        ((creature_def *)fight.pack->creatures)[pack_find(fight.pack, PACK_CREATURES, owner)]
            .script = 1;
    start();
}

static pack_index creature_named(const char *name)
{
    return pack_find(fight.pack, PACK_CREATURES, name);
}

static int32_t burn(play *play, int target, int32_t amount)
{
    const effect_def effect = {.kind = EFFECT_DAMAGE,
                               .chance.value = MILLI_100_PERCENT,
                               .if_ailment = PACK_NONE,
                               .element = ELEMENT_FIRE,
                               .amount.dice = {.given = true, .bonus = amount},
                               .times = 1,
                               .hit_chance = MILLI_100_PERCENT};
    return verb_effect(play, target, &effect);
}

static bool burn_target(play *play, hook_call *call)
{
    return burn(play, first_in(call->targets), 100) > 0;
}

static bool do_much_and_fail(play *play, hook_call *call)
{
    burn_target(play, call);
    verb_summon(play, creature_named("Foe"));
    verb_roll(play, &(dice_expression){true, 1, 6, 0});
    memory_set(participant_at(play, call->holder), (span){"x", 1}, 1);
    return false;
}

TEST(a_scripted_spell_can_earn_a_once_more)
{
    PREPARE(.heroes = {KNOWS(TRICK)}, .foes = {WEAK_TO_FIRE});
    start_with("Trick", HOOK_ACTIVATE, burn_target);
    assert_string_equal(cast("Trick", "Foe"), "Foe -150 weak down | Hero once more");
}

TEST(a_failed_call_is_undone_whole_and_its_cost_stays_paid)
{
    PREPARE(.heroes = {KNOWS(PRICED("Trick", "'sp':7", BURN("")))}, .unscripted = true);
    start_with("Trick", HOOK_ACTIVATE, do_much_and_fail);
    assert_string_equal(cast("Trick", "Foe"), "Foe -40 | Hero fizzles");
    assert_int_equal(who("Foe")->hp, 9960);
    assert_int_equal(who("Hero")->sp, 93);
    assert_int_equal(who("Hero")->memory.count, 0);
    assert_int_equal(fight.battle.participant_count, 2);
    assert_int_equal(fight.battle.rng.position, 0);
}

static bool refuse(play *play, hook_call *call)
{
    call->refused = play->battle->round == 1;
    return true;
}

TEST(usable_blocks_a_spell)
{
    PREPARE(.heroes = {KNOWS(AGI)});
    start_with("Agi", HOOK_USABLE, refuse);
    assert_int_equal(option_for("Agi")->blocked, COMBAT_NOT_USABLE);
    assert_int_equal(submit((combat_input){.kind = INPUT_SPELL, .target = NOBODY}),
                     COMBAT_NOT_USABLE);
    pass();
    assert_int_equal(option_for("Agi")->blocked, COMBAT_OK);
}

static bool counter(play *play, hook_call *call)
{
    burn(play, call->other, call->amount);
    return true;
}

TEST(a_counter_causes_no_counter_and_earns_no_once_more)
{
    PREPARE(.heroes = {HITTER "," WEAK_TO_FIRE});
    ((creature_def *)fight.pack->creatures)[creature_named("Hero")].script = 1;
    start_with("Foe", HOOK_ONDAMAGED, counter);
    assert_string_equal(attack("Foe"), "Foe -40 | Hero -60 weak down | Hero gets up");
}

TEST(one_whom_a_counter_puts_down_loses_its_once_more)
{
    PREPARE(.heroes = {KNOWS(AGI) "," WEAK_TO_FIRE, ""}, .foes = {WEAK_TO_FIRE});
    start_with("Foe", HOOK_ONDAMAGED, counter);
    assert_string_equal(cast("Agi", "Foe"), "Foe -60 weak down | Hero -90 weak down");
    assert_int_equal(fight.battle.open, index_of("You"));
}

static bool rise_again(play *play, hook_call *call)
{
    const effect_def revive = {.kind = EFFECT_REVIVE,
                               .chance.value = MILLI_100_PERCENT,
                               .if_ailment = PACK_NONE,
                               .percent = 50 * MILLI};
    verb_transform(play, call->holder, creature_named("Other"));
    return verb_effect(play, call->holder, &revive);
}

TEST(a_foe_may_rise_in_another_form_before_the_outcome_is_checked)
{
    PREPARE(.heroes = {HITTER},
            .foes = {"'maxHp':1", "'maxHp':80," KNOWS(
                                      PASSIVE("Shell", "'do':'alterDefense','multiplier':0.5"))});
    fight.setup.enemy_count = 1;
    start_with("Foe", HOOK_ONELIMINATED, rise_again);
    assert_string_equal(attack(NULL), "Other -40 | Other falls | Other changes | Other revives");
    assert_int_equal(first_event(EVENT_DAMAGE)->target_form, creature_named("Foe") + 1);
    assert_string_equal(attack(NULL), "Other -20");
}

static bool change_form(play *play, hook_call *call)
{
    memory_set(participant_at(play, call->holder), (span){"phase", 5}, 2);
    verb_transform(play, call->holder, creature_named("Other"));
    return true;
}

TEST(a_new_form_keeps_the_share_of_hp_and_the_memory)
{
    PREPARE(.heroes = {HITTER}, .foes = {"'maxHp':160", "'maxHp':1000"});
    fight.setup.enemy_count = 1;
    start_with("Foe", HOOK_ONDAMAGED, change_form);
    attack(NULL);
    assert_int_equal(who("Other")->hp, 750);
    assert_int_equal(memory_get(who("Other"), (span){"phase", 5}), 2);
}

static int32_t xp_after_turning_into(const char *form)
{
    PREPARE(.heroes = {HITTER}, .foes = {"'maxHp':80,'enemyXp':5", form});
    fight.setup.enemy_count = 1;
    start_with("Foe", HOOK_ONDAMAGED, change_form);
    attack(NULL);
    attack(NULL);
    combat_settle(&fight.battle, &fight.party);
    return fight.battle.rewards.xp;
}

TEST(a_foe_gives_its_last_forms_xp_unless_that_has_none)
{
    assert_int_equal(xp_after_turning_into("'maxHp':80,'enemyXp':9"), 9);
    assert_int_equal(xp_after_turning_into("'maxHp':80"), 5);
}

#define SHIFT "{'name':'Shift','target':'SELF','cooldown':2,'effects':[{'do':'standUp'}]}"

TEST(a_new_form_still_waits_for_a_cooldown)
{
    PREPARE(.heroes = {KNOWS(SHIFT)}, .foes = {"", KNOWS(AGI "," SHIFT)}, .settings = "'format':2");
    fight.setup.enemy_count = 1;
    start_with("Shift", HOOK_ACTIVATE, change_form);
    cast("Shift", NULL);
    assert_int_equal(option_for("Shift")->ready_in, 2);
    assert_int_equal(option_for("Agi")->blocked, COMBAT_OK);
}

TEST(a_hero_leaves_its_new_form_with_the_same_share_of_hp)
{
    PREPARE(.heroes = {"'currentHp':250," KNOWS(TRICK)}, .foes = {"", "'maxHp':8000"});
    fight.setup.enemy_count = 1;
    start_with("Trick", HOOK_ACTIVATE, change_form);
    cast("Trick", NULL);
    assert_int_equal(fight.battle.participants[0].hp, 2000);
    party_carry_vitals(&fight.party, &fight.battle);
    assert_int_equal(fight.party.heroes[0].vitals.hp, 250);
}

static bool summon_all(play *play, hook_call *call)
{
    (void)call;
    while (verb_summon(play, creature_named("Other")) != NOBODY)
        continue;
    return true;
}

TEST(summons_fill_a_side_give_nothing_and_hold_off_no_defeat)
{
    PREPARE(.heroes = {KNOWS(SLAY "," MARAGI)},
            .foes = {"'maxHp':1,'enemyXp':5", "'maxHp':1,'enemyXp':99"});
    fight.setup.enemy_count = 1;
    start_with("Foe", HOOK_ONSTART, summon_all);
    assert_int_equal(count_in(fight.battle.enemy_set), SIDE_MAX_FIGHTING);
    assert_int_equal(fight.battle.participants[3].letter, 'B');
    cast("Maragi", NULL);
    combat_settle(&fight.battle, &fight.party);
    assert_int_equal(fight.battle.rewards.xp, 5);

    start_with("Hero", HOOK_ONSTART, summon_all);
    assert_int_equal(fight.battle.participant_count, BATTLE_MAX_PARTICIPANTS);
    cast("Slay", "Hero");
    assert_int_equal(fight.battle.outcome, OUTCOME_DEFEAT);
}

static bool cover(play *play, hook_call *call)
{
    (void)play;
    call->answer = call->holder;
    return true;
}

TEST(retarget_turns_only_what_is_aimed_at_one)
{
    PREPARE(.heroes = {HITTER "," KNOWS(MARAGI)}, .foes = {"", ""});
    start_with("Other", HOOK_RETARGET, cover);
    assert_string_equal(attack("Foe"), "Other -40");
    assert_string_equal(cast("Maragi", NULL), "Foe -40, Other -40");
}

static bool wish_for_the_first_spell(play *play, hook_call *call)
{
    verb_say(play, "Burn!", 5);
    call->chose = true;
    call->choice = (choice){INPUT_SPELL, 0, NOBODY, false};
    return true;
}

TEST(a_choice_that_cannot_be_made_falls_to_the_ai)
{
    PREPARE(.foes = {KNOWS(PRICED("Doom", "'sp':60", BURN("")))});
    start_with("Foe", HOOK_CHOOSE, wish_for_the_first_spell);
    assert_string_equal(pass(), "Hero passes | Foe speaks | Hero -40");
    assert_string_equal(first_event(EVENT_SAY)->text, "Burn!");
    assert_string_equal(pass(), "Hero passes | Foe speaks");
}

TEST(the_tactician_tries_a_script_and_leaves_no_trace)
{
    PREPARE(.heroes = {HITTER "," KNOWS(TRICK)}, .foes = {"'resistances':{'FIRE':0}", ""},
            .unscripted = true);
    start_with("Trick", HOOK_ACTIVATE, do_much_and_fail);
    assert_string_equal(think(false), "Foe -40");
    assert_int_equal(fight.battle.rng.position, 0);
    fight.battle.participants[1].values.resistances[ELEMENT_FIRE] = 50;
    body = burn_target;
    assert_string_equal(think(false), "Other -100");
}

TEST(memory_holds_eight_names_and_a_zero_frees_one)
{
    participant who = {0};
    const char *names = "abcdefghi";
    for (int at = 0; at <= PARTICIPANT_MAX_MEMORIES; at++)
        assert_int_equal(memory_set(&who, (span){names + at, 1}, at + 1),
                         at < PARTICIPANT_MAX_MEMORIES);
    assert_true(memory_set(&who, (span){"b", 1}, 0) && memory_set(&who, (span){"i", 1}, -9));
    assert_int_equal(memory_get(&who, (span){"b", 1}), 0);
    assert_int_equal(memory_get(&who, (span){"h", 1}), 8);
    assert_int_equal(memory_get(&who, (span){"i", 1}), -9);
}

static bool doom_in_round_2(play *play, hook_call *call)
{
    call->chose = true;
    call->choice = (choice){play->battle->round == 2 ? INPUT_SPELL : INPUT_PASS, 0, NOBODY, false};
    return true;
}

#define DOOM "{'name':'Doom','weight':0,'target':'ALL_ENEMY','effects':[" CRUSH "]}"
#define CRUSH "{'do':'damage','element':'TRUE','dice':1200}"

TEST(the_tactician_guards_against_a_blow_that_it_can_foresee)
{
    PREPARE(.heroes = {HITTER}, .foes = {KNOWS(DOOM)}, .settings = "'format':2,'teamwork':{}");
    start_with("Foe", HOOK_CHOOSE, doom_in_round_2);
    assert_string_equal(think(false), "Foe -40");
    assert_string_equal(think(false), "Hero guards | Hero -600");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scripted_spell_can_earn_a_once_more),
        cmocka_unit_test(a_failed_call_is_undone_whole_and_its_cost_stays_paid),
        cmocka_unit_test(usable_blocks_a_spell),
        cmocka_unit_test(a_counter_causes_no_counter_and_earns_no_once_more),
        cmocka_unit_test(one_whom_a_counter_puts_down_loses_its_once_more),
        cmocka_unit_test(a_foe_gives_its_last_forms_xp_unless_that_has_none),
        cmocka_unit_test(a_foe_may_rise_in_another_form_before_the_outcome_is_checked),
        cmocka_unit_test(a_new_form_keeps_the_share_of_hp_and_the_memory),
        cmocka_unit_test(a_new_form_still_waits_for_a_cooldown),
        cmocka_unit_test(a_hero_leaves_its_new_form_with_the_same_share_of_hp),
        cmocka_unit_test(summons_fill_a_side_give_nothing_and_hold_off_no_defeat),
        cmocka_unit_test(retarget_turns_only_what_is_aimed_at_one),
        cmocka_unit_test(a_choice_that_cannot_be_made_falls_to_the_ai),
        cmocka_unit_test(the_tactician_tries_a_script_and_leaves_no_trace),
        cmocka_unit_test(memory_holds_eight_names_and_a_zero_frees_one),
        cmocka_unit_test(the_tactician_guards_against_a_blow_that_it_can_foresee),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
