/* What damage is likely to do. It asks the battle's own formulas, in effect/, for each number, and
 * puts odds in place of rolls. Amounts and chances are in thousandths. */
#ifndef ONCEMORE_COMBAT_FORECAST_H
#define ONCEMORE_COMBAT_FORECAST_H

#include "common/combat/effect/hits.h"
#include "common/combat/status/alter.h"

/* `value` x `numerator` / `denominator`, kept small enough that many such terms can be summed. */
static inline int64_t portion(int64_t value, int64_t numerator, int64_t denominator)
{
    const int64_t most = INT64_C(1) << 50;
    int64_t product = 0;
    if (__builtin_mul_overflow(value, numerator, &product))
        return (value < 0) == (numerator < 0) ? most : -most;
    int64_t quotient = product / greater(1, denominator);
    return __builtin_expect(product >= -most && product <= most, 1) ? quotient
                                                                    : clamp(quotient, -most, most);
}

static inline int64_t weighed(int64_t value, int64_t thousandths)
{
    return portion(value, thousandths, MILLI);
}

/* A pack's chance, which is a percent, as thousandths of certainty. */
static inline int64_t likelihood(int64_t chance)
{
    return clamp(chance / 100, 0, MILLI);
}

typedef struct forecast {
    int64_t lands;    /* the chance that the target itself receives it */
    int64_t amount;   /* what it then takes; negative if it drains */
    int64_t backlash; /* what the caster takes from a repel, on average */
    bool knocks_down; /* if it lands */
    bool endured;     /* it cannot take the last HP */
} forecast;

int64_t forecast_dice(const dice_expression *dice);

/* The chance that a spell or an item with a hit type gets to its target at all. */
int64_t forecast_delivery(const play *play, const exchange *exchange);

/* The product of the holder's matching multipliers in one list. */
int64_t forecast_factor(const pack *pack, const participant *who, status_list_kind list,
                        subject subject);

/* What a part deals if every hit lands, before the target's defenses. */
int64_t forecast_strength(const play *play, const exchange *exchange, const part *part);

/* In these, the actor is the caster. */
forecast forecast_part(const play *play, const exchange *exchange, const part *part);
forecast forecast_percent(const play *play, const participant *target, const effect_def *effect);
forecast forecast_unerring(const play *play, const participant *target, element element,
                           int32_t amount);
int64_t forecast_ailment(const play *play, const exchange *exchange, const effect_def *effect);

#endif
