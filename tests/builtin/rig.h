/* A battle in which a test picks every spell. All four have stats of 10 and never miss by chance
 * of their own; rig/ holds them and the plain "Probe" spells that measure what a status changes. */
#ifndef ONCEMORE_TESTS_BUILTIN_RIG_H
#define ONCEMORE_TESTS_BUILTIN_RIG_H

#include "common/combat/combat.h"
#include "tests/builtin/builtin.h"

enum { TESTER, FRIEND, DUMMY, BYSTANDER, RIG_PARTICIPANTS };
enum { FULL_HP = 10000, FRIEND_HP = 4000, OPENING_SP = 500, PROBE_DAMAGE = 100, WOUND = 3000 };

/* What one use of a spell did to one participant. */
typedef struct impact {
    int32_t damage; /* negative: healing */
    element element;
    bool missed, cured, got_up, revived;
    const char *applied; /* a status, an ailment or a property; "" for none */
} impact;

typedef struct rig {
    pack *loaded;
    pack pack; /* `loaded`, but the tester's and the dummy's spells can be changed */
    creature_def *creatures;
    known_spell tester_spells[2], dummy_spell;
    uint32_t builtin_spells;
    bool *tried; /* by spell: cast or held by the tester */

    party party;
    battle battle;
    combat_events events;
    uint64_t battles_begun;
    impact on[RIG_PARTICIPANTS]; /* of the latest cast */
} rig;

int rig_set_up(void **state);
int rig_tear_down(void **state);

/* A new battle on a new seed, in which the tester holds `passive` (or NULL). */
void rig_begin(rig *rig, const char *passive);

/* The tester casts at its next turn: on the dummy, on itself or on the fallen friend. */
void rig_cast(rig *rig, const char *spell);
void rig_cast_on(rig *rig, const char *spell, int target);

/* The heroes pass until the dummy has cast. */
void rig_suffer(rig *rig, const char *spell);

/* The tester passes, and so does everyone else until its next turn. */
void rig_wait(rig *rig);

const spell_def *rig_spell(const rig *rig, const char *name);

#endif
