/* ONCEMORE_SEED picks another run, and ONCEMORE_SCALE makes it that many times as long.
 * ONCEMORE_TEST names the one test to run. */
#include <sodium.h>
#include <stdlib.h>

#include "common/combat/arithmetic.h"
#include "common/combat/save.h"
#include "common/content/load.h"
#include "protocol/dump_parts.h"
#include "tests/rules/fight.h"
#include "tests/rules/invariants.h"
#include "tests/rules/random_hook.h"
#include "tests/rules/random_pack.h"

/* A battle, and a twin that gets the same inputs but lives only as bytes between them. */
static struct {
    combat_rng rng;
    int64_t now_ms;
    party party;
    battle battle, twin;
    combat_events events, twin_events;
    buffer saved, twin_saved;
    memo memo; /* one for all packs, which come and go at the same addresses */
    size_t seen[EVENT_KIND_COUNT];
} run;

static long setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 1;
}

static int pick(int count)
{
    return (int)rng_below(&run.rng, (uint64_t)count);
}

static void begin_run(void)
{
    long seed = setting("ONCEMORE_SEED");
    print_message("ONCEMORE_SEED=%ld\n", seed);
    assert_true(sodium_init() >= 0);
    run.rng = (combat_rng){.position = (uint64_t)seed << 32};
    memset(run.seen, 0, sizeof run.seen);
}

static binary_reader reader_of(const buffer *bytes)
{
    return (binary_reader){buffer_span(bytes), false};
}

static void assert_same_bytes(void)
{
    assert_int_equal(run.saved.length, run.twin_saved.length);
    assert_true(memcmp(run.saved.data, run.twin_saved.data, run.saved.length) == 0);
    run.saved.length = run.twin_saved.length = 0;
}

static void compare_and_reload_twin(void)
{
    save_battle(&run.saved, &run.battle);
    save_events(&run.saved, &run.events);
    save_battle(&run.twin_saved, &run.twin);
    save_events(&run.twin_saved, &run.twin_events);
    binary_reader in = reader_of(&run.twin_saved);
    assert_true(restore_battle_of(&in, COMBAT_SAVE_VERSION, run.battle.pack, &run.twin));
    assert_true(restore_events_of(&in, COMBAT_SAVE_VERSION, &run.twin, &run.twin_events));
    assert_int_equal(in.rest.length, 0);
    run.twin_saved.length = 0;
    save_battle(&run.twin_saved, &run.twin);
    save_events(&run.twin_saved, &run.twin_events);
    assert_same_bytes();
}

static void write_dump(buffer *out, const battle *battle, memo *memo)
{
    dump_detail detail = full_detail;
    detail.memo = memo;
    write_participants(out, battle, NULL, run.now_ms, &detail);
    write_bag(out, battle->pack, &battle->bag, &detail);
    write_all_options(out, battle, NULL, &detail);
}

static void compare_dump_with_memo(void)
{
    write_dump(&run.saved, &run.battle, &run.memo);
    write_dump(&run.twin_saved, &run.battle, NULL);
    assert_same_bytes();
}

static combat_input random_choice(const battle *battle)
{
    combat_option_list options;
    combat_team_options(battle, &options);
    if (!options.count || pick(2))
        combat_options(battle, &options);
    const combat_option *option = &options.list[pick((int)options.count)];
    combat_input input = {.kind = option->kind,
                          .actor = battle->open,
                          .target = NOBODY,
                          .spell_index = option->spell_index,
                          .item = option->entry};
    while (option->targets && (input.target == NOBODY || !has_bit(option->targets, input.target)))
        input.target = pick(battle->participant_count);
    return input;
}

static combat_input random_input(const battle *battle)
{
    combat_input input = {.kind = INPUT_CONTINUE};
    if (pick(1000) == 0)
        input.kind = INPUT_RETREAT;
    else if (pick(4) == 0)
        input = (combat_input){.kind = pick(4) ? INPUT_DICE_ROLL : INPUT_DICE_SHARE,
                               .actor = pick(battle->participant_count),
                               .target = pick(battle->participant_count),
                               .stacks = pick(4)};
    else if (battle->waiting && pick(2))
        input = random_choice(battle);
    else if (battle->waiting)
        input = (combat_input){.kind = INPUT_AI,
                               .actor = battle->open,
                               .ai = (ai_kind)pick(AI_BEGINNER + 1),
                               .people = (uint8_t)pick(PARTY_ALL_SEATS),
                               .stands_in = pick(2)};
    run.now_ms += pick(1000);
    input.now_ms = run.now_ms;
    return input;
}

