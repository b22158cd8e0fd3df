#include "common/combat/party/bag.h"
#include "common/content/default_rules.h"
#include "common/content/load.h"
#include "tests/rules/fight.h"

#define POTION "{'name':'Potion','itemType':'CONSUMABLE','healingDice':30}"
#define GEAR                                                                                       \
    POTION ",{'name':'Knife','itemType':'WEAPON'},{'name':'Maul','itemType':'WEAPON',"             \
           "'twoHanded':true},{'name':'Lid','itemType':'EQUIPMENT','equipmentSlot':'OFFHAND'}"
#define KILLER SLASH("9", "")

static int32_t in_bag(const char *item)
{
    return bag_count(&fight.party.bag, item_named(item));
}

static void win(void)
{
    attack("Foe");
    combat_settle(&fight.battle, &fight.party);
}

TEST(victory_brings_xp_levels_growth_and_loot_to_every_hero)
{
    FIGHT(.heroes = {KILLER ",'growth':['STRENGTH','LUCK']", "'currentHp':0"},
          .foes = {"'maxHp':1,'enemyXp':155,'loot':[{'item':'Potion'},{'item':'Lid','chance':0}]"},
          .items = GEAR);
    win();
    combat_settle(&fight.battle, &fight.party);
    assert_int_equal(fight.party.heroes[1].level, 4); /* 30, 50 and 70 XP */
    assert_int_equal(fight.party.heroes[1].xp, 5);
    assert_int_equal(fight.battle.rewards.levels[0].to, 4);
    assert_int_equal(in_bag("Potion"), 1);
    assert_int_equal(in_bag("Lid"), 0);
    start();
    assert_int_equal(who("Hero")->values.stats[STAT_STRENGTH], 12 * MILLI);
    assert_int_equal(who("Hero")->values.stats[STAT_LUCK], 2 * MILLI);
}

TEST(levels_stop_at_thirty)
{
    FIGHT(.heroes = {KILLER}, .foes = {"'maxHp':1,'enemyXp':100000"});
    win();
    assert_int_equal(fight.party.heroes[0].level, 30);
    assert_int_equal(level_xp_needed(fight.pack, 0, 29), 590);
    assert_int_equal(level_xp_needed(fight.pack, 0, 30), 0);
}

TEST(the_heroes_reward_bonuses_add_up)
{
    FIGHT(.heroes = {KILLER ",'properties':['Fortune']", "'properties':['Fortune']"},
          .foes = {"'maxHp':1,'enemyXp':7,'loot':[{'item':'Potion','chance':40}]"}, .items = POTION,
          .properties = "{'name':'Fortune','rewardBonus':75}");
    win();
    assert_int_equal(fight.battle.rewards.xp, 17);
    assert_int_equal(bag_count(&fight.battle.rewards.loot, item_named("Potion")), 1);
}

TEST(a_foe_that_fled_leaves_nothing)
{
    FIGHT(.heroes = {KNOWS(SPELL("Boo", "ONE_ENEMY", "{'do':'inflict','ailment':'Panic'}"))},
          .foes = {"'enemyXp':9,'loot':[{'item':'Potion'}]"}, .items = POTION,
          .ailments = "{'name':'Panic','fleeChance':100}");
    cast("Boo", "Foe");
    combat_settle(&fight.battle, &fight.party);
    assert_int_equal(fight.battle.outcome, OUTCOME_VICTORY);
    assert_int_equal(fight.party.heroes[0].xp, 0);
    assert_int_equal(in_bag("Potion"), 0);
}

TEST(a_defeat_loses_only_the_items_used_and_a_seat_stocks_the_bag_once)
{
    FIGHT(.heroes = {"'inventory':['Potion','Potion']," KNOWS(SLAY)}, .items = POTION);
    use("Potion", "Hero");
    cast("Slay", "Hero");
    rematch();
    assert_int_equal(in_bag("Potion"), 1);
    assert_int_equal(who("Hero")->hp, 1000);
}

TEST(a_two_handed_weapon_frees_and_then_bars_the_offhand)
{
    PREPARE(.heroes = {"'weapon':'Knife','offhand':'Lid'"}, .items = GEAR);
    assert_int_equal(party_equip(&fight.party, 0, item_named("Maul")), COMBAT_NO_SUCH_ITEM);
    bag_add(fight.party.pack, &fight.party.bag, item_named("Maul"));
    bag_add(fight.party.pack, &fight.party.bag, item_named("Potion"));
    assert_int_equal(party_equip(&fight.party, 0, item_named("Potion")), COMBAT_NO_SUCH_ITEM);
    assert_int_equal(party_equip(&fight.party, 0, item_named("Maul")), COMBAT_OK);
    assert_int_equal(in_bag("Knife") + in_bag("Lid"), 2);
    assert_int_equal(party_equip(&fight.party, 0, item_named("Lid")), COMBAT_HANDS_FULL);
    assert_int_equal(party_unequip(&fight.party, 0, SLOT_OFFHAND), COMBAT_NO_SUCH_ITEM);
    assert_int_equal(party_unequip(&fight.party, 0, SLOT_WEAPON), COMBAT_OK);
    assert_int_equal(party_equip(&fight.party, 0, item_named("Lid")), COMBAT_OK);
}

