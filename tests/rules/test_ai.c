#include "tests/rules/fight.h"

#define BUFU SPELL("Bufu", "ONE_ENEMY", "{'do':'damage','element':'ICE','dice':30}")
#define DIA SPELL("Dia", "ONE_ALLY", "{'do':'heal','dice':100}")
#define GUARD(fields) KNOWS(PASSIVE("Guard", "'do':'alterDefense'," fields))
#define POTIONS                                                                                    \
    "{'name':'Potion','itemType':'CONSUMABLE','healingDice':100},"                                 \
    "{'name':'Elixir','itemType':'CONSUMABLE','healingDice':900,'rarity':'RARE'}"

TEST(the_random_ai_picks_by_weight_among_what_it_can_use_then_a_target)
{
    FIGHT(.heroes = {"", ""}, .foes = {"'attackWeight':2," SLASH("9", "") "," KNOWS(
                                  RECARM "," PRICED("Dear", "'sp':101", BURN("")) "," AGI)});
    pass();
    ROLLS(1999, 1);
    assert_string_equal(pass(), "You passes | You -9");
    pass();
    ROLLS(2000, 0);
    assert_string_equal(pass(), "You passes | Hero -40");
}

TEST(with_nothing_to_pick_the_random_ai_passes_and_the_tactician_attacks)
{
    FIGHT(.foes = {SLASH("9", ""), "'ai':'tactician'," SLASH("7", "")});
    assert_string_equal(pass(), "Hero passes | Hero -7");
}

TEST(the_tactician_strikes_a_weakness_before_dealing_its_most)
{
    FIGHT(.heroes = {KNOWS(BUFU "," SPELL("Blast", "ONE_ENEMY", BURN(",'times':2")))},
          .foes = {"", "'resistances':{'ICE':150}"});
    assert_string_equal(think(false), "Other -45 weak down | Hero once more");
}

TEST(the_tactician_avoids_null_drain_repel_and_immunity)
{
    static const char *const foes[] = {
        GUARD("'multiplier':0,'elements':['FIRE']"), GUARD("'drain':true,'elements':['FIRE']"),
        GUARD("'repel':100,'elements':['FIRE']") "," WEAK_TO_FIRE, "'resistances':{'FIRE':0}"};
    for (size_t at = 0; at < COUNT_OF(foes); at++) {
        FIGHT(.heroes = {KNOWS(AGI "," BUFU)}, .foes = {foes[at]});
        assert_string_equal(think(false), "Foe -30");
    }
}

TEST(the_tactician_passes_only_when_all_else_would_harm_it)
{
    FIGHT(.heroes = {SLASH("9", "")}, .foes = {GUARD("'multiplier':0")});
    assert_string_equal(think(false), "Foe +0");
    FIGHT(.heroes = {SLASH("9", "")}, .foes = {GUARD("'repel':100")});
    assert_string_equal(think(false), "Hero passes");
    FIGHT(.heroes = {SLASH("9", "")}, .foes = {GUARD("'repel':100,'uses':1")});
    assert_string_equal(think(false), "Hero -9 repelled | Foe loses Guard");
}

TEST(the_tactician_revives_then_heals_then_attacks)
{
    FIGHT(.heroes = {KNOWS(AGI "," DIA "," RECARM), "'currentHp':0", "'currentHp':350"});
    assert_string_equal(think(false), "You revives");
    pass();
    pass();
    assert_string_equal(think(false), "Third +100");
    who("You")->hp = who("Third")->hp = 900;
    pass();
    pass();
    assert_string_equal(think(false), "Foe -40");
}

TEST(the_tactician_ends_the_battle_rather_than_heal)
{
    FIGHT(.heroes = {"'currentHp':100," KNOWS(DIA "," AGI)}, .foes = {"'maxHp':20"});
    assert_string_equal(think(false), "Foe -40 | Foe falls");
}

TEST(the_tactician_cures)
{
    FIGHT(.heroes = {KNOWS(AGI "," SPELL("Patra", "ONE_ALLY", "{'do':'cure'}") "," SPELL(
                         "Hex", "ONE_ALLY", "{'do':'inflict','ailment':'Fear'}")),
                     ""},
          .ailments = "{'name':'Fear','turns':5,'skipChance':100}");
    cast("Hex", "You");
    assert_string_equal(think(false), "You is cured of Fear");
}

