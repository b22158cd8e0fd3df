/* The formats are released, so these numbers may never change. */
#include "common/combat/save.h"
#include "tests/rules/fight.h"

#define NUMBERS(...) (const int64_t[]){__VA_ARGS__}, COUNT_OF(((int64_t[]){__VA_ARGS__}))

static buffer saved;

static void assert_holds(size_t offset, const int64_t *numbers, size_t count)
{
    binary_reader in = {{saved.data + offset, saved.length - offset}, false};
    for (size_t at = 0; at < count; at++)
        assert_int_equal(binary_get_int(&in, INT64_MIN, INT64_MAX), numbers[at]);
    assert_false(in.failed);
    assert_int_equal(in.rest.length, 0);
}

static void play_a_turn(void)
{
    FIGHT(.heroes = {"'weapon':'Rod','inventory':['Rod'],'diceLevels':[0],'baseCrit':-9," KNOWS(
              SPELL("Hex", "ONE_ENEMY",
                    BURN("") ",{'do':'inflict','ailment':'Ill'},"
                             "{'do':'alterHit','turns':4,'uses':2}"))},
          .foes = {"'properties':['Tough']"}, .items = "{'name':'Rod','itemType':'WEAPON'}",
          .properties = "{'name':'Tough'}", .ailments = "{'name':'Ill','turns':3}");
    assert_int_equal(submit((combat_input){.kind = INPUT_DICE_ROLL}), COMBAT_OK);
    cast("Hex", "Foe");
    saved.length = 0;
}

TEST(a_battle_keeps_its_layout)
{
    play_a_turn();
    save_battle(&saved, &fight.battle);
    // clang-format off
    assert_holds(COMBAT_SEED_BYTES, NUMBERS(
        0, -1, -1, 2, 2, 0, 0, 0, 3,  1, 0, 1,  2,
        0, 0, 0, 1, 1000, 100, 100, 0, 5,  -1, -1, -1, 0, -1,  500, 0, 1, 0, 0,  0,  0,
        1, -1, 0, 1, 9960, 100, 100, 0, 10,  0, 2,  0, 8, 20,  1, 2, 3, 4,  1, 1, -1));
    // clang-format on
}

TEST(a_party_keeps_its_layout)
{
    play_a_turn();
    save_party(&saved, &fight.party);
    assert_holds(0, NUMBERS(0, 1, 0, -1, -1, -1, 0, -1, 0, 0, 0, 0, 0, -1, -1, -1, 1, 1, 0, 1));
}

TEST(a_step_keeps_its_layout)
{
    play_a_turn();
    save_input(&saved, &(combat_input){.kind = INPUT_SPELL, .now_ms = 7, .target = 1});
    save_events(&saved, &fight.events);
    // clang-format off
    assert_holds(0, NUMBERS(
        0, 7, 0, 1, 0,  4,
        0, 7, 0, 1, 1, 0, 3, 40, 9960,  1, 1, 0, 0, 0, 0, 0, 0, 1000, 40, 40, 0,
        2, 1, 0, 1, 1, 0, 12, 0, 0,  7, 0, 0,
        2, 1, 0, 1, 1, 0, 12, 0, 0,  5, 2, 0,
        7, 3, 1, 1, 0, 0, 12, 0, 0));
    // clang-format on
}

TEST(a_record_that_is_cut_short_is_refused)
{
    static battle restored;
    play_a_turn();
    save_battle(&saved, &fight.battle);
    for (size_t length = 0; length <= saved.length; length++) {
        binary_reader in = {{saved.data, length}, false};
        assert_int_equal(restore_battle(&in, fight.pack, &restored), length == saved.length);
    }
}

static void restore_the_party(party *party, bool expected)
{
    binary_reader in = {buffer_span(&saved), false};
    assert_int_equal(restore_party_of(&in, COMBAT_SAVE_VERSION, fight.pack, party), expected);
}

/* After the bag: the list's tag and length, then a block's tag, length and numbers. */
TEST(the_partys_level_takes_a_block_only_when_no_seat_shows_it)
{
    party restored;
    FIGHT(.heroes = {SLASH("9", "")}, .foes = {"'maxHp':1,'enemyXp':35"});
    attack("Foe");
    combat_settle(&fight.battle, &fight.party);
    saved.length = 0;
    save_party(&saved, &fight.party);
    assert_holds(0, NUMBERS(0, 2, 5, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, -1, -1, -1, 1, 0));
    restore_the_party(&restored, true);
    assert_true(restored.level == 2 && restored.xp == 5);

    party_vacate(&fight.party, 0);
    saved.length = 0;
    save_party(&saved, &fight.party);
    assert_holds(0, NUMBERS(-1, -1, -1, -1, 17, 0, 0, 4, 1, 2, 2, 5));
    restore_the_party(&restored, true);
    assert_true(restored.level == 2 && restored.xp == 5);

    const int unknown_tag = 30;
    binary_format_int(saved.data + saved.length - 4, unknown_tag);
    restore_the_party(&restored, false);
}

TEST(a_later_version_is_refused)
{
    party restored;
    play_a_turn();
    save_party(&saved, &fight.party);
    binary_reader in = {buffer_span(&saved), false};
    assert_false(restore_party_of(&in, COMBAT_SAVE_VERSION + 1, fight.pack, &restored));
}

TEST(the_blocks_of_a_battle_keep_their_layout)
{
    FIGHT(.heroes = {""});
    participant *foe = who("Foe");
    fight.battle.reward_bonus = 3;
    foe->summoned = foe->guarding = true;
    foe->damage_factor = 9;
    foe->cooling_spells = 2;
    foe->cooldowns[1] = 4;
    foe->memory = (script_memory){1, {6}, {5}};
    saved.length = 0;
    save_battle(&saved, &fight.battle);
    // clang-format off
    assert_holds(COMBAT_SEED_BYTES, NUMBERS(
        0, -1, -1, 1, 0, 0, 0, 0, 11,  0,  2,
        0, 0, 0, 1, 1000, 100, 100, 0, 0,  0,  0,
        1, -1, 0, 1, 10000, 100, 100, 0, 64,  0,  0,
        0, 21,  1, 3, 1, 1, 0,  2, 2, 0, 9,  3, 1, 1,  4, 2, 2, 4,  5, 3, 1, 5, 6,
        0, 5,  1, 3, 0, 0, 3));
    // clang-format on
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_battle_keeps_its_layout),
        cmocka_unit_test(a_party_keeps_its_layout),
        cmocka_unit_test(a_step_keeps_its_layout),
        cmocka_unit_test(a_record_that_is_cut_short_is_refused),
        cmocka_unit_test(the_partys_level_takes_a_block_only_when_no_seat_shows_it),
        cmocka_unit_test(a_later_version_is_refused),
        cmocka_unit_test(the_blocks_of_a_battle_keep_their_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
