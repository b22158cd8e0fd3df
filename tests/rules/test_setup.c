#include "tests/rules/fight.h"

#define BITER "'attackWeight':1," SLASH("100", "")
#define TRIO "{'name':'Trio','powerlevel':1,'enemies':['Foe','Other','Last']}"
#define SOLO "{'name':'Solo','powerlevel':2,'enemies':['Last']}"
#define SCALED                                                                                     \
    .settings = "'format':2,'partyScale':{'solo':{'foes':0.5,'foeHp':0.5,'foeDamage':0.25}}"

TEST(a_fight_by_powerlevel_fits_a_small_party_and_named_foes_do_not)
{
    PREPARE(.foes = {BITER, "", ""}, .encounters = TRIO, SCALED);
    start();
    assert_int_equal(fight.battle.participant_count, 4);
    assert_int_equal(who("Foe")->hp, 10000);
    fight.setup = (battle_setup){.powerlevel = 1};
    start();
    assert_int_equal(fight.battle.participant_count, 3);
    assert_int_equal(who("Foe")->hp, 5000);
    assert_string_equal(pass(), "Hero passes | Hero -25");
}

TEST(a_given_encounter_takes_the_difficulty_on_top_of_the_partys_scale)
{
    PREPARE(.foes = {"", "", "'currentHp':8000," BITER}, .encounters = TRIO "," SOLO, SCALED);
    fight.setup =
        (battle_setup){.has_encounter = true, .encounter = 1, .foe_hp = 3000, .foe_damage = 2000};
    start();
    assert_int_equal(fight.battle.powerlevel, 2);
    assert_int_equal(who("Last")->values.max_hp, 15000);
    assert_int_equal(who("Last")->hp, 12000);
    assert_string_equal(pass(), "Hero passes | Hero -50");
}

TEST(heroes_start_with_the_bars_that_they_are_given_and_hand_them_on)
{
    PREPARE(.heroes = {SLASH("9", ""), ""}, .foes = {"'maxHp':1"});
    fight.party.heroes[0].vitals = (hero_vitals){true, 210, 5000, -1};
    fight.party.heroes[1].vitals = (hero_vitals){true, 0, 7, 0};
    start();
    assert_int_equal(who("You")->out, OUT_ELIMINATED);
    attack("Foe");
    combat_settle(&fight.battle, &fight.party);
    assert_false(fight.party.heroes[0].vitals.given);
    party_carry_vitals(&fight.party, &fight.battle);
    const hero_vitals *left = &fight.party.heroes[0].vitals;
    assert_true(left->hp == 210 && left->sp == 100 && left->stamina == 100);
    assert_int_equal(fight.party.heroes[1].vitals.sp, 7);
}

TEST(boons_hold_for_every_hero_through_a_fall)
{
    PREPARE(.heroes = {KNOWS(SLAY), ""}, .properties = "{'name':'Vigor','duration':1,'maxHp':500}");
    fight.setup.boons = (boon_list){1, {0}};
    start();
    assert_int_equal(who("You")->hp, 1500);
    cast("Slay", "You");
    assert_int_equal(who("You")->values.max_hp, 1500);
    assert_int_equal(who("Foe")->property_count, 0);
}

TEST(a_reward_bonus_changes_the_xp)
{
    PREPARE(.heroes = {SLASH("9", "")}, .foes = {"'maxHp':1,'enemyXp':20"});
    fight.setup.reward_bonus = -25 * MILLI;
    start();
    attack("Foe");
    combat_settle(&fight.battle, &fight.party);
    assert_int_equal(fight.battle.rewards.xp, 15);
}

TEST(a_retreat_is_a_defeat)
{
    FIGHT(.heroes = {"", ""});
    assert_string_equal(act((combat_input){.kind = INPUT_RETREAT}, NULL), "Hero flees | You flees");
    assert_int_equal(fight.battle.outcome, OUTCOME_DEFEAT);
    assert_false(fight.battle.waiting);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fight_by_powerlevel_fits_a_small_party_and_named_foes_do_not),
        cmocka_unit_test(a_given_encounter_takes_the_difficulty_on_top_of_the_partys_scale),
        cmocka_unit_test(heroes_start_with_the_bars_that_they_are_given_and_hand_them_on),
        cmocka_unit_test(boons_hold_for_every_hero_through_a_fall),
        cmocka_unit_test(a_reward_bonus_changes_the_xp),
        cmocka_unit_test(a_retreat_is_a_defeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
