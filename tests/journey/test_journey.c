/* A journey's rules, on a pack in which every blow is certain: a hero pays 5 SP to deal 50, and
 * a Rat of 100 HP bites for 30. */
#include <stdlib.h>

#include "common/combat/party.h"
#include "common/combat/party/bag.h"
#include "common/content/load.h"
#include "common/text/alloc.h"
#include "common/text/json_read.h"
#include "common/text/json_write.h"
#include "protocol/dump_journey.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

#define BLOW(amount)                                                                               \
    "'effects':[{'do':'damage','element':'TRUE','accuracy':200,'dice':" #amount "}]"
#define BOSS "{'choices':[{'kind':'boss','encounters':['Den'],'loot':['Gem']}]}"
#define BOONS "{'choices':[{'kind':'boon'},{'kind':'boon'},{'kind':'boon'}]}"

static const char bundle[] =
    "{'format':2,'spells':[{'name':'Zap','target':'ONE_ENEMY','cost':{'sp':5}," BLOW(
        50) "},"
            "{'name':'Bite','target':'ONE_ENEMY'," BLOW(
                30) "}],"
                    "'creatures':[{'name':'Hero','playable':true,'maxHp':100,'maxMana':40,'spells':"
                    "['Zap'],"
                    "'stats':{'DEXTERITY':11}},{'name':'Rat','maxHp':100,'attackWeight':0,'spells':"
                    "['Bite']}],"
                    "'items':[{'name':'Gem','equipmentSlot':'HELMET','maxHp':20}],"
                    "'properties':[{'name':'A','maxHp':7},{'name':'B','maxHp':7},{'name':'C','"
                    "maxHp':7},{'name':'D','maxHp':7}],"
                    "'encounters':[{'name':'Den','enemies':['Rat']},{'name':'Nest','enemies':['Rat'"
                    "]}],"
                    "'journeys':[{'name':'Walk','hard':{'foeHp':1,'foeDamage':4},'stops':["
                    "{'name':'Gate','choices':[{'kind':'fight','powerlevel':1},{'kind':'elite','"
                    "powerlevel':1}]},"
                    "{'choices':[{'kind':'rest','percent':20},{'kind':'treasure','loot':['Gem']}]}"
                    "," BOSS "]},"
                    "{'name':'Pilgrimage','boons':['A','B','C','D'],'stops':[" BOONS "," BOONS
                    "," BOONS "," BOSS "]}]}";

enum { WALK, PILGRIMAGE };

typedef struct trip {
    pack *pack;
    party party;
    journey journey;
    cleared_journeys cleared;
    battle_setup setup;
    battle battle;
    combat_events events;
} trip;

static pack *load(const char *quoted)
{
    buffer text = {0};
    add_with_quotes(&text, quoted);
    pack *loaded = pack_load_bundle(text.data, text.length, NULL, NULL);
    buffer_free(&text);
    assert_non_null(loaded);
    return loaded;
}

static int pack_up(void **state)
{
    trip *trip = *state = alloc_zeroed(1, sizeof *trip);
    trip->pack = load(bundle);
    party_init(&trip->party, trip->pack);
    return (int)party_pick(&trip->party, 0, 0);
}

static int go_home(void **state)
{
    pack_free(((trip *)*state)->pack);
    free(*state);
    return 0;
}

/* Every test goes on from what was stored, as a room does after a restart. */
static void store_and_reload(trip *trip)
{
    buffer bytes = {0};
    save_journey(&bytes, &trip->journey);
    save_cleared(&bytes, &trip->cleared);
    journey before = trip->journey;
    binary_reader in = {buffer_span(&bytes), false};
    assert_true(restore_journey(&in, trip->pack, &trip->journey));
    assert_true(restore_cleared(&in, &trip->cleared));
    assert_int_equal(in.rest.length, 0);
    assert_memory_equal(before.tallies, trip->journey.tallies, sizeof before.tallies);
    assert_memory_equal(before.votes, trip->journey.votes, sizeof before.votes);
    buffer_free(&bytes);
}

