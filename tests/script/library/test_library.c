/* The installed library, as a game uses it: with no call of its own for scripts. */
#include "common/combat/party.h"
#include "common/content/load.h"
#include "tests/support/check.h"

static void assert_runs_scripts(pack *pack)
{
    static combat_events events;
    static battle battle;
    party party;
    party_init(&party, pack);
    party_pick(&party, 0, pack->heroes.entries[0]);
    battle_setup setup = {.enemy_count = 1,
                          .enemies = {pack_find(pack, PACK_CREATURES, "Bone Caller")}};
    assert_int_equal(combat_start(&battle, &party, &setup, &events), COMBAT_OK);
    combat_apply(&battle, &(combat_input){.kind = INPUT_PASS, .actor = battle.open}, &events);
    assert_true(battle.summon_set);
    pack_free(pack);
}

static void every_way_to_load_a_pack_runs_its_scripts(void **state)
{
    (void)state;
    static const char *const folder = ONCEMORE_SOURCE_DIR "/examples/staples";
    pack *loaded = pack_load(&folder, 1, NULL, NULL);
    assert_runs_scripts(pack_load_bundle(loaded->bundle, loaded->bundle_length, NULL, NULL));
    assert_runs_scripts(pack_load_matching(&folder, 1, loaded->hash));
    assert_runs_scripts(loaded);
}

static void a_pack_with_its_own_rules_plays_to_its_end(void **state)
{
    (void)state;
    static const char *const folder = ONCEMORE_SOURCE_DIR "/examples/scrapyard";
    static combat_events events;
    static battle battle;
    pack *pack = pack_load(&folder, 1, NULL, NULL);
    party party;
    party_init(&party, pack);
    party_pick(&party, 0, pack_find(pack, PACK_CREATURES, "Crane"));
    battle_setup setup = {.enemy_count = 1,
                          .enemies = {pack_find(pack, PACK_CREATURES, "Can Rat")}};
    assert_int_equal(combat_start(&battle, &party, &setup, &events), COMBAT_OK);
    while (battle.outcome == OUTCOME_NONE) {
        combat_input input = {.kind = battle.waiting ? INPUT_AI : INPUT_CONTINUE,
                              .actor = battle.open,
                              .ai = AI_TACTICIAN};
        assert_int_equal(combat_apply(&battle, &input, &events), COMBAT_OK);
    }
    combat_settle(&battle, &party);
    assert_int_equal(battle.rewards.money, 6);
    pack_free(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_load_a_pack_runs_its_scripts),
        cmocka_unit_test(a_pack_with_its_own_rules_plays_to_its_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