static void take_step(void)
{
    combat_input input = random_input(&run.battle);
    if (combat_apply(&run.battle, &input, &run.events) != COMBAT_OK) {
        run.twin_events.count = 0;
        return;
    }
    save_input(&run.saved, &input);
    binary_reader in = reader_of(&run.saved);
    assert_true(restore_input_of(&in, COMBAT_SAVE_VERSION, &run.twin, &input));
    run.saved.length = 0;
    assert_int_equal(combat_apply(&run.twin, &input, &run.twin_events), COMBAT_OK);
}

static void start_both(int32_t powerlevel)
{
    const pack *pack = run.party.pack;
    battle_setup setup = {.now_ms = run.now_ms, .powerlevel = powerlevel};
    for (size_t at = 0; at < sizeof setup.seed; at++)
        setup.seed[at] = (uint8_t)pick(256);
    if (pick(3) == 0) {
        setup.boons = (boon_list){1, {(pack_index)pick((int)pack->counts[PACK_PROPERTIES])}};
        setup.foe_hp = pick(2000);
        setup.foe_damage = pick(2000);
        setup.reward_bonus = pick(100000) - 50000;
        setup.has_encounter = pick(2);
        run.party.heroes[pick(PARTY_SEATS)].vitals =
            (hero_vitals){true, 50 * pick(4), pick(9) - 1, -1};
    }
    save_party(&run.saved, &run.party);
    save_setup(&run.saved, &setup);
    assert_int_equal(combat_start(&run.battle, &run.party, &setup, &run.events), COMBAT_OK);

    party party;
    binary_reader in = reader_of(&run.saved);
    assert_true(restore_party_of(&in, COMBAT_SAVE_VERSION, pack, &party) &&
                restore_setup_of(&in, COMBAT_SAVE_VERSION, pack, &setup));
    run.saved.length = 0;
    assert_int_equal(combat_start(&run.twin, &party, &setup, &run.twin_events), COMBAT_OK);
}

static void play_battle(int32_t powerlevel)
{
    start_both(powerlevel);
    const uint32_t most_actions =
        (uint32_t)run.party.pack->max_rounds * BATTLE_MAX_PARTICIPANTS *
        (PARTY_SEATS + COMBAT_MAX_ONCE_MORE) *
        (run.party.pack->rules.extra_actions ? 1 + COMBAT_MAX_ONCE_MORE : 1);
    for (uint32_t steps = 0;; steps++) {
        check_state(&run.battle);
        check_events(&run.battle, &run.events);
        compare_and_reload_twin();
        for (uint32_t at = 0; at < run.events.count; at++)
            run.seen[run.events.list[at].kind]++;
        if (pick(8) == 0) {
            check_options(&run.battle, &run.rng);
            compare_dump_with_memo();
        }
        if (run.battle.outcome != OUTCOME_NONE)
            break;
        assert_true(run.battle.actions <= most_actions && steps <= 4 * most_actions);
        take_step();
    }
    party twin_party = run.party;
    combat_settle(&run.battle, &run.party);
    combat_settle(&run.twin, &twin_party);
    compare_and_reload_twin();
}

static void gather_party(const pack *pack, int32_t level)
{
    party_init(&run.party, pack);
    for (int seats = 1 + pick(6); seats > 0; seats--) {
        int seat = pick(PARTY_SEATS);
        party_pick(&run.party, seat, pack->heroes.entries[pick(pack->heroes.count)]);
        run.party.heroes[seat].level = level;
    }
}

static void give_a_build(const pack *pack)
{
    hero *who = &run.party.heroes[pick(PARTY_SEATS)];
    if (who->creature == PACK_NONE)
        return;
    who->build = (hero_build){.has_max_hp = true,
                              .max_hp = 1 + pick(500),
                              .given_stats = 1,
                              .stats = {pick(50000)},
                              .has_spells = pick(2)};
    for (int left = who->build.has_spells ? pick(6) : 0; left > 0; left--)
        who->build.spells[who->build.spell_count++] =
            (pack_index)pick((int)pack->counts[PACK_SPELLS]);
}

static void play_campaign(const pack *pack, int battles)
{
    int32_t powerlevel = pack->powerlevels[pick((int)pack->powerlevel_count)];
    gather_party(pack, (int32_t)lesser(3 * powerlevel + pick(6), pack->rules.levels.max));
    give_a_build(pack);
    for (; battles > 0; battles--) {
        play_battle(powerlevel);
        int seat = pick(PARTY_SEATS);
        party_unequip(&run.party, seat, (equipment_slot)pick(SLOT_COUNT));
        party_equip(&run.party, seat, run.party.bag.entries[pick(8)].item);
        party_roll_dice(&run.party, seat, run.now_ms);
        if (pick(8) == 0)
            party_outfit(&run.party, seat);
    }
}