static void set_out(trip *trip, pack_index index, journey_difficulty difficulty, uint8_t seed)
{
    journey_start(&trip->journey, trip->pack, index, difficulty,
                  (uint8_t[COMBAT_SEED_BYTES]){seed});
    store_and_reload(trip);
}

static void fight(trip *trip)
{
    battle *battle = &trip->battle;
    assert_int_equal(combat_start(battle, &trip->party, &trip->setup, &trip->events), COMBAT_OK);
    while (journey_observe(&trip->journey, battle, &trip->events), !battle->outcome) {
        combat_input zap = {
            .kind = INPUT_SPELL, .actor = battle->open, .target = battle->participant_count - 1};
        assert_int_equal(combat_apply(battle, &zap, &trip->events), COMBAT_OK);
    }
    combat_settle(battle, &trip->party);
    journey_finish_fight(&trip->journey, battle, &trip->party);
    cleared_record(&trip->cleared, &trip->journey);
}

static void take(trip *trip, int choice)
{
    assert_true(journey_vote(&trip->journey, 0, choice));
    store_and_reload(trip);
    if (journey_settle(&trip->journey, &trip->party, 0, &trip->setup)) {
        store_and_reload(trip);
        fight(trip);
    }
    store_and_reload(trip);
}

static void assert_gauges(const trip *trip, int seat, hero_gauges expected)
{
    hero_gauges found = journey_gauges(&trip->journey, &trip->party, seat);
    assert_memory_equal(&found, &expected, sizeof found);
}

static void assert_dump_has(const trip *trip, const char *part)
{
    buffer out = {0}, wanted = {0};
    json_object(&out, NULL);
    dump_journey(&out, &(journey_view){&trip->journey, &trip->party, &trip->cleared, NULL, 0},
                 &full_detail);
    dump_cleared(&out, &trip->cleared);
    json_end_document(&out);
    cJSON *parsed = json_parse(buffer_span(&out), 8, &(json_problem){0});
    assert_non_null(parsed);
    cJSON_Delete(parsed);
    add_with_quotes(&wanted, part);
    assert_contains(buffer_text(&out), buffer_text(&wanted));
    buffer_free(&out);
    buffer_free(&wanted);
}

static void wounds_carry_to_the_next_fight_and_a_rest_mends_its_share(void **state)
{
    trip *trip = *state;
    set_out(trip, WALK, DIFFICULTY_NORMAL, 1);
    take(trip, 0);
    assert_gauges(trip, 0, (hero_gauges){70, 100, 30, 40});
    assert_dump_has(trip, "'description':'Every hero regains 20 % of its HP and SP.'");
    take(trip, 0);
    assert_gauges(trip, 0, (hero_gauges){90, 100, 38, 40});
    take(trip, 0);
    assert_int_equal(trip->battle.participants[0].hp, 60);
    assert_int_equal(trip->battle.participants[0].sp, 28);
    assert_int_equal(bag_count(&trip->battle.rewards.loot, 0), 1);
    assert_dump_has(trip, "'outcome':'victory','abandoned':false,'tallies':[{'seat':0,'damage':200,"
                          "'healing':0,'taken':60");
    assert_dump_has(trip, "'next':{'name':'Pilgrimage','difficulty':'normal'}},'cleared':[{'name':'"
                          "Walk','difficulty':'normal'}]");
}

static void leave(trip *trip, int seat)
{
    journey_see_off(&trip->journey, &trip->party, seat);
    party_vacate(&trip->party, seat);
    store_and_reload(trip);
}

static void arrive(trip *trip, int seat)
{
    party_pick(&trip->party, seat, 0);
    journey_welcome(&trip->journey, &trip->party, seat);
}