TEST(the_tactician_buffs_once_and_only_for_a_long_battle)
{
    const char *hero =
        KNOWS(AGI "," SPELL("Focus", "SELF", "{'do':'alterAttack','multiplier':2,'turns':4}"));
    FIGHT(.heroes = {hero});
    assert_string_equal(think(false), "Hero gains Focus");
    assert_string_equal(think(false), "Foe -80");
    FIGHT(.heroes = {hero}, .foes = {"'maxHp':60"});
    assert_string_equal(think(false), "Foe -40");
}

TEST(the_tactician_weakens_a_foe_that_the_whole_party_strikes)
{
    FIGHT(.heroes = {KNOWS(AGI "," SPELL("Rakunda", "ONE_ENEMY",
                                         "{'do':'alterDefense','multiplier':1.4,'turns':3}")),
                     KNOWS(AGI), KNOWS(AGI)});
    assert_string_equal(think(false), "Foe gains Rakunda");
}

TEST(the_tactician_spends_no_sp_where_its_weapon_will_do)
{
    FIGHT(.heroes = {SLASH("30", "") "," KNOWS(PRICED("Agi", "'sp':9", BURN("")))},
          .foes = {"'maxHp':20"});
    assert_string_equal(think(false), "Foe -30 | Foe falls");
}

TEST(the_tactician_uses_items_in_need_and_spares_a_players_rare_ones)
{
    const char *hero = "'currentHp':100,'inventory':['Potion','Elixir']," SLASH("9", "");
    FIGHT(.heroes = {hero}, .items = POTIONS);
    assert_string_equal(think(true), "Hero +100");
    assert_string_equal(think(true), "Foe -9");
    assert_string_equal(think(false), "Hero +800");
    FIGHT(.heroes = {hero}, .items = POTIONS);
    who("Hero")->hp = 800;
    assert_string_equal(think(false), "Foe -9");
}

#define BUFULA SPELL("Bufula", "ONE_ENEMY", "{'do':'damage','element':'ICE','dice':90}")
#define MEND SPELL("Mend", "ONE_ALLY", "{'do':'heal','dice':500}")

TEST(the_beginner_takes_a_weakness_else_heals_else_casts_its_strongest)
{
    FIGHT(.heroes = {"'currentHp':400," KNOWS(AGI "," BUFULA "," MEND)},
          .foes = {"", WEAK_TO_FIRE});
    const combat_input input = {.kind = INPUT_AI, .ai = AI_BEGINNER};
    assert_string_equal(act(input, NULL), "Other -60 weak down | Hero once more");
    assert_string_equal(act(input, NULL), "Hero +500 | Other gets up");
    assert_string_equal(act(input, NULL), "Other -90");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_random_ai_picks_by_weight_among_what_it_can_use_then_a_target),
        cmocka_unit_test(with_nothing_to_pick_the_random_ai_passes_and_the_tactician_attacks),
        cmocka_unit_test(the_tactician_strikes_a_weakness_before_dealing_its_most),
        cmocka_unit_test(the_tactician_avoids_null_drain_repel_and_immunity),
        cmocka_unit_test(the_tactician_passes_only_when_all_else_would_harm_it),
        cmocka_unit_test(the_tactician_revives_then_heals_then_attacks),
        cmocka_unit_test(the_tactician_ends_the_battle_rather_than_heal),
        cmocka_unit_test(the_tactician_cures),
        cmocka_unit_test(the_tactician_buffs_once_and_only_for_a_long_battle),
        cmocka_unit_test(the_tactician_weakens_a_foe_that_the_whole_party_strikes),
        cmocka_unit_test(the_tactician_spends_no_sp_where_its_weapon_will_do),
        cmocka_unit_test(the_tactician_uses_items_in_need_and_spares_a_players_rare_ones),
        cmocka_unit_test(the_beginner_takes_a_weakness_else_heals_else_casts_its_strongest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