static void assert_events_were_seen_up_to(event_kind last)
{
    for (int kind = 0; kind <= (int)last; kind++)
        assert_true(run.seen[kind] > 0);
}

TEST(battles_of_the_built_in_pack_keep_the_invariants)
{
    begin_run();
    pack *pack = pack_load(NULL, 0, NULL, NULL);
    for (long campaigns = 500 * setting("ONCEMORE_SCALE"); campaigns > 0; campaigns--)
        play_campaign(pack, 3);
    assert_events_were_seen_up_to(EVENT_DICE);
    pack_free(pack);
}

TEST(battles_of_generated_packs_keep_the_invariants)
{
    begin_run();
    for (long packs = 400 * setting("ONCEMORE_SCALE"); packs > 0; packs--) {
        pack *pack = random_pack(&run.rng);
        play_campaign(pack, 3);
        play_campaign(pack, 3);
        pack_free(pack);
    }
    assert_events_were_seen_up_to(EVENT_DICE);
}

TEST(battles_with_scripts_and_teamwork_keep_the_invariants)
{
    begin_run();
    for (long packs = 300 * setting("ONCEMORE_SCALE"); packs > 0; packs--) {
        pack *pack = random_pack(&run.rng);
        add_format_2_at_random(pack, &run.rng);
        play_campaign(pack, 3);
        pack_free(pack);
    }
    assert_events_were_seen_up_to(EVENT_KIND_COUNT - 1);
}

TEST(battles_under_generated_rules_keep_the_invariants)
{
    begin_run();
    for (long packs = 400 * setting("ONCEMORE_SCALE"); packs > 0; packs--) {
        pack *pack = random_pack_with_own_rules(&run.rng);
        if (pick(3) == 0)
            add_format_2_at_random(pack, &run.rng);
        play_campaign(pack, 3);
        pack_free(pack);
    }
    assert_events_were_seen_up_to(EVENT_DICE);
}

/* True if the damaged record was accepted. */
static bool play_damaged(const pack *pack, buffer *bytes)
{
    for (int changes = 1 + pick(3); changes > 0; changes--)
        bytes->data[pick((int)bytes->length)] = (char)(pick(2) ? pick(12) : pick(256));
    binary_reader in = reader_of(bytes);
    if (!restore_battle_of(&in, COMBAT_SAVE_VERSION, pack, &run.twin))
        return false;
    if (restore_events_of(&in, COMBAT_SAVE_VERSION, &run.twin, &run.twin_events))
        for (uint32_t at = 0; at < run.twin_events.count; at++)
            assert_non_null(event_source_name(pack, run.twin_events.list[at].status));
    for (int steps = 0; steps < 20 && run.twin.outcome == OUTCOME_NONE; steps++) {
        combat_input input = random_input(&run.twin);
        combat_apply(&run.twin, &input, &run.twin_events);
    }
    party party = run.party;
    combat_settle(&run.twin, &party);
    return true;
}

TEST(a_damaged_record_is_refused_or_plays_on_safely)
{
    begin_run();
    int accepted = 0, refused = 0;
    for (long packs = 100 * setting("ONCEMORE_SCALE"); packs > 0; packs--) {
        pack *pack = (pick(2) ? random_pack : random_pack_with_own_rules)(&run.rng);
        if (pick(2))
            add_format_2_at_random(pack, &run.rng);
        gather_party(pack, 5);
        start_both(1);
        for (int tries = 0; tries < 100; tries++) {
            save_battle(&run.saved, &run.battle);
            save_events(&run.saved, &run.events);
            ++*(play_damaged(pack, &run.saved) ? &accepted : &refused);
            run.saved.length = 0;
        }
        pack_free(pack);
    }
    assert_true(accepted > 0 && refused > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(battles_of_the_built_in_pack_keep_the_invariants),
        cmocka_unit_test(battles_of_generated_packs_keep_the_invariants),
        cmocka_unit_test(battles_with_scripts_and_teamwork_keep_the_invariants),
        cmocka_unit_test(battles_under_generated_rules_keep_the_invariants),
        cmocka_unit_test(a_damaged_record_is_refused_or_plays_on_safely),
    };
    cmocka_set_test_filter(getenv("ONCEMORE_TEST"));
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    memo_clear(&run.memo);
    return failed;
}
