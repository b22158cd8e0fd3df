#include "common/combat/dice.h"
#include "tests/rules/fight.h"

#define MERCHANT(levels, crit, more)                                                               \
    "'diceLevels':[" levels "],'baseCrit':" crit "," SLASH("100", more)

static combat_result roll(void)
{
    return submit((combat_input){.kind = INPUT_DICE_ROLL});
}

static combat_result share(int target, int stacks)
{
    return submit((combat_input){.kind = INPUT_DICE_SHARE, .target = target, .stacks = stacks});
}

static void stack_up(int rolls)
{
    for (; rolls > 0; rolls--, fight.now_ms += 500)
        assert_int_equal(roll(), COMBAT_OK);
}

static dice_view dice_of(const char *name)
{
    dice_view view = {0};
    assert_true(dice_view_of_participant(&fight.battle, index_of(name), fight.now_ms, &view));
    return view;
}

TEST(a_roll_adds_a_stack_within_the_cooldown_and_the_cap)
{
    FIGHT(.heroes = {MERCHANT("0", "0", "")});
    assert_int_equal(roll(), COMBAT_OK);
    fight.now_ms = 499;
    assert_int_equal(roll(), COMBAT_COOLDOWN);
    fight.now_ms = 500;
    stack_up(49);
    assert_int_equal(roll(), COMBAT_DICE_FULL);
    assert_int_equal(dice_of("Hero").crit_bonus, 50000);
    assert_true(fight.battle.waiting);
}

TEST(tiers_come_with_levels)
{
    FIGHT(.heroes = {"'level':4,'diceLevels':[2,4,9]", "'diceLevels':[2]"});
    stack_up(60);
    assert_int_equal(dice_of("Hero").crit_bonus, 90000);
    assert_int_equal(dice_of("Hero").ready_at_ms, 59 * 500 + 300);
    assert_int_equal(submit((combat_input){.kind = INPUT_DICE_ROLL, .actor = 1}), COMBAT_NO_DICE);
}

TEST(a_crit_consumes_the_stacks_at_that_hit)
{
    FIGHT(.heroes = {MERCHANT("0", "5", ",'times':3")});
    stack_up(10);
    ROLLS(15000, 14999, 5000);
    assert_string_equal(attack("Foe"), "Foe -400");
    assert_int_equal(first_event(EVENT_DAMAGE)->report.stacks, 10);
    assert_int_equal(dice_of("Hero").stacks, 0);
}

TEST(the_allowance_refills_at_the_holders_turn_and_at_the_end)
{
    FIGHT(.heroes = {MERCHANT("0", "-50", ""), ""}, .foes = {"'maxHp':1"},
          .settings = "'dice':{'rollsPerTurn':3}");
    stack_up(3);
    pass();
    assert_int_equal(roll(), COMBAT_COOLDOWN);
    pass();
    stack_up(3);
    attack("Foe");
    combat_settle(&fight.battle, &fight.party);
    assert_int_equal(party_roll_dice(&fight.party, 0, fight.now_ms), COMBAT_OK);
    start();
    assert_int_equal(dice_of("Hero").stacks, 7);
    assert_int_equal(roll(), COMBAT_COOLDOWN);
}

TEST(nobody_rolls_while_out_of_the_battle)
{
    FIGHT(.heroes = {"'currentHp':0,'diceLevels':[0]", ""});
    assert_int_equal(roll(), COMBAT_WRONG_PHASE);
}

TEST(lucky_streak_keeps_half_chains_and_spends_sevens)
{
    FIGHT(.heroes = {MERCHANT("0,0,0", "80", "")});
    stack_up(15);
    assert_string_equal(attack("Foe"), "Foe -240");
    fight.now_ms += 2999;
    assert_int_equal(dice_of("Hero").crit_bonus, 35500);
    fight.now_ms += 1;
    assert_int_equal(dice_of("Hero").crit_bonus, 10500);
    ROLLS(90500);
    assert_string_equal(attack("Foe"), "Foe -100");
}

TEST(at_most_ten_sevens_are_banked)
{
    FIGHT(.heroes = {MERCHANT("0,0,0", "0", "")});
    for (int seven = 1; seven <= 11; seven++) {
        who("Hero")->dice.stacks = 6;
        stack_up(1);
    }
    assert_int_equal(dice_of("Hero").sevens, 10);
}

