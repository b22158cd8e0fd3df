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

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_way_to_load_a_pack_runs_its_scripts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
