#include "common/content/default_rules.h"
#include "tests/rules/fight.h"

#define TARUKAJA SPELL("Tarukaja", "ONE_ALLY", "{'do':'alterAttack','multiplier':1.5,'turns':3}")

static combat_result try_spell(int spell_index, int target)
{
    return submit(
        (combat_input){.kind = INPUT_SPELL, .spell_index = spell_index, .target = target});
}

#define CALM PASSIVE("Calm", "'do':'regen'")
#define DEAR(more) PRICED("Dear", "'sp':101" more, BURN(""))

TEST(a_wrong_choice_is_refused_with_its_reason)
{
    FIGHT(.heroes = {KNOWS(AGI "," DEAR("") "," RECARM "," CALM), ""}, .foes = {"", ""});
    assert_int_equal(submit((combat_input){.kind = INPUT_PASS, .actor = 1}), COMBAT_NOT_YOUR_TURN);
    assert_int_equal(submit((combat_input){.kind = INPUT_CONTINUE}), COMBAT_WRONG_PHASE);
    assert_int_equal(submit((combat_input){.kind = INPUT_ITEM, .item = PACK_NONE}),
                     COMBAT_NO_SUCH_ITEM);
    assert_int_equal(try_spell(0, 1), COMBAT_BAD_TARGET);
    assert_int_equal(try_spell(0, 99), COMBAT_BAD_TARGET);
    assert_int_equal(try_spell(0, NOBODY), COMBAT_BAD_TARGET);
    assert_int_equal(try_spell(1, 2), COMBAT_CANNOT_PAY);
    assert_int_equal(try_spell(2, 1), COMBAT_BAD_TARGET);
    assert_int_equal(try_spell(3, 0), COMBAT_NO_SUCH_SPELL);
    assert_int_equal(try_spell(4, 2), COMBAT_NO_SUCH_SPELL);
}

TEST(a_target_may_be_left_out_without_a_choice_and_is_ignored_without_a_need)
{
    FIGHT(.heroes = {KNOWS(AGI "," MARAGI)});
    assert_string_equal(cast("Agi", NULL), "Foe -40");
    assert_int_equal(try_spell(1, 99), COMBAT_OK);
}

TEST(an_hp_cost_is_floored_unseen_and_never_lethal)
{
    FIGHT(.heroes = {
              "'maxHp':999,'currentHp':138," KNOWS(PRICED("Bash", "'hpPercent':7", BURN("")))});
    assert_string_equal(cast("Bash", "Foe"), "Foe -40");
    assert_int_equal(who("Hero")->hp, 69);
    assert_int_equal(try_spell(0, 1), COMBAT_CANNOT_PAY);
}

TEST(a_weakness_knocks_down_and_grants_once_more)
{
    FIGHT(.heroes = {"'baseHpRegen':-1," KNOWS(AGI)}, .foes = {WEAK_TO_FIRE "," KNOWS(AGI)});
    assert_string_equal(cast("Agi", "Foe"), "Foe -60 weak down | Hero once more");
    assert_string_equal(cast("Agi", "Foe"), "Foe -60 weak | Foe gets up | Hero -1");
}

TEST(whoever_got_up_is_steady_until_its_next_turn_starts)
{
    FIGHT(.heroes = {KNOWS(AGI)}, .foes = {WEAK_TO_FIRE "," KNOWS(AGI)});
    cast("Agi", "Foe");
    pass();
    assert_string_equal(cast("Agi", "Foe"), "Foe -60 weak | Hero -40");
    assert_string_equal(cast("Agi", "Foe"), "Foe -60 weak down | Hero once more");
}

TEST(a_killing_blow_grants_once_more_unless_it_ends_the_battle)
{
    FIGHT(.heroes = {KNOWS(AGI)}, .foes = {"'maxHp':1," WEAK_TO_FIRE, "'maxHp':1," WEAK_TO_FIRE});
    assert_string_equal(cast("Agi", "Foe"), "Foe -60 weak down | Foe falls | Hero once more");
    assert_string_equal(cast("Agi", "Other"), "Other -60 weak down | Other falls");
    assert_int_equal(fight.battle.outcome, OUTCOME_VICTORY);
    assert_int_equal(submit((combat_input){.kind = INPUT_PASS}), COMBAT_WRONG_PHASE);
}