TEST(thirty_stacks_assure_a_crit_that_overflows_onto_the_other_foes)
{
    FIGHT(.heroes = {MERCHANT("0,0,0,0", "-100", ",'times':2")},
          .foes = {"", "'resistances':{'TRUE':50}",
                   KNOWS(PASSIVE("Null", "'do':'alterDefense','multiplier':0"))});
    stack_up(30);
    assert_string_equal(attack("Foe"),
                        "Foe -420, Other -63, Last -126"); /* (200 + 100) x 1.4, then 30 % */
}

TEST(a_gift_follows_tier_zero_and_its_cap)
{
    FIGHT(.heroes = {MERCHANT("0,0,0,0", "0", ""), SLASH("100", "")});
    stack_up(25);
    assert_int_equal(share(2, 5), COMBAT_BAD_TARGET);
    assert_int_equal(share(0, 5), COMBAT_BAD_TARGET);
    assert_int_equal(share(1, 19), COMBAT_OK);
    assert_int_equal(share(1, 1), COMBAT_COOLDOWN);
    fight.now_ms += 300;
    assert_int_equal(share(1, 2), COMBAT_DICE_FULL);
    assert_int_equal(dice_of("You").tier, -1);
    pass();
    ROLLS(18999);
    assert_string_equal(attack("Foe"), "Foe -200");
    assert_int_equal(who("You")->dice.stacks, 0);
    assert_int_equal(share(1, 7), COMBAT_CANNOT_PAY);
}

TEST(a_gift_needs_no_target_when_there_is_one_ally)
{
    FIGHT(.heroes = {MERCHANT("0,0,0,0", "0", ""), "", ""});
    stack_up(2);
    assert_int_equal(share(NOBODY, 2), COMBAT_BAD_TARGET);
    FIGHT(.heroes = {MERCHANT("0,0,0,0", "0", ""), "'currentHp':0", ""});
    stack_up(2);
    assert_int_equal(share(NOBODY, 2), COMBAT_OK);
    assert_int_equal(dice_of("Third").stacks, 2);
}

TEST(advice_takes_the_first_match)
{
    static const struct {
        int32_t stacks, hero_hp, foe_hp;
        dice_advice advice;
    } cases[] = {
        {19, 701, 1, ADVICE_KEEP_STACKING}, {19, 700, 2999, ADVICE_USE_NOW},
        {15, 700, 2999, ADVICE_EVALUATE},   {39, 1000, 3000, ADVICE_EVALUATE},
        {40, 1000, 3000, ADVICE_USE_NEXT},  {40, 1000, 2999, ADVICE_USE_NOW},
    };
    FIGHT(.heroes = {"'diceLevels':[0]"});
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        who("Hero")->dice.stacks = cases[at].stacks;
        who("Hero")->hp = cases[at].hero_hp;
        who("Foe")->hp = cases[at].foe_hp;
        assert_int_equal(dice_of("Hero").advice, cases[at].advice);
    }
}

TEST(the_ai_rolls_for_five_seconds_or_until_advised_to_strike)
{
    FIGHT(.heroes = {MERCHANT("0,0", "-100", "")});
    assert_string_equal(think(false), "Hero stacks 16 | Foe -100");
    think(false);
    assert_string_equal(think(false), "Hero stacks 8 | Foe -100");
    assert_string_equal(think(false), "Foe -100");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_roll_adds_a_stack_within_the_cooldown_and_the_cap),
        cmocka_unit_test(tiers_come_with_levels),
        cmocka_unit_test(a_crit_consumes_the_stacks_at_that_hit),
        cmocka_unit_test(the_allowance_refills_at_the_holders_turn_and_at_the_end),
        cmocka_unit_test(nobody_rolls_while_out_of_the_battle),
        cmocka_unit_test(lucky_streak_keeps_half_chains_and_spends_sevens),
        cmocka_unit_test(at_most_ten_sevens_are_banked),
        cmocka_unit_test(thirty_stacks_assure_a_crit_that_overflows_onto_the_other_foes),
        cmocka_unit_test(a_gift_follows_tier_zero_and_its_cap),
        cmocka_unit_test(a_gift_needs_no_target_when_there_is_one_ally),
        cmocka_unit_test(advice_takes_the_first_match),
        cmocka_unit_test(the_ai_rolls_for_five_seconds_or_until_advised_to_strike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
