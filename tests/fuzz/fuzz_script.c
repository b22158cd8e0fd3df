/* The bridge between Lua and the core. An input that starts with "--" is a script's text; any other
 * is the choices from which four scripts are made up. Bots then play a battle with them. */
#include <assert.h>

#include "common/combat/save.h"
#include "tests/script/invent.h"
#include "tests/script/scripted_pack.h"

enum { MAX_INPUT_BYTES = 2000, MAX_STEPS = 12 };

/* The stored form's readers know what a battle and its events may hold. */
static void check_and_reload(battle *battle, combat_events *events)
{
    buffer saved = {0};
    save_battle(&saved, battle);
    save_events(&saved, events);
    binary_reader in = {.rest = buffer_span(&saved)};
    bool is_sound = restore_battle_of(&in, COMBAT_SAVE_VERSION, battle->pack, battle) &&
                    restore_events_of(&in, COMBAT_SAVE_VERSION, battle, events);
    assert(is_sound);
    buffer_free(&saved);
}

static void play_a_battle(const pack *pack)
{
    static combat_events events;
    static battle battle;
    party party;
    party_init(&party, pack);
    party_pick(&party, 0, pack_find(pack, PACK_CREATURES, "Hero"));
    battle_setup setup = {.enemy_count = 2,
                          .enemies = {pack_find(pack, PACK_CREATURES, "Dummy"),
                                      pack_find(pack, PACK_CREATURES, "Giant")}};
    combat_result result = combat_start(&battle, &party, &setup, &events);
    for (int step = 0; step < MAX_STEPS; step++) {
        assert(result == COMBAT_OK);
        check_and_reload(&battle, &events);
        if (battle.outcome)
            break;
        combat_input input = {.kind = battle.waiting ? INPUT_AI : INPUT_CONTINUE,
                              .actor = battle.open,
                              .ai = step % 3 ? AI_RANDOM : AI_TACTICIAN};
        result = combat_apply(&battle, &input, &events);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span input = {(const char *)data, size < MAX_INPUT_BYTES ? size : MAX_INPUT_BYTES};
    bool is_text = size >= 2 && memcmp(data, "--", 2) == 0;
    buffer sources[SCRIPT_COUNT] = {0};
    const char *texts[SCRIPT_COUNT];
    for (int at = 0; at < SCRIPT_COUNT; at++) {
        if (is_text)
            buffer_add(&sources[at], input.data, input.length);
        else
            invent(&sources[at], 'F', &input);
        texts[at] = buffer_text(&sources[at]);
    }
    scripted_pack made;
    scripted_pack_open(&made, texts, NULL, NULL);
    play_a_battle(&made.pack);
    scripted_pack_close(&made);
    for (int at = 0; at < SCRIPT_COUNT; at++)
        buffer_free(&sources[at]);
    return 0;
}