TEST(once_more_comes_at_most_eight_times_in_a_row)
{
    FIGHT(.heroes = {KNOWS(
              SPELL("Trip", "ONE_ENEMY", BURN(",'buildUpMod':0") ",{'do':'standUp'}"))},
          .foes = {WEAK_TO_FIRE});
    for (int extra = 0; extra < 8; extra++)
        assert_string_equal(cast("Trip", "Foe"),
                            "Foe -60 weak down | Foe gets up | Hero once more");
    assert_string_equal(cast("Trip", "Foe"), "Foe -60 weak down | Foe gets up");
    assert_int_equal(fight.battle.round, 2);
}

TEST(knocking_an_ally_down_grants_nothing)
{
    FIGHT(.heroes = {KNOWS(SPELL("Oops", "ONE_ALLY", BURN(""))), WEAK_TO_FIRE});
    assert_string_equal(cast("Oops", "You"), "You -60 weak down | You gets up");
}

TEST(three_turns_cover_two_later_turns_and_renew_without_stacking)
{
    FIGHT(.heroes = {KNOWS(TARUKAJA "," AGI)});
    cast("Tarukaja", "Hero");
    assert_string_equal(cast("Tarukaja", "Hero"), "Hero gains Tarukaja");
    assert_string_equal(cast("Agi", "Foe"), "Foe -60");
    assert_string_equal(cast("Agi", "Foe"), "Foe -60 | Hero loses Tarukaja");
    assert_string_equal(cast("Agi", "Foe"), "Foe -40");
}

TEST(a_turn_starts_with_regen_then_property_damage_then_statuses)
{
    FIGHT(.heroes = {"'currentHp':500,'currentMana':0,'baseHpRegen':10,'baseManaRegen':3,"
                     "'properties':['Burn'],'resistances':{'FIRE':50}," KNOWS(
                         PASSIVE("Regen", "'do':'regen','hpPercent':2.55,'spPercent':5"))},
          .properties =
              "{'name':'Burn','duration':1,'hpRegen':-4,'damageDice':9,'damageType':'FIRE'}");
    assert_string_equal(story(),
                        "Hero +6 | Hero +3 SP | Hero -4 | Hero loses Burn | Hero +25 | Hero +5 SP");
}

TEST(whoever_bleeds_out_is_eliminated_before_regen_spells_run)
{
    FIGHT(.foes = {"'currentHp':2,'baseHpRegen':-5," KNOWS(
              PASSIVE("Regen", "'do':'regen','hpPercent':50"))});
    assert_string_equal(pass(), "Hero passes | Foe -5 | Foe falls");
    assert_int_equal(fight.battle.outcome, OUTCOME_VICTORY);
}

TEST(both_sides_falling_at_once_is_a_defeat)
{
    FIGHT(.heroes = {
              KNOWS(SPELL("Doom", "ALL", "{'do':'damage','element':'TRUE','percent':100}"))});
    assert_string_equal(cast("Doom", NULL), "Hero -1000, Foe -10000 | Hero falls | Foe falls");
    assert_int_equal(fight.battle.outcome, OUTCOME_DEFEAT);
}

TEST(the_last_round_ends_in_a_draw)
{
    FIGHT(.settings = "'maxRounds':2");
    pass();
    assert_int_equal(fight.battle.outcome, OUTCOME_NONE);
    pass();
    assert_int_equal(fight.battle.outcome, OUTCOME_DRAW);
    assert_int_equal(fight.battle.round, 2);
    assert_int_equal(fight.battle.actions, 4);
}