static void gear_adds_to_a_hero_but_neither_it_nor_rejoining_heals(void **state)
{
    trip *trip = *state;
    set_out(trip, WALK, DIFFICULTY_NORMAL, 1);
    take(trip, 0);
    take(trip, 1);
    assert_dump_has(trip, "'news':'Gem goes into the bag.'");
    assert_int_equal(party_equip(&trip->party, 0, 0), COMBAT_OK);
    assert_gauges(trip, 0, (hero_gauges){90, 120, 30, 40});
    leave(trip, 0);
    arrive(trip, 1);
    arrive(trip, 0);
    assert_gauges(trip, 1, (hero_gauges){75, 100, 30, 40});
    assert_gauges(trip, 0, (hero_gauges){100, 100, 40, 40});
}

static void a_rest_mends_no_more_of_a_hero_that_sits_it_out(void **state)
{
    trip *trip = *state;
    set_out(trip, WALK, DIFFICULTY_NORMAL, 1);
    take(trip, 0);
    leave(trip, 0);
    take(trip, 0);
    arrive(trip, 0);
    assert_gauges(trip, 0, (hero_gauges){90, 100, 38, 40});
}

static void a_defeat_ends_it_and_a_fallen_hero_comes_back_weak(void **state)
{
    trip *trip = *state;
    set_out(trip, WALK, DIFFICULTY_HARD, 1);
    take(trip, 0);
    assert_false(journey_is_running(&trip->journey));
    assert_gauges(trip, 0, (hero_gauges){25, 100, 35, 40});
    assert_dump_has(trip, "'stop':1,'stops':3,'place':'Gate','choices':[]");
    assert_dump_has(trip, "'next':{'name':'Walk','difficulty':'hard'}},'cleared':[]");
    assert_false(journey_vote(&trip->journey, 0, 0));
}

static void the_most_votes_win_and_the_host_breaks_a_tie(void **state)
{
    static const struct {
        int8_t votes[PARTY_SEATS];
        int host, taken;
        settlement by;
    } cases[] = {
        {{0, 1, 1, -1}, 0, 1, SETTLED_BY_MAJORITY}, {{-1, 2, 2, -1}, 0, 2, SETTLED_BY_AGREEMENT},
        {{0, 2, -1, -1}, 1, 2, SETTLED_BY_HOST},    {{2, 2, 1, 1}, 3, 1, SETTLED_BY_HOST},
        {{2, 1, -1, -1}, 3, 1, SETTLED_BY_ORDER},   {{-1, -1, -1, -1}, 0, 0, SETTLED_BY_DEFAULT}};
    trip *trip = *state;
    journey *journey = &trip->journey;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_out(trip, PILGRIMAGE, DIFFICULTY_NORMAL, 1);
        for (int seat = 0; seat < PARTY_SEATS; seat++)
            journey_vote(journey, seat, cases[i].votes[seat]);
        journey_settle(journey, &trip->party, cases[i].host, &trip->setup);
        assert_int_equal(journey->route[0].offer, cases[i].taken);
        assert_int_equal(journey->settled_by, cases[i].by);
    }
    assert_false(journey_vote(journey, 0, 3) || journey_has_votes(journey));
    journey_vote(journey, 0, 0);
    journey_vote(journey, 2, 1);
    journey_vote(journey, 2, 0);
    assert_dump_has(trip, "'votes':[0,2]");
    journey_withdraw_vote(journey, 2);
    assert_dump_has(trip, "'votes':[0]");
}

static void a_stop_repeats_no_choice_and_offers_no_boon_that_is_held(void **state)
{
    trip *trip = *state;
    const journey *journey = &trip->journey;
    unsigned first_boons = 0;
    for (uint8_t seed = 0; seed < 40; seed++) {
        set_out(trip, WALK, DIFFICULTY_NORMAL, seed);
        assert_int_not_equal(journey->choices[0].encounter, journey->choices[1].encounter);
        set_out(trip, PILGRIMAGE, DIFFICULTY_NORMAL, seed);
        first_boons |= 1U << journey->choices[0].boon;
        take(trip, 0);
        take(trip, 2);
        assert_int_equal(journey->choice_count, 2);
        take(trip, 1);
        assert_gauges(trip, 0, (hero_gauges){121, 121, 40, 40});
    }
    assert_int_equal(first_boons, 0xF);
    take(trip, 0);
    assert_int_equal(trip->battle.participants[0].values.max_hp, 121);
}

