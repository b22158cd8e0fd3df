#include "common/combat/party/tally.h"
#include "tests/rules/fight.h"

#define TEAM .settings = "'format':2,'teamwork':{}"
#define HITTER SLASH("100", "")
#define WEAK "'resistances':{'SLASHING':150}"
#define BITER "'attackWeight':1," HITTER
#define DIA SPELL("Dia", "ONE_ALLY", "{'do':'heal','dice':100}")
#define LULL SPELL("Lull", "ONE_ALLY", "{'do':'inflict','ailment':'Sleep'}")
#define SLEEP .ailments = "{'name':'Sleep','turns':9,'skipChance':100}"

static const char *team_move(input_kind kind, const char *target)
{
    return act((combat_input){.kind = kind}, target);
}

static combat_result refusal_of(input_kind kind, const char *target)
{
    return submit(
        (combat_input){.kind = kind, .actor = fight.battle.open, .target = index_of(target)});
}

static const char *think_for(uint8_t people)
{
    return act((combat_input){.kind = INPUT_AI, .ai = AI_TACTICIAN, .people = people}, NULL);
}

TEST(a_pack_without_teamwork_has_no_team_moves)
{
    FIGHT(.heroes = {HITTER});
    combat_option_list options;
    combat_team_options(&fight.battle, &options);
    assert_int_equal(options.count, 0);
    assert_int_equal(refusal_of(INPUT_GUARD, NULL), COMBAT_NOT_USABLE);
}

TEST(a_guard_halves_damage_and_stands_until_the_next_turn)
{
    FIGHT(.heroes = {WEAK}, .foes = {BITER}, TEAM);
    assert_string_equal(team_move(INPUT_GUARD, NULL), "Hero guards | Hero -75 weak");
    assert_false(who("Hero")->guarding);
    pass();
    assert_int_equal(who("Hero")->hp, 1000 - 75 - 3 * 150);
}

TEST(each_pass_adds_a_quarter_and_the_order_goes_on_from_the_first)
{
    FIGHT(.heroes = {HITTER, HITTER, HITTER}, .foes = {WEAK, WEAK, WEAK}, TEAM);
    assert_int_equal(refusal_of(INPUT_BATON, "You"), COMBAT_NOT_USABLE);
    attack("Foe");
    assert_string_equal(team_move(INPUT_BATON, "Third"), "Third has the baton");
    assert_int_equal(refusal_of(INPUT_BATON, "You"), COMBAT_NOT_USABLE);
    assert_string_equal(attack("Other"), "Other -187 weak down | Third once more");
    assert_int_equal(refusal_of(INPUT_BATON, "Hero"), COMBAT_BAD_TARGET);
    team_move(INPUT_BATON, NULL);
    assert_string_equal(attack("Foe"), "Foe -225 weak");
    assert_int_equal(fight.battle.open, index_of("You"));
    assert_string_equal(attack("Foe"), "Foe -150 weak");
}

TEST(a_baton_raises_healing_and_passes_over_who_cannot_act)
{
    FIGHT(.heroes = {HITTER "," KNOWS(LULL), "'currentHp':1," KNOWS(DIA), ""}, .foes = {WEAK},
          SLEEP, TEAM);
    cast("Lull", "Third");
    pass();
    attack("Foe");
    assert_int_equal(refusal_of(INPUT_BATON, "Third"), COMBAT_BAD_TARGET);
    team_move(INPUT_BATON, "You");
    assert_string_equal(cast("Dia", "You"), "You +125");
}

TEST(an_all_out_attack_needs_every_foe_down_and_lets_them_up)
{
    FIGHT(.heroes = {HITTER, ""}, .foes = {WEAK, WEAK}, TEAM);
    attack("Foe");
    assert_int_equal(refusal_of(INPUT_ALL_OUT, NULL), COMBAT_NOT_USABLE);
    attack("Other");
    /* 2 x (10 + 4) x 1.15 */
    assert_string_equal(team_move(INPUT_ALL_OUT, NULL),
                        "Hero goes all out | Foe -32, Other -32 | Foe gets up, Other gets up");
    assert_int_equal(fight.battle.open, index_of("You"));
}

TEST(one_hero_makes_no_all_out_attack)
{
    FIGHT(.heroes = {HITTER}, .foes = {WEAK}, TEAM);
    attack("Foe");
    assert_int_equal(refusal_of(INPUT_ALL_OUT, NULL), COMBAT_NOT_USABLE);
    assert_int_equal(refusal_of(INPUT_BATON, NULL), COMBAT_BAD_TARGET);
}

TEST(the_tactician_passes_to_a_person_or_else_to_the_strongest)
{
    FIGHT(.heroes = {HITTER, SLASH("1", ""), SLASH("200", "")}, .foes = {WEAK, ""}, TEAM);
    attack("Foe");
    battle before = fight.battle;
    assert_string_equal(think_for(0), "Third has the baton");
    fight.battle = before;
    assert_string_equal(think_for(1 << 1), "You has the baton");
}

TEST(the_tactician_goes_all_out_when_that_beats_its_own_blow)
{
    FIGHT(.heroes = {SLASH("5", ""), SLASH("5", "")}, .foes = {WEAK}, TEAM);
    attack("Foe");
    think_for(0);
    assert_string_equal(think_for(0), "You goes all out | Foe -40 | Foe gets up");
}

TEST(the_tactician_guards_when_that_saves_it_from_falling)
{
    FIGHT(.heroes = {"'currentHp':45," SLASH("9", ""), HITTER}, .foes = {BITER}, TEAM);
    assert_string_equal(think_for(0), "Hero guards");
}

TEST(a_tally_credits_each_seat)
{
    seat_tally tallies[PARTY_SEATS] = {0};
    FIGHT(.heroes = {HITTER, HITTER}, .foes = {"'maxHp':200," WEAK}, TEAM);
    attack("Foe");
    combat_tally(tallies, &fight.battle, &fight.events);
    team_move(INPUT_BATON, "You");
    combat_tally(tallies, &fight.battle, &fight.events);
    attack("Foe");
    combat_tally(tallies, &fight.battle, &fight.events);
    const seat_tally expected[2] = {{.damage = 150, .knockdowns = 1, .batons = 1},
                                    {.damage = 187, .eliminations = 1}};
    assert_memory_equal(tallies, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_without_teamwork_has_no_team_moves),
        cmocka_unit_test(a_guard_halves_damage_and_stands_until_the_next_turn),
        cmocka_unit_test(each_pass_adds_a_quarter_and_the_order_goes_on_from_the_first),
        cmocka_unit_test(a_baton_raises_healing_and_passes_over_who_cannot_act),
        cmocka_unit_test(an_all_out_attack_needs_every_foe_down_and_lets_them_up),
        cmocka_unit_test(one_hero_makes_no_all_out_attack),
        cmocka_unit_test(the_tactician_passes_to_a_person_or_else_to_the_strongest),
        cmocka_unit_test(the_tactician_goes_all_out_when_that_beats_its_own_blow),
        cmocka_unit_test(the_tactician_guards_when_that_saves_it_from_falling),
        cmocka_unit_test(a_tally_credits_each_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