TEST(a_long_automatic_run_comes_in_several_calls)
{
    FIGHT(.heroes = {KNOWS(SPELL("Nap", "SELF", "{'do':'inflict','ailment':'Sleep'}"))},
          .ailments = "{'name':'Sleep','skipChance':100}");
    assert_int_equal(try_spell(0, NOBODY), COMBAT_OK);
    assert_int_equal(fight.events.count, COMBAT_EVENTS_PER_CALL);
    assert_false(fight.battle.waiting);
    assert_int_equal(submit((combat_input){.kind = INPUT_PASS}), COMBAT_NOT_YOUR_TURN);
    while (fight.battle.outcome == OUTCOME_NONE)
        assert_int_equal(submit((combat_input){.kind = INPUT_CONTINUE}), COMBAT_OK);
    assert_int_equal(fight.battle.outcome, OUTCOME_DRAW);
}

TEST(the_revived_keep_their_index_and_only_their_own_passives)
{
    FIGHT(.heroes = {KNOWS(SLAY "," RECARM ",{'name':'Aura','passive':true,'target':'ALL_ALLY',"
                                "'effects':[{'do':'alterHit','hit':5},"
                                "{'do':'property','property':'Timed'},"
                                "{'do':'property','property':'Lasting'}]}"),
                     KNOWS(PASSIVE("Own", "'do':'alterAttack','multiplier':2") "," AGI)},
          .properties = "{'name':'Timed','duration':9},{'name':'Lasting'}");
    assert_string_equal(cast("Slay", "You"), "You -1000 | You falls");
    assert_string_equal(cast("Recarm", NULL), "You revives");
    assert_int_equal(fight.battle.party_set, 3);
    assert_int_equal(who("You")->hp, 500);
    assert_int_equal(who("You")->status_count, 1);
    assert_int_equal(who("You")->property_count, 1);
    assert_string_equal(cast("Agi", "Foe"), "Foe -80");
}

TEST(options_list_the_attack_spells_items_and_pass)
{
    FIGHT(.heroes = {"'inventory':['Potion','Potion']," KNOWS(
              CALM "," DEAR(",'hpPercent':5") "," RECARM)},
          .items = "{'name':'Potion','itemType':'CONSUMABLE','healingDice':30}");
    combat_option_list options;
    combat_options(&fight.battle, &options);
    assert_int_equal(options.count, 5);
    assert_int_equal(options.list[0].targets, 2);
    assert_int_equal(options.list[1].spell_index, 1);
    assert_int_equal(options.list[1].hp_cost, 50);
    assert_int_equal(options.list[1].element, ELEMENT_FIRE);
    assert_int_equal(options.list[1].blocked, COMBAT_CANNOT_PAY);
    assert_int_equal(options.list[2].blocked, COMBAT_BAD_TARGET);
    assert_int_equal(options.list[3].item_count, 2);
    assert_int_equal(options.list[4].kind, INPUT_PASS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_choice_is_refused_with_its_reason),
        cmocka_unit_test(a_target_may_be_left_out_without_a_choice_and_is_ignored_without_a_need),
        cmocka_unit_test(an_hp_cost_is_floored_unseen_and_never_lethal),
        cmocka_unit_test(a_weakness_knocks_down_and_grants_once_more),
        cmocka_unit_test(whoever_got_up_is_steady_until_its_next_turn_starts),
        cmocka_unit_test(a_killing_blow_grants_once_more_unless_it_ends_the_battle),
        cmocka_unit_test(once_more_comes_at_most_eight_times_in_a_row),
        cmocka_unit_test(knocking_an_ally_down_grants_nothing),
        cmocka_unit_test(three_turns_cover_two_later_turns_and_renew_without_stacking),
        cmocka_unit_test(a_turn_starts_with_regen_then_property_damage_then_statuses),
        cmocka_unit_test(whoever_bleeds_out_is_eliminated_before_regen_spells_run),
        cmocka_unit_test(both_sides_falling_at_once_is_a_defeat),
        cmocka_unit_test(the_last_round_ends_in_a_draw),
        cmocka_unit_test(a_long_automatic_run_comes_in_several_calls),
        cmocka_unit_test(the_revived_keep_their_index_and_only_their_own_passives),
        cmocka_unit_test(options_list_the_attack_spells_items_and_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
