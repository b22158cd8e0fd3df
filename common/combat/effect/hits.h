/* A part of an attack or a spell, and the rolls that decide which of its hits land. */
#ifndef ONCEMORE_COMBAT_HITS_H
#define ONCEMORE_COMBAT_HITS_H

#include "common/combat/exchange.h"

typedef struct part {
    attack_part def;
    attribute attribute;
    int32_t times, stat_bonus;
    milli crit_bonus;
    bool is_spell, is_magical, dual;
    bool has_landed;           /* its spell has made the one roll that there is */
    milli hit_chance, leech;   /* of a spell */
    const formula *hit, *crit; /* NULL for the default rolls */
} part;

part part_of_effect(const exchange *exchange, const effect_def *effect);

/* `weapon` is NULL for a creature's own attack. */
part part_of_attack(const exchange *exchange, const item_def *weapon, const attack_def *attack,
                    int which);

/* The element that the effect deals in this exchange. */
element effect_element(const exchange *exchange, const effect_def *effect);

/* At least 0. The second is in thousandths, and rolls nothing. */
int32_t amount_roll(const exchange *exchange, const amount_def *amount);
int64_t amount_expected(const exchange *exchange, const amount_def *amount);

/* A percent, before Dice. */
static inline int64_t part_crit_chance(const exchange *exchange, const part *part)
{
    return (int64_t)exchange_milli(exchange, part->crit, exchange->caster->values.crit) +
           part->crit_bonus;
}

/* Whether one roll for the target comes before those for the hits. */
static inline bool part_has_cast_roll(const part *part)
{
    return part->is_spell && !part->hit && !part->has_landed;
}

/* What the stat adds to a to-hit roll and, if above 0, to a hit. */
static inline int32_t part_bonus_per_hit(const part *part)
{
    return part->is_magical ? 5 * part->stat_bonus : part->stat_bonus;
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

hit_odds hits_odds(const exchange *exchange, const part *part);

typedef struct landed_hits {
    attack_report report;
    uint32_t crit_set; /* bit n: the nth landed hit was a crit */
    uint64_t boosts;   /* as in `altered`, for the crit multipliers */
} landed_hits;

/* The actor's to-hit, damage and crit rolls. */
void hits_roll(play *play, int target, const part *part, landed_hits *out);

#endif