TEST(another_hero_keeps_the_seats_level_and_returns_what_was_borrowed)
{
    PREPARE(.heroes = {"'weapon':'Knife'", "'level':9"}, .items = GEAR);
    bag_add(fight.party.pack, &fight.party.bag, item_named("Lid"));
    party_equip(&fight.party, 0, item_named("Lid"));
    fight.party.heroes[0].xp = 12;
    assert_int_equal(party_pick(&fight.party, 0, fight.setup.enemies[0]), COMBAT_NO_SUCH_HERO);
    assert_int_equal(party_pick(&fight.party, 0, fight.pack->heroes.entries[1]), COMBAT_OK);
    assert_int_equal(fight.party.heroes[0].level, 1);
    assert_int_equal(fight.party.heroes[0].xp, 12);
    assert_int_equal(in_bag("Lid"), 1);
    assert_int_equal(in_bag("Knife"), 0);
}

TEST(a_full_bag_refuses_equipment_and_leaves_loot_behind)
{
    PREPARE(.heroes = {KILLER ",'offhand':'Lid'"}, .foes = {"'maxHp':1,'loot':[{'item':'Lid'}]"},
            .items = GEAR);
    while (bag_add(fight.party.pack, &fight.party.bag, item_named("Lid")))
        continue;
    assert_int_equal(party_unequip(&fight.party, 0, SLOT_OFFHAND), COMBAT_BAG_FULL);
    start();
    win();
    assert_int_equal(in_bag("Lid"), BAG_MAX_COUNT);
    assert_int_equal(fight.battle.rewards.loot.kinds, 0);

    bag kinds = {0};
    for (int item = 0; item <= 64; item++)
        assert_int_equal(bag_add(fight.party.pack, &kinds, (pack_index)item), item < 64);
    FIGHT(.settings = "'rules':{'currency':'Gold'}", .heroes = {""}, .foes = {""});
    for (int item = 64; item <= 512; item++)
        assert_int_equal(bag_add(fight.party.pack, &kinds, (pack_index)item), item < 512);
}

TEST(a_party_moves_to_a_pack_that_has_its_heroes_and_items)
{
    PREPARE(.heroes = {"'weapon':'Knife'"}, .items = GEAR);
    pack *without = pack_from_plan(&(fight_plan){.items = POTION});
    pack *with = pack_from_plan(&(fight_plan){.items = "{'name':'knife','itemType':'WEAPON'}"});
    assert_false(party_move_to_pack(&fight.party, without));
    assert_ptr_equal(fight.party.pack, fight.pack);
    assert_true(party_move_to_pack(&fight.party, with));
    assert_int_equal(fight.party.heroes[0].equipment[SLOT_WEAPON], 0);
    pack_free(without);
    pack_free(with);
}

TEST(a_weapon_that_a_new_pack_makes_two_handed_sends_the_offhand_to_the_bag)
{
    PREPARE(.heroes = {"'weapon':'Knife','offhand':'Lid'"}, .items = GEAR);
    pack *heavier = pack_from_plan(
        &(fight_plan){.items = "{'name':'Knife','itemType':'WEAPON','twoHanded':true},"
                               "{'name':'Lid','equipmentSlot':'OFFHAND'}"});
    assert_true(party_move_to_pack(&fight.party, heavier));
    assert_int_equal(fight.party.heroes[0].equipment[SLOT_OFFHAND], PACK_NONE);
    assert_int_equal(bag_count(&fight.party.bag, pack_find(heavier, PACK_ITEMS, "Lid")), 1);
    pack_free(heavier);
}

TEST(a_free_seat_starts_at_the_level_of_the_latest_victory)
{
    FIGHT(.heroes = {KILLER, "'level':9,'playable':true"}, .foes = {"'maxHp':1,'enemyXp':35"});
    party_vacate(&fight.party, 1);
    start();
    assert_int_equal(party_level(&fight.party), 1);
    win();
    party_vacate(&fight.party, 0);
    assert_int_equal(party_level(&fight.party), 2);
    party_pick(&fight.party, 2, fight.pack->heroes.entries[0]);
    party_pick(&fight.party, 3, fight.pack->heroes.entries[1]);
    assert_true(fight.party.heroes[2].level == 2 && fight.party.heroes[2].xp == 5);
    assert_true(fight.party.heroes[3].level == 9 && fight.party.heroes[3].xp == 0);
}