static void each_fight_has_a_seed_that_is_not_the_journeys(void **state)
{
    trip *trip = *state;
    set_out(trip, WALK, DIFFICULTY_NORMAL, 1);
    take(trip, 0);
    battle_setup first = trip->setup;
    take(trip, 0);
    take(trip, 0);
    assert_memory_not_equal(first.seed, trip->setup.seed, COMBAT_SEED_BYTES);
    assert_memory_not_equal(first.seed, trip->journey.seed, COMBAT_SEED_BYTES);
}

static void win(trip *trip, pack_index index, journey_difficulty difficulty)
{
    set_out(trip, index, difficulty, 1);
    while (journey_is_running(&trip->journey))
        take(trip, 0);
}

static void a_room_remembers_its_hardest_win_and_is_offered_more(void **state)
{
    trip *trip = *state;
    win(trip, WALK, DIFFICULTY_NORMAL);
    win(trip, WALK, DIFFICULTY_STORY);
    win(trip, PILGRIMAGE, DIFFICULTY_STORY);
    assert_dump_has(trip,
                    "'next':{'name':'Pilgrimage','difficulty':'normal'}},'cleared':[{'name':'Walk',"
                    "'difficulty':'normal'},{'name':'Pilgrimage','difficulty':'story'}]");
}

static void an_ended_journey_moves_by_name_or_is_forgotten(void **state)
{
    trip *trip = *state;
    set_out(trip, WALK, DIFFICULTY_NORMAL, 1);
    take(trip, 0);
    journey_abandon(&trip->journey);
    store_and_reload(trip);
    assert_dump_has(trip, "'outcome':'defeat','abandoned':true");
    pack *same = load(bundle), *other = load("{'format':1}");
    journey_move_to_pack(&trip->journey, same);
    assert_ptr_equal(trip->journey.pack, same);
    journey_move_to_pack(&trip->journey, other);
    assert_false(journey_exists(&trip->journey));
    pack_free(same);
    pack_free(other);
}

static void damaged_bytes_are_refused_or_still_play(void **state)
{
    trip *trip = *state;
    set_out(trip, WALK, DIFFICULTY_NORMAL, 1);
    take(trip, 0);
    buffer bytes = {0};
    save_journey(&bytes, &trip->journey);
    for (size_t at = 0; at < bytes.length; at++) {
        assert_false(
            restore_journey(&(binary_reader){{bytes.data, at}, false}, trip->pack, &trip->journey));
        char kept = bytes.data[at];
        for (char value = 0; value < 12; value++) {
            bytes.data[at] = value;
            if (!restore_journey(&(binary_reader){buffer_span(&bytes), false}, trip->pack,
                                 &trip->journey))
                continue;
            assert_dump_has(trip, "'stops':");
            while (journey_is_voting(&trip->journey))
                take(trip, 0);
        }
        bytes.data[at] = kept;
    }
    buffer_free(&bytes);
}

#define TRIP_TEST(test) cmocka_unit_test_setup_teardown(test, pack_up, go_home)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIP_TEST(wounds_carry_to_the_next_fight_and_a_rest_mends_its_share),
        TRIP_TEST(gear_adds_to_a_hero_but_neither_it_nor_rejoining_heals),
        TRIP_TEST(a_rest_mends_no_more_of_a_hero_that_sits_it_out),
        TRIP_TEST(a_defeat_ends_it_and_a_fallen_hero_comes_back_weak),
        TRIP_TEST(the_most_votes_win_and_the_host_breaks_a_tie),
        TRIP_TEST(a_stop_repeats_no_choice_and_offers_no_boon_that_is_held),
        TRIP_TEST(each_fight_has_a_seed_that_is_not_the_journeys),
        TRIP_TEST(a_room_remembers_its_hardest_win_and_is_offered_more),
        TRIP_TEST(an_ended_journey_moves_by_name_or_is_forgotten),
        TRIP_TEST(damaged_bytes_are_refused_or_still_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
