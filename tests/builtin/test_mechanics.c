/* What the built-in pack's scripts do, seen in the tactician's battles. */
#include <stdlib.h>

#include "server/sim/playing.h"
#include "tests/builtin/builtin.h"

enum { BATTLES = 12 };

static sim_plan plan_for(const pack *pack, const char *encounter)
{
    sim_plan plan;
    buffer error = {0};
    pack_index index = must_find(pack, PACK_ENCOUNTERS, encounter);
    sim_request request = {
        .powerlevel = pack->encounters[index].powerlevel, .ai = AI_TACTICIAN, .seed = "mechanics"};
    assert_true(sim_plan_init(&plan, pack, &request, &error));
    plan.setup.has_encounter = true;
    plan.setup.encounter = index;
    return plan;
}

typedef struct sightings {
    int of_kind[EVENT_KIND_COUNT];
    int victories;
    int uses, unannounced; /* of the source that is watched */
} sightings;

static sightings watch(const sim_plan *plan, event_source watched)
{
    sightings seen = {0};
    sim_playing *playing = alloc_zeroed(1, sizeof *playing);
    for (uint64_t number = 0; number < BATTLES; number++) {
        bool is_announced = false;
        sim_begin(playing, plan, number);
        sim_next_battle(playing);
        do {
            const combat_event *events = playing->events.list;
            for (const combat_event *event = events; event < events + playing->events.count;
                 event++) {
                seen.of_kind[event->kind]++;
                is_announced |= event->kind == EVENT_SAY;
                if (event->source.kind != watched.kind || event->source.index != watched.index)
                    continue;
                seen.uses++;
                seen.unannounced += event->opens_action && !is_announced;
                is_announced &= !event->opens_action;
            }
        } while (sim_step(playing));
        seen.victories += playing->battle.outcome == OUTCOME_VICTORY;
    }
    free(playing);
    assert_int_equal(seen.of_kind[EVENT_FIZZLE], 0);
    return seen;
}

static event_source spell_source(const pack *pack, const char *name)
{
    return (event_source){SOURCE_SPELL, must_find(pack, PACK_SPELLS, name)};
}

static void three_bosses_warn_before_their_worst_blow(void **state)
{
    static const char *const rows[][2] = {{"The toll bridge", "Portcullis"},
                                          {"The dragon's hour", "Last Hour"},
                                          {"Payment due", "Foreclose"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        sim_plan plan = plan_for(*state, rows[i][0]);
        plan.setup.foe_hp = 5 * MILLI;
        plan.setup.foe_damage = MILLI / 4;
        sightings seen = watch(&plan, spell_source(*state, rows[i][1]));
        assert_true(seen.uses > 0);
        assert_int_equal(seen.unannounced, 0);
    }
}

static void a_warned_blow_must_be_guarded_against(void **state)
{
    static const char *const encounters[] = {"The toll bridge", "The dragon's hour", "Payment due"};
    pack apart = *(const pack *)*state;
    apart.teamwork.enabled = false;
    for (size_t i = 0; i < COUNT_OF(encounters); i++) {
        sim_plan plan = plan_for(*state, encounters[i]);
        plan.setup.foe_hp = 2 * MILLI;
        sightings guarded = watch(&plan, (event_source){0});
        plan.party.pack = &apart;
        sightings bare = watch(&plan, (event_source){0});
        assert_true(guarded.of_kind[EVENT_GUARD] >= BATTLES);
        assert_true(guarded.victories > bare.victories);
    }
}

static void three_bosses_summon_or_change_form(void **state)
{
    static const struct {
        const char *encounter;
        event_kind kind;
    } rows[] = {{"Heart of the web", EVENT_SUMMONED},
                {"The last sermon", EVENT_TRANSFORMED},
                {"Unmasking", EVENT_TRANSFORMED}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        sim_plan plan = plan_for(*state, rows[i].encounter);
        assert_true(watch(&plan, (event_source){0}).of_kind[rows[i].kind] >= BATTLES / 2);
    }
}

static void the_warden_takes_the_blow_for_a_covered_friend(void **state)
{
    const pack *pack = *state;
    sim_plan plan;
    buffer error = {0};
    sim_request request = {
        .party = "Warden,Stargazer", .enemies = "Cellar Rat", .level = 2, .seed = ""};
    assert_true(sim_plan_init(&plan, pack, &request, &error));
    const creature_def *warden = &pack->creatures[plan.party.heroes[0].creature];
    int32_t cover = 0, blows = 0;
    while (warden->spells[cover].spell != must_find(pack, PACK_SPELLS, "Cover"))
        cover++;

    sim_playing *playing = alloc_zeroed(1, sizeof *playing);
    battle *battle = &playing->battle;
    for (uint64_t number = 0; number < BATTLES; number++) {
        sim_begin(playing, &plan, number);
        sim_next_battle(playing);
        int friend = combat_find_seat(battle, 1);
        for (bool is_covered = false; !is_covered || battle->open != combat_find_seat(battle, 0);) {
            bool casts = battle->open != friend;
            combat_input input = {casts ? INPUT_SPELL : INPUT_PASS, .actor = battle->open,
                                  .target = casts ? friend : NOBODY, .spell_index = cover};
            assert_int_equal(combat_apply(battle, &input, &playing->events), COMBAT_OK);
            is_covered |= casts;
            for (uint32_t i = 0; is_covered && i < playing->events.count; i++) {
                const combat_event *event = &playing->events.list[i];
                blows += event->source.kind == SOURCE_ATTACK;
                assert_false(event->source.kind == SOURCE_ATTACK && event->target == friend);
            }
        }
    }
    assert_true(blows >= BATTLES);
    free(playing);
}

static void every_boon_changes_a_hard_fight(void **state)
{
    const pack *pack = *state;
    sim_plan plan = plan_for(pack, "Low tide");
    plan.setup.foe_hp = plan.setup.foe_damage = 2 * MILLI;
    sightings without = watch(&plan, (event_source){0});
    index_list boons = pack->journeys[0].boons;
    assert_true(boons.count >= 6);
    for (int i = 0; i < boons.count; i++) {
        plan.setup.boons = (boon_list){1, {boons.entries[i]}};
        sightings with = watch(&plan, (event_source){0});
        assert_memory_not_equal(with.of_kind, without.of_kind, sizeof with.of_kind);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_bosses_warn_before_their_worst_blow),
        cmocka_unit_test(a_warned_blow_must_be_guarded_against),
        cmocka_unit_test(three_bosses_summon_or_change_form),
        cmocka_unit_test(the_warden_takes_the_blow_for_a_covered_friend),
        cmocka_unit_test(every_boon_changes_a_hard_fight),
    };
    return cmocka_run_group_tests(tests, load_builtin, free_builtin);
}
