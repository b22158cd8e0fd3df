/* The same seed and inputs play the same battles until COMBAT_RULES_VERSION rises. The digest also
 * depends on the packs that random_pack makes. */
#include <sodium.h>

#include "common/content/load.h"
#include "common/text/binary.h"
#include "tests/rules/fight.h"
#include "tests/rules/random_pack.h"

static void note_events(buffer *noted, const combat_events *events)
{
    for (const combat_event *event = events->list; event < events->list + events->count; event++) {
        const int64_t numbers[] = {event->kind, event->caster, event->target, event->amount,
                                   event->left};
        for (size_t at = 0; at < COUNT_OF(numbers); at++)
            binary_put_int(noted, numbers[at]);
    }
}

static void play_and_note(const pack *pack, combat_rng *rng, buffer *noted)
{
    static battle battle;
    static combat_events events;
    party party;
    party_init(&party, pack);
    for (int seat = (int)rng_below(rng, PARTY_SEATS); seat >= 0; seat--)
        party_pick(&party, seat, pack->heroes.entries[rng_below(rng, pack->heroes.count)]);
    battle_setup setup = {.seed = {(uint8_t)rng_below(rng, 256)}, .powerlevel = 1};
    assert_int_equal(combat_start(&battle, &party, &setup, &events), COMBAT_OK);
    for (int64_t now_ms = 0; !battle.outcome; now_ms += 700) {
        note_events(noted, &events);
        combat_input input = {.kind = battle.waiting ? INPUT_AI : INPUT_CONTINUE,
                              .now_ms = now_ms,
                              .actor = battle.open,
                              .ai = rng_below(rng, 4) ? AI_TACTICIAN : AI_RANDOM};
        assert_int_equal(combat_apply(&battle, &input, &events), COMBAT_OK);
    }
    combat_settle(&battle, &party);
    note_events(noted, &events);
    binary_put_int(noted, battle.rewards.xp);
}

TEST(generated_battles_play_as_this_version_of_the_rules_always_has)
{
    combat_rng rng = {0};
    buffer noted = {0};
    for (int packs = 0; packs < 400; packs++) {
        pack *pack = random_pack(&rng);
        for (int battles = 0; battles < 5; battles++)
            play_and_note(pack, &rng, &noted);
        pack_free(pack);
    }
    uint8_t digest[16];
    char hex[2 * sizeof digest + 1];
    crypto_generichash(digest, sizeof digest, (const uint8_t *)noted.data, noted.length, NULL, 0);
    buffer_free(&noted);
    assert_string_equal(sodium_bin2hex(hex, sizeof hex, digest, sizeof digest),
                        "bcb524e72df2c1af44fc1fcb48a0293c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_battles_play_as_this_version_of_the_rules_always_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
