/* Records as bytes. Those of version 1 are what earlier releases stored, so they never change. */
#include "common/combat/choice/cooldown.h"
#include "common/combat/save.h"
#include "tests/rules/fight.h"

#define NUMBERS(...) (const int64_t[]){__VA_ARGS__}, COUNT_OF(((int64_t[]){__VA_ARGS__}))

static buffer saved;

static binary_reader record_of(size_t seed_bytes, const int64_t *numbers, size_t count)
{
    saved.length = 0;
    for (size_t at = 0; at < seed_bytes; at++)
        buffer_add_char(&saved, 0);
    for (size_t at = 0; at < count; at++)
        binary_put_int(&saved, numbers[at]);
    return (binary_reader){buffer_span(&saved), false};
}

static void assert_same_bytes(buffer *left, buffer *right)
{
    assert_int_equal(left->length, right->length);
    assert_memory_equal(left->data, right->data, left->length);
    buffer_free(left);
    buffer_free(right);
}

static void assert_is_the_battle(binary_reader in)
{
    static battle restored;
    buffer expected = {0}, found = {0};
    assert_true(restore_battle_of(&in, 1, fight.pack, &restored));
    assert_int_equal(in.rest.length, 0);
    restored.rng = fight.battle.rng;
    save_battle(&expected, &fight.battle);
    save_battle(&found, &restored);
    assert_same_bytes(&expected, &found);
}

static void assert_is_the_party(binary_reader in)
{
    party restored;
    buffer expected = {0}, found = {0};
    assert_true(restore_party_of(&in, 1, fight.pack, &restored));
    assert_int_equal(in.rest.length, 0);
    save_party(&expected, &fight.party);
    save_party(&found, &restored);
    assert_same_bytes(&expected, &found);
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

TEST(a_battle_of_version_1_opens)
{
    play_a_turn();
    // clang-format off
    assert_is_the_battle(record_of(COMBAT_SEED_BYTES, NUMBERS(
        0, -1, -1, 2, 2, 0, 0, 0, 3,  1, 0, 1,  2,
        0, 0, 0, 1, 1000, 100, 100, 0, 5,  -1, -1, -1, 0, -1,  500, 0, 1, 0, 0,  0,  0,
        1, -1, 0, 1, 9960, 100, 100, 0, 10,  0, 2,  0, 8, 20,  1, 2, 3, 4,  1, 1, -1)));
    // clang-format on
}

TEST(a_step_of_version_1_opens)
{
    play_a_turn();
    // clang-format off
    binary_reader in = record_of(0, NUMBERS(
        0, 7, 0, 1, 0,  4,
        0, 7, 0, 1, 1, 0, 3, 40, 9960,  1, 1, 0, 0, 0, 0, 0, 0, 1000, 40, 40, 0,
        2, 1, 0, 1, 1, 0, 12, 0, 0,  7, 0, 0,
        2, 1, 0, 1, 1, 0, 12, 0, 0,  5, 2, 0,
        7, 3, 1, 1, 0, 0, 12, 0, 0));
    // clang-format on
    static combat_events events;
    combat_input input;
    assert_true(restore_input_of(&in, 1, &fight.battle, &input));
    assert_true(input.kind == INPUT_SPELL && input.now_ms == 7 && input.target == 1);
    assert_true(restore_events_of(&in, 1, &fight.battle, &events));
    buffer expected = {0}, found = {0};
    save_events(&expected, &fight.events);
    save_events(&found, &events);
    assert_same_bytes(&expected, &found);
}

TEST(a_record_that_is_cut_short_is_refused)
{
    static battle restored;
    play_a_turn();
    save_battle(&saved, &fight.battle);
    for (size_t length = 0; length <= saved.length; length++) {
        binary_reader in = {{saved.data, length}, false};
        assert_int_equal(restore_battle_of(&in, COMBAT_SAVE_VERSION, fight.pack, &restored),
                         length == saved.length);
    }
}

/* After the bag: the list's tag and length, then a block's tag, length and numbers. */
TEST(a_party_of_version_1_has_the_level_of_its_highest_hero_or_of_its_block)
{
    FIGHT(.heroes = {SLASH("9", "")}, .foes = {"'maxHp':1,'enemyXp':35"});
    attack("Foe");
    combat_settle(&fight.battle, &fight.party);
    assert_is_the_party(
        record_of(0, NUMBERS(0, 2, 5, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, -1, -1, -1, 1, 0)));
    party_vacate(&fight.party, 0);
    assert_is_the_party(record_of(0, NUMBERS(-1, -1, -1, -1, 17, 0, 0, 4, 1, 2, 2, 5)));

    party restored;
    binary_reader unknown_tag = record_of(0, NUMBERS(-1, -1, -1, -1, 17, 0, 0, 4, 30, 2, 2, 5));
    assert_false(restore_party_of(&unknown_tag, 1, fight.pack, &restored));
}

TEST(a_later_version_is_refused)
{
    party restored;
    play_a_turn();
    save_party(&saved, &fight.party);
    binary_reader in = {buffer_span(&saved), false};
    assert_false(restore_party_of(&in, COMBAT_SAVE_VERSION + 1, fight.pack, &restored));
}

TEST(the_blocks_of_a_battle_of_version_1_open)
{
    FIGHT(.heroes = {""}, .foes = {KNOWS(AGI)});
    participant *foe = who("Foe");
    fight.battle.reward_bonus = 3;
    foe->summoned = foe->guarding = true;
    foe->damage_factor = 9;
    cooldown_start(foe, pack_find(fight.pack, PACK_SPELLS, "Agi"), 4);
    foe->memory = (script_memory){1, {6}, {5}};
    // clang-format off
    assert_is_the_battle(record_of(COMBAT_SEED_BYTES, NUMBERS(
        0, -1, -1, 1, 0, 0, 0, 0, 11,  0,  2,
        0, 0, 0, 1, 1000, 100, 100, 0, 0,  0,  0,
        1, -1, 0, 1, 10000, 100, 100, 0, 64,  0,  0,
        0, 21,  1, 3, 1, 1, 0,  2, 2, 0, 9,  3, 1, 1,  4, 2, 1, 4,  5, 3, 1, 5, 6,
        0, 5,  1, 3, 0, 0, 3)));
    // clang-format on
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_battle_of_version_1_opens),
        cmocka_unit_test(a_step_of_version_1_opens),
        cmocka_unit_test(a_record_that_is_cut_short_is_refused),
        cmocka_unit_test(a_party_of_version_1_has_the_level_of_its_highest_hero_or_of_its_block),
        cmocka_unit_test(a_later_version_is_refused),
        cmocka_unit_test(the_blocks_of_a_battle_of_version_1_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
