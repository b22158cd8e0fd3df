#include "common/combat/arithmetic.h"
#include "tests/rules/fight.h"

#define DEFENSE(fields) KNOWS(PASSIVE("Shell", "'do':'alterDefense'," fields))
#define HAMA                                                                                       \
    SPELL("Hama", "ONE_ENEMY", "{'do':'damage','element':'FIRE','percent':100,'hitChance':30}")
#define DIA SPELL("Dia", "ONE_ALLY", "{'do':'heal','dice':50}")
#define NOVA "{'name':'Nova','target':'ONE_ENEMY','cooldown':2,'effects':[" BURN("") "]}"

static participant_set set_of(const char *name)
{
    return only(index_of(name));
}

static waste waste_on_foe(const char *members)
{
    FIGHT(.heroes = {KNOWS(AGI)}, .foes = {members});
    assert_int_equal(option_for("Agi")->wasted != 0, option_for("Agi")->wastes[1] != WASTE_NONE);
    return option_for("Agi")->wastes[1];
}

TEST(a_knockdown_is_promised_only_for_a_weak_foe_that_can_fall)
{
    FIGHT(.heroes = {KNOWS(MARAGI "," HAMA)},
          .foes = {WEAK_TO_FIRE, WEAK_TO_FIRE "," DEFENSE("'steady':true"), ""});
    assert_int_equal(option_for("Maragi")->knockdowns, set_of("Foe"));
    assert_int_equal(option_for("Hama")->knockdowns, 0);
    assert_int_equal(option_for(NULL)->knockdowns, 0);
    cast("Maragi", NULL);
    assert_int_equal(option_for("Maragi")->knockdowns, 0);
    pass();
    assert_true(who("Foe")->steady);
    assert_int_equal(option_for("Maragi")->knockdowns, 0);
    pass();
    assert_int_equal(option_for("Maragi")->knockdowns, set_of("Foe"));
}

TEST(damage_is_wasted_on_the_immune_the_draining_and_the_surely_repelling)
{
    assert_int_equal(waste_on_foe("'resistances':{'FIRE':0}"), WASTE_IMMUNE);
    assert_int_equal(waste_on_foe(DEFENSE("'multiplier':0")), WASTE_IMMUNE);
    assert_int_equal(waste_on_foe(DEFENSE("'drain':true")), WASTE_DRAINS);
    assert_int_equal(waste_on_foe(DEFENSE("'repel':100")), WASTE_REPELS);
    assert_int_equal(waste_on_foe(DEFENSE("'repel':99")), WASTE_NONE);
    assert_int_equal(waste_on_foe(DEFENSE("'drain':true,'elements':['ICE']")), WASTE_NONE);
}

TEST(healing_is_wasted_on_the_full)
{
    FIGHT(.heroes = {KNOWS(DIA), "'currentHp':999"});
    assert_int_equal(option_for("Dia")->wasted, set_of("Hero"));
    assert_int_equal(option_for("Dia")->wastes[index_of("Hero")], WASTE_FULL);
}

TEST(a_cooldown_blocks_the_next_turns_and_counts_them_down)
{
    FIGHT(.heroes = {KNOWS(NOVA)}, .settings = "'format':2");
    cast("Nova", "Foe");
    for (int turns = 2; turns > 0; turns--) {
        assert_int_equal(option_for("Nova")->ready_in, turns);
        assert_int_equal(option_for("Nova")->blocked, COMBAT_COOLDOWN);
        assert_int_equal(submit((combat_input){.kind = INPUT_SPELL, .target = NOBODY}),
                         COMBAT_COOLDOWN);
        pass();
    }
    assert_int_equal(option_for("Nova")->ready_in, 0);
    assert_string_equal(cast("Nova", "Foe"), "Foe -40");
}

TEST(a_foe_keeps_to_its_cooldown)
{
    FIGHT(.foes = {KNOWS(NOVA)}, .settings = "'format':2");
    for (int round = 0; round < 6; round++)
        pass();
    assert_int_equal(who("Hero")->hp, 1000 - 2 * 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_knockdown_is_promised_only_for_a_weak_foe_that_can_fall),
        cmocka_unit_test(damage_is_wasted_on_the_immune_the_draining_and_the_surely_repelling),
        cmocka_unit_test(healing_is_wasted_on_the_full),
        cmocka_unit_test(a_cooldown_blocks_the_next_turns_and_counts_them_down),
        cmocka_unit_test(a_foe_keeps_to_its_cooldown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
