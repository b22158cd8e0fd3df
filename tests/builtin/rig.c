#include "tests/builtin/rig.h"

#include <stdlib.h>
#include <string.h>

#include "common/combat/party.h"
#include "common/combat/party/creature.h"
#include "common/script/script.h"

enum { ACTIVE_SLOT, PASSIVE_SLOT };

static creature_def *creature_named(rig *rig, const char *name)
{
    return &rig->creatures[must_find(&rig->pack, PACK_CREATURES, name)];
}

int rig_set_up(void **state)
{
    if (load_builtin(state) != 0)
        return -1;
    rig *rig = alloc_zeroed(1, sizeof *rig);
    rig->builtin_spells = ((const pack *)*state)->counts[PACK_SPELLS];
    free_builtin(state);
    *state = rig;
    const char *folders[] = {"builtin", ONCEMORE_SOURCE_DIR "/tests/builtin/rig"};
    rig->loaded = pack_load(folders, COUNT_OF(folders), NULL, NULL);
    if (!rig->loaded || !script_attach(rig->loaded, NULL, NULL))
        return -1;
    rig->pack = *rig->loaded;
    rig->creatures = alloc_zeroed(rig->pack.counts[PACK_CREATURES], sizeof(creature_def));
    memcpy(rig->creatures, rig->loaded->creatures,
           rig->pack.counts[PACK_CREATURES] * sizeof(creature_def));
    rig->pack.creatures = rig->creatures;
    creature_named(rig, "Tester")->spells = rig->tester_spells;
    creature_named(rig, "Dummy")->spells = &rig->dummy_spell;
    rig->tried = alloc_zeroed(rig->pack.counts[PACK_SPELLS], sizeof(bool));
    return 0;
}

int rig_tear_down(void **state)
{
    rig *rig = *state;
    pack_free(rig->loaded);
    free(rig->creatures);
    free(rig->tried);
    free(rig);
    return 0;
}

const spell_def *rig_spell(const rig *rig, const char *name)
{
    return &rig->pack.spells[must_find(&rig->pack, PACK_SPELLS, name)];
}

static pack_index teach_tester(rig *rig, int slot, const char *name)
{
    pack_index spell = must_find(&rig->pack, PACK_SPELLS, name);
    assert_int_equal(rig->pack.spells[spell].passive, slot == PASSIVE_SLOT);
    rig->tester_spells[slot].spell = spell;
    rig->tried[spell] = true;
    return spell;
}

void rig_begin(rig *rig, const char *passive)
{
    teach_tester(rig, ACTIVE_SLOT, "Probe fire");
    if (passive)
        teach_tester(rig, PASSIVE_SLOT, passive);
    creature_named(rig, "Tester")->spell_count = passive ? 2 : 1;
    party_init(&rig->party, &rig->pack);
    party_pick(&rig->party, TESTER, must_find(&rig->pack, PACK_CREATURES, "Tester"));
    party_pick(&rig->party, FRIEND, must_find(&rig->pack, PACK_CREATURES, "Friend"));
    battle_setup setup = {.enemy_count = 2,
                          .enemies = {must_find(&rig->pack, PACK_CREATURES, "Dummy"),
                                      must_find(&rig->pack, PACK_CREATURES, "Bystander")}};
    rig->battles_begun++;
    memcpy(setup.seed, &rig->battles_begun, sizeof rig->battles_begun);
    assert_int_equal(combat_start(&rig->battle, &rig->party, &setup, &rig->events), COMBAT_OK);
}

static void pass(rig *rig)
{
    combat_input input = {.kind = rig->battle.waiting ? INPUT_PASS : INPUT_CONTINUE,
                          .actor = rig->battle.open,
                          .target = NOBODY};
    assert_int_equal(combat_apply(&rig->battle, &input, &rig->events), COMBAT_OK);
}

static void reach_tester(rig *rig)
{
    while (!rig->battle.waiting || rig->battle.open != TESTER)
        pass(rig);
}

static void note(const rig *rig, impact *impact, const combat_event *event)
{
    impact->missed |= event->kind == EVENT_MISS;
    impact->got_up |= event->kind == EVENT_GET_UP;
    impact->revived |= event->kind == EVENT_REVIVED;
    if (event->kind == EVENT_DAMAGE) {
        impact->damage += event->amount;
        impact->element = event->element;
    } else if (event->kind == EVENT_STATUS && event->change == STATUS_APPLIED) {
        impact->applied = event_source_name(&rig->pack, event->status);
    } else if (event->kind == EVENT_STATUS) {
        impact->cured |= event->change == STATUS_CURED;
    }
}

/* False if the latest events hold no use of the spell. Only its first use counts. */
static bool read_impacts(rig *rig, pack_index spell, int caster)
{
    for (int i = 0; i < RIG_PARTICIPANTS; i++)
        rig->on[i] = (impact){.element = ELEMENT_NONE, .applied = ""};
    bool seen = false;
    for (uint32_t i = 0; i < rig->events.count; i++) {
        const combat_event *event = &rig->events.list[i];
        if (seen && (event->kind == EVENT_PASS || event->kind == EVENT_ONCE_MORE))
            break;
        if (event->source.kind != SOURCE_SPELL || event->source.index != spell ||
            event->caster != caster)
            continue;
        seen = true;
        if (event->target != NOBODY)
            note(rig, &rig->on[event->target], event);
    }
    return seen;
}

void rig_cast_on(rig *rig, const char *spell, int target)
{
    reach_tester(rig);
    pack_index index = teach_tester(rig, ACTIVE_SLOT, spell);
    combat_input input = {
        .kind = INPUT_SPELL, .actor = TESTER, .target = target, .spell_index = ACTIVE_SLOT};
    assert_int_equal(combat_apply(&rig->battle, &input, &rig->events), COMBAT_OK);
    assert_true(read_impacts(rig, index, TESTER));
}

void rig_cast(rig *rig, const char *spell)
{
    target_scope scope = rig_spell(rig, spell)->target;
    rig_cast_on(rig, spell,
                scope == TARGET_ONE_ENEMY ? DUMMY
                : scope == TARGET_DEAD    ? FRIEND
                                          : TESTER);
}

static void set_dummy_spell_count(rig *rig, uint8_t count)
{
    creature_named(rig, "Dummy")->spell_count = count;
    creature_derive(&rig->battle, &rig->battle.participants[DUMMY]);
}

void rig_suffer(rig *rig, const char *spell)
{
    rig->dummy_spell = (known_spell){must_find(&rig->pack, PACK_SPELLS, spell), .weight = MILLI};
    set_dummy_spell_count(rig, 1);
    do
        pass(rig);
    while (!read_impacts(rig, rig->dummy_spell.spell, DUMMY));
    set_dummy_spell_count(rig, 0);
}

void rig_wait(rig *rig)
{
    reach_tester(rig);
    pass(rig);
    reach_tester(rig);
}