/* What the party holds of an item, less what its heroes brought along. */
static int32_t surplus_of(pack_index item)
{
    int32_t count = bag_count(&fight.party.bag, item);
    for (const hero *who = fight.party.heroes; who < fight.party.heroes + PARTY_SEATS; who++)
        for (int slot = 0; slot < SLOT_COUNT && who->creature != PACK_NONE; slot++)
            count += (who->equipment[slot] == item) -
                     (fight.pack->creatures[who->creature].equipment[slot] == item);
    return count;
}

TEST(no_sequence_of_changes_makes_or_destroys_an_item)
{
    PREPARE(.heroes = {"'weapon':'Knife','offhand':'Lid'", "'weapon':'Maul'", "'weapon':'Knife'",
                       ""},
            .items = GEAR);
    party *party = &fight.party;
    bag_add(fight.party.pack, &party->bag, item_named("Maul"));
    combat_rng rng = {0};
    for (int step = 0; step < 20000; step++) {
        int seat = (int)rng_below(&rng, PARTY_SEATS), move = (int)rng_below(&rng, 7);
        pack_index pick = (pack_index)rng_below(&rng, 4);
        if (move == 0)
            party_vacate(party, seat);
        else if (move == 1)
            party_pick(party, seat, fight.pack->heroes.entries[pick]);
        else if (move == 2)
            party_outfit(party, seat);
        else if (move < 5)
            party_equip(party, seat, pick);
        else
            party_unequip(party, seat, pick % 2 ? SLOT_WEAPON : SLOT_OFFHAND);
        for (pack_index item = 0; item < 4; item++)
            assert_int_equal(surplus_of(item), item == item_named("Maul"));
    }
}

TEST(a_hero_who_leaves_puts_borrowed_gear_into_a_full_bag)
{
    PREPARE(.items = GEAR);
    bag_add(fight.party.pack, &fight.party.bag, item_named("Lid"));
    party_equip(&fight.party, 0, item_named("Lid"));
    bag_add_many(fight.party.pack, &fight.party.bag, item_named("Lid"), BAG_MAX_COUNT);
    party_vacate(&fight.party, 0);
    assert_int_equal(in_bag("Lid"), BAG_MAX_COUNT + 1);
}

#define ARM(name, damage, more)                                                                    \
    "{'name':'" name "','itemType':'WEAPON'," SLASH(damage, "") more "},"
#define ARMORY                                                                                     \
    ARM("Maul", "11", ",'twoHanded':true")                                                         \
    ARM("Sword", "10", "")                                                                         \
    ARM("Stick", "2", "") "{'name':'Wall','equipmentSlot':'OFFHAND','block':50}"

TEST(an_outfit_weighs_a_weapon_for_two_hands_against_one_with_a_shield)
{
    PREPARE(.heroes = {"'weapon':'Stick'"}, .items = ARMORY);
    const pack_index *worn = fight.party.heroes[0].equipment;
    bag_add(fight.party.pack, &fight.party.bag, item_named("Sword"));
    bag_add(fight.party.pack, &fight.party.bag, item_named("Maul"));
    assert_true(party_outfit(&fight.party, 0));
    assert_int_equal(worn[SLOT_WEAPON], item_named("Maul"));
    bag_add(fight.party.pack, &fight.party.bag, item_named("Wall"));
    assert_true(party_outfit(&fight.party, 0));
    assert_true(worn[SLOT_WEAPON] == item_named("Sword") &&
                worn[SLOT_OFFHAND] == item_named("Wall"));
    assert_false(party_outfit(&fight.party, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(victory_brings_xp_levels_growth_and_loot_to_every_hero),
        cmocka_unit_test(levels_stop_at_thirty),
        cmocka_unit_test(the_heroes_reward_bonuses_add_up),
        cmocka_unit_test(a_foe_that_fled_leaves_nothing),
        cmocka_unit_test(a_defeat_loses_only_the_items_used_and_a_seat_stocks_the_bag_once),
        cmocka_unit_test(a_two_handed_weapon_frees_and_then_bars_the_offhand),
        cmocka_unit_test(another_hero_keeps_the_seats_level_and_returns_what_was_borrowed),
        cmocka_unit_test(a_full_bag_refuses_equipment_and_leaves_loot_behind),
        cmocka_unit_test(a_party_moves_to_a_pack_that_has_its_heroes_and_items),
        cmocka_unit_test(a_weapon_that_a_new_pack_makes_two_handed_sends_the_offhand_to_the_bag),
        cmocka_unit_test(a_free_seat_starts_at_the_level_of_the_latest_victory),
        cmocka_unit_test(no_sequence_of_changes_makes_or_destroys_an_item),
        cmocka_unit_test(a_hero_who_leaves_puts_borrowed_gear_into_a_full_bag),
        cmocka_unit_test(an_outfit_weighs_a_weapon_for_two_hands_against_one_with_a_shield),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
