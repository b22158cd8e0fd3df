/* One participant acting on another, as a pack's formulas see it. The battle rolls, and the bots
 * ask the same questions without rolling. */
#ifndef ONCEMORE_COMBAT_EXCHANGE_H
#define ONCEMORE_COMBAT_EXCHANGE_H

#include "common/combat/play.h"

typedef struct exchange {
    const battle *battle;
    const participant *caster, *target;
    const delivery *delivery; /* of the spell or the item; may be NULL */
    play *rolling;            /* NULL: every roll falls in its middle */
    int32_t amount;
} exchange;

static inline exchange exchange_rolled(play *play, int caster, int target)
{
    return (exchange){play->battle,
                      participant_at(play, caster),
                      participant_at(play, target),
                      play->delivery,
                      play,
                      0};
}

static inline exchange exchange_expected(const battle *battle, const participant *caster,
                                         const participant *target)
{
    return (exchange){battle, caster, target, NULL, NULL, 0};
}

double exchange_value(const exchange *exchange, const formula *formula);

/* To a whole number, and to thousandths. */
int32_t exchange_floor(const exchange *exchange, const formula *formula);
milli exchange_round(const exchange *exchange, const formula *formula);

static inline int32_t exchange_whole(const exchange *exchange, const formula *formula,
                                     int32_t otherwise)
{
    return formula ? exchange_floor(exchange, formula) : otherwise;
}

static inline milli exchange_milli(const exchange *exchange, const formula *formula,
                                   milli otherwise)
{
    return formula ? exchange_round(exchange, formula) : otherwise;
}

/* `amount` x the formula, floored and at least 0. */
int32_t exchange_scaled(const exchange *exchange, const formula *factor, int32_t amount);

/* Whether a formula of `a` alone is NULL or other than 0. */
static inline bool formula_holds(const battle *battle, const participant *who,
                                 const formula *formula)
{
    if (!formula)
        return true;
    exchange alone = exchange_expected(battle, who, who);
    return exchange_value(&alone, formula) != 0;
}

int32_t level_formula_value(const formula *formula, int32_t level, bool in_thousandths);

static inline int32_t quantity_at(const quantity *quantity, int32_t level, bool in_thousandths)
{
    if (quantity->formula)
        return level_formula_value(quantity->formula, level, in_thousandths);
    return quantity->level_count ? quantity->by_level[clamp(level, 1, quantity->level_count) - 1]
                                 : quantity->value;
}

static inline bool quantity_varies(const quantity *quantity)
{
    return quantity->formula || quantity->level_count;
}

/* Whether it holds a status, a property, an ailment or a flag of this name. */
bool participant_holds(const pack *pack, const participant *who, uint32_t name_id);

#endif
