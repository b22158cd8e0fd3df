/* How a spell or an item with a hit type, repeats or random targets reaches them. */
#ifndef ONCEMORE_COMBAT_DELIVERY_H
#define ONCEMORE_COMBAT_DELIVERY_H

#include "common/combat/exchange.h"
#include "common/combat/status/alter.h"

/* The formulas of the exchange's hit type, all NULL if it has none. */
const hit_type *delivery_type(const exchange *exchange);

/* The one roll has no element, so the statuses that count are those that would for True. */
static inline subject delivery_subject(const pack *pack)
{
    return damage_subject(pack->rules.true_element, false);
}

int delivery_repeats(const exchange *exchange);

/* Percents: that it lands, before the hit bonus; that the target counters it; and reflects it. */
milli delivery_hit_chance(const exchange *exchange);
milli delivery_counter_chance(const exchange *exchange);
milli delivery_reflect_chance(const exchange *exchange);

/* The ally who takes the target's place, or else the target. */
int delivery_cover(const exchange *exchange, int target);

#endif
