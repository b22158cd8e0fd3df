/* How statuses alter an exchange: the attack, defense and hit bonuses. */
#ifndef ONCEMORE_COMBAT_ALTER_H
#define ONCEMORE_COMBAT_ALTER_H

#include "common/combat/play.h"

/* What a status's filter is held against. */
typedef struct subject {
    element_set elements; /* one damage type, or ELEMENTS_HEAL; 0 for an ailment */
    bool percent;
    pack_index ailment;
} subject;

static inline subject damage_subject(element element, bool percent)
{
    return (subject){(element_set)(1U << element), percent, PACK_NONE};
}

static inline subject healing_subject(void)
{
    return (subject){ELEMENTS_HEAL, false, PACK_NONE};
}

static inline subject ailment_subject(pack_index ailment)
{
    return (subject){0, false, ailment};
}

bool ailment_set_has(const ailment_set *set, pack_index ailment);

/* Whether a status's multipliers, `hit` and `evade` count. */
bool alter_matches(const effect_def *effect, subject subject);

typedef enum guard { GUARD_REPEL, GUARD_DRAIN, GUARD_ENDURE, GUARD_STEADY, GUARD_WARD } guard;

/* For an `alterDefense`. */
bool alter_guards(const effect_def *effect, guard guard, subject subject);

/* The place of an entry that gives this guard, one without `uses` if there is one; or NOBODY. */
int alter_find_guard(const pack *pack, const participant *who, guard guard, subject subject);

/* The same, and the entry counts as used. */
bool alter_use_guard(play *play, int holder, guard guard, subject subject);

/* Whether HP lost to this element would put it down. */
bool alter_knocks_down(const pack *pack, const participant *who, element element);

/* Rolls each matching `repel` until one succeeds. */
bool alter_roll_repel(play *play, int holder, subject subject);

/* An amount on its way through the multipliers. */
typedef struct altered {
    int32_t amount;
    bool nullified; /* multiplied by 0 */
    /* The places of the entries with `uses` that changed it: the actor's and the receiver's. */
    uint64_t boosts, defenses;
} altered;

/* Applies the holder's entries of one list, oldest first. */
void alter_multiply(play *play, int holder, status_list_kind list, subject subject, altered *value);
void alter_crit(play *play, subject subject, altered *value);

/* Call once it is known that the amount matters: the entries that changed it count as used. */
void alter_use_multipliers(play *play, int receiver, const altered *value);

/* The actor's `hit` less the target's `evade`, in thousandths of a percent of the base chance. */
typedef struct hit_shift {
    int64_t total;
    int64_t lasting; /* without the entries that have `uses` */
} hit_shift;

hit_shift alter_hit_shift(const play *play, const participant *target, subject subject);

/* For a roll that hit_shift.lasting alone would have decided otherwise. */
void alter_use_hit_entries(play *play, int target, subject subject);

/* Rolls against (`base` + the hit bonus) x `percent` / 100. */
bool alter_roll_to_land(play *play, int target, subject subject, milli base, int32_t percent);

static inline int64_t chance_to_land(milli base, int64_t shift, int32_t percent)
{
    return floor_divide(((int64_t)base + percent_of(base, shift)) * percent, 100);
}

#endif
