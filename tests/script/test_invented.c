/* Battles with made-up scripts, from fixed seeds. Whatever they do, the core's invariants hold, a
 * restart between any two steps changes nothing, and another thread verifies the replay. */
#include <pthread.h>
#include <stdlib.h>

#include "common/combat/save.h"
#include "protocol/replay/file.h"
#include "protocol/replay/log.h"
#include "tests/rules/invariants.h"
#include "tests/script/invent.h"
#include "tests/script/scripted_pack.h"
#include "tests/support/check.h"

enum { BATTLES = 150, MAX_STEPS = 60, BYTES_A_SCRIPT = 400 };

typedef struct trial {
    combat_rng rng;
    buffer sources[SCRIPT_COUNT], log, problem;
    scripted_pack made;
    seat_names names;
    battle battle;
    combat_events events;
    uint64_t seen[EVENT_KIND_COUNT];
} trial;

static int below(trial *run, int count)
{
    return (int)rng_below(&run->rng, (uint64_t)count);
}

static void invent_scripts(trial *run)
{
    const char *texts[SCRIPT_COUNT];
    for (int at = 0; at < SCRIPT_COUNT; at++) {
        char choices[BYTES_A_SCRIPT];
        for (size_t i = 0; i < sizeof choices; i++)
            choices[i] = (char)below(run, 256);
        run->sources[at].length = 0;
        invent(&run->sources[at], 'F', &(span){choices, sizeof choices});
        texts[at] = buffer_text(&run->sources[at]);
    }
    assert_true(scripted_pack_open(&run->made, texts, NULL, NULL));
}

/* As a match or a journey would, half of the time. */
static void start(trial *run)
{
    const pack *pack = &run->made.pack;
    static const char *const foes[] = {"Dummy", "Giant", "Imp"};
    party party;
    party_init(&party, pack);
    battle_setup setup = {.seed = {(uint8_t)below(run, 256)},
                          .enemy_count = (uint8_t)(1 + below(run, 3))};
    for (int at = 0; at < setup.enemy_count; at++)
        setup.enemies[at] = pack_find(pack, PACK_CREATURES, foes[below(run, 3)]);
    run->names = (seat_names){.of = {"Ada", "Bo", "Cy"}};
    for (int seat = below(run, 3); seat >= 0; seat--) {
        party_pick(&party, seat, pack_find(pack, PACK_CREATURES, "Hero"));
        setup.names[seat] = run->names.of[seat];
    }
    if (below(run, 2)) {
        party.heroes[0].vitals = (hero_vitals){true, 100 * below(run, 3), 5, -1};
        setup.boons = (boon_list){1, {pack_find(pack, PACK_PROPERTIES, "Charm")}};
        setup.foe_hp = 2500;
        setup.foe_damage = 500;
        setup.reward_bonus = -20 * MILLI;
    }
    struct party before = party;
    assert_int_equal(combat_start(&run->battle, &party, &setup, &run->events), COMBAT_OK);
    run->log.length = 0;
    replay_log_opening(&run->log, &run->names, &before, &setup, &run->battle, &run->events);
}

static void check_and_restart(trial *run)
{
    check_state(&run->battle);
    check_events(&run->battle, &run->events);
    for (uint32_t at = 0; at < run->events.count; at++)
        run->seen[run->events.list[at].kind]++;
    buffer saved = {0};
    save_battle(&saved, &run->battle);
    binary_reader in = {.rest = buffer_span(&saved)};
    assert_true(restore_battle_of(&in, COMBAT_SAVE_VERSION, &run->made.pack, &run->battle));
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        run->battle.names[seat] = run->names.of[seat];
    buffer_free(&saved);
}

static combat_input some_input(trial *run, int step)
{
    if (step == MAX_STEPS)
        return (combat_input){.kind = INPUT_RETREAT};
    if (!run->battle.waiting)
        return (combat_input){.kind = INPUT_CONTINUE};
    static combat_option_list options;
    (below(run, 4) ? combat_options : combat_team_options)(&run->battle, &options);
    const combat_option *option = &options.list[below(run, (int)options.count)];
    return (combat_input){.kind = option->blocked || !below(run, 4) ? INPUT_AI : option->kind,
                          .actor = run->battle.open,
                          .target = option->targets ? __builtin_ctz(option->targets) : NOBODY,
                          .spell_index = option->spell_index,
                          .item = option->entry,
                          .ai = (ai_kind)below(run, AI_BEGINNER + 1),
                          .people = (uint8_t)below(run, 4)};
}

static void *verify(void *context)
{
    trial *run = context;
    buffer json = {0};
    cJSON *replay = NULL;
    if (replay_log_to_json(buffer_span(&run->log), &run->made.pack, "id", &json))
        replay = replay_parse(buffer_span(&json), &run->problem);
    bool verified = replay && replay_verify(replay, &run->made.pack, &run->problem);
    cJSON_Delete(replay);
    buffer_free(&json);
    return verified ? run : NULL;
}

static void play(trial *run, int seed)
{
    run->rng = (combat_rng){0};
    memcpy(run->rng.seed, &seed, sizeof seed);
    invent_scripts(run);
    start(run);
    for (int step = 0; check_and_restart(run), !run->battle.outcome; step++) {
        if (step == 3) {
            memcpy(run->names.of[0], "Di", sizeof "Di");
            replay_log_seat(&run->log, 0, "Di");
        }
        combat_input input = some_input(run, step);
        assert_int_equal(combat_apply(&run->battle, &input, &run->events), COMBAT_OK);
        replay_log_step(&run->log, &input, &run->battle, &run->events);
    }
    replay_log_end(&run->log, run->battle.outcome, false);

    pthread_t thread;
    void *verified;
    assert_int_equal(pthread_create(&thread, NULL, verify, run), 0);
    pthread_join(thread, &verified);
    if (!verified)
        fail_msg("seed %d: %s", seed, buffer_text(&run->problem));
    scripted_pack_close(&run->made);
}

static void any_script_leaves_a_battle_that_saves_and_verifies(void **state)
{
    (void)state;
    static trial run;
    const char *asked = getenv("BATTLES");
    for (int seed = 0; seed < (asked ? strtol(asked, NULL, 10) : BATTLES); seed++)
        play(&run, seed);
    static const event_kind expected[] = {EVENT_SAY,     EVENT_SUMMONED, EVENT_TRANSFORMED,
                                          EVENT_FIZZLE,  EVENT_LOOT,     EVENT_FLED,
                                          EVENT_REVIVED, EVENT_GUARD};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_true(run.seen[expected[i]]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_script_leaves_a_battle_that_saves_and_verifies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
