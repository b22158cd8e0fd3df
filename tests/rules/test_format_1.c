/* A pack of format 1 plays and saves the same battle for ever. The digest is what release 1 gives
 * for this file, which also depends on the packs that random_pack makes. */
#include <sodium.h>

#include "common/combat/save.h"
#include "common/content/load.h"
#include "tests/rules/fight.h"
#include "tests/rules/random_pack.h"

static void play_and_save(const pack *pack, combat_rng *rng, buffer *saved)
{
    static battle battle;
    static combat_events events;
    party party;
    party_init(&party, pack);
    for (int seat = (int)rng_below(rng, PARTY_SEATS); seat >= 0; seat--)
        party_pick(&party, seat, pack->heroes.entries[rng_below(rng, pack->heroes.count)]);
    battle_setup setup = {.seed = {(uint8_t)rng_below(rng, 256)}, .powerlevel = 1};
    save_party(saved, &party);
    save_setup(saved, &setup);
    assert_int_equal(combat_start(&battle, &party, &setup, &events), COMBAT_OK);
    for (int64_t now_ms = 0; !battle.outcome; now_ms += 700) {
        save_battle(saved, &battle);
        save_events(saved, &events);
        combat_input input = {.kind = battle.waiting ? INPUT_AI : INPUT_CONTINUE,
                              .now_ms = now_ms,
                              .actor = battle.open,
                              .ai = rng_below(rng, 4) ? AI_TACTICIAN : AI_RANDOM};
        assert_int_equal(combat_apply(&battle, &input, &events), COMBAT_OK);
        save_input(saved, &input);
    }
    combat_settle(&battle, &party);
    save_battle(saved, &battle);
    save_events(saved, &events);
    if (battle.outcome == OUTCOME_VICTORY)
        save_party(saved, &party);
}

TEST(generated_battles_are_those_of_release_1)
{
    combat_rng rng = {0};
    buffer saved = {0};
    for (int packs = 0; packs < 400; packs++) {
        pack *pack = random_pack(&rng);
        for (int battles = 0; battles < 5; battles++)
            play_and_save(pack, &rng, &saved);
        pack_free(pack);
    }
    uint8_t digest[16];
    char hex[2 * sizeof digest + 1];
    crypto_generichash(digest, sizeof digest, (const uint8_t *)saved.data, saved.length, NULL, 0);
    buffer_free(&saved);
    assert_string_equal(sodium_bin2hex(hex, sizeof hex, digest, sizeof digest),
                        "f4b9ca80c6b0cf9d946e9a370bba600b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_battles_are_those_of_release_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
