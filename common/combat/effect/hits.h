/* A part of an attack or a spell, and the rolls that decide which of its hits land. */
#ifndef ONCEMORE_COMBAT_HITS_H
#define ONCEMORE_COMBAT_HITS_H

#include "common/combat/play.h"

typedef struct part {
    attack_part def;
    attribute attribute;
    int32_t times, stat_bonus;
    milli crit_bonus;
    bool is_spell, dual;
    milli hit_chance; /* of a spell */
} part;

part part_of_effect(const participant *caster, const effect_def *effect);

/* `weapon` is NULL for a creature's own attack. */
part part_of_attack(const participant *caster, const item_def *weapon, const attack_def *attack,
                    int which);

static inline bool is_magical(element element)
{
    return has_bit(ELEMENTS_MAGICAL, (int)element);
}

/* What the stat adds to a to-hit roll and, if above 0, to a hit. */
static inline int32_t part_bonus_per_hit(const part *part)
{
    return is_magical(part->def.element) ? 5 * part->stat_bonus : part->stat_bonus;
}

/* What the stat adds once, if any hit lands. */
static inline int32_t part_extra(const part *part)
{
    return times_factor(greater(0, part->stat_bonus) * 5, part->def.multiplier);
}

/* A to-hit roll's surroundings, in thousandths. */
typedef struct hit_odds {
    int64_t bonus, dodge, window;
} hit_odds;

hit_odds hits_odds(const participant *caster, const participant *target, const part *part);

typedef struct landed_hits {
    attack_report report;
    uint32_t crit_set; /* bit n: the nth landed hit was a crit */
    uint64_t boosts;   /* as in `altered`, for the crit multipliers */
} landed_hits;

/* The actor's to-hit, damage and crit rolls. */
void hits_roll(play *play, int target, const part *part, landed_hits *out);

#endif
