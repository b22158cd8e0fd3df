/* Integer arithmetic that floors and saturates. An amount is within COMBAT_MAX_AMOUNT and a factor
 * fits 32 bits, so their product fits 64. */
#ifndef ONCEMORE_COMBAT_ARITHMETIC_H
#define ONCEMORE_COMBAT_ARITHMETIC_H

#include "common/combat/state.h"

/* The last millisecond that a JSON number holds exactly. */
#define COMBAT_MAX_TIME_MS (INT64_C(1) << 53)

static inline int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    return lesser(greater(value, low), high);
}

static inline int32_t saturate(int64_t value)
{
    if (__builtin_expect(value >= -COMBAT_MAX_AMOUNT && value <= COMBAT_MAX_AMOUNT, 1))
        return (int32_t)value;
    return value < 0 ? -COMBAT_MAX_AMOUNT : COMBAT_MAX_AMOUNT;
}

/* `divisor` is above 0. A negative value is mirrored, which spares taking the remainder. */
static inline int64_t floor_divide(int64_t value, int64_t divisor)
{
    uint64_t mirror = value < 0 ? UINT64_MAX : 0;
    return (int64_t)((((uint64_t)value ^ mirror) / (uint64_t)divisor) ^ mirror);
}

static inline int32_t times_factor(int64_t amount, milli factor)
{
    return saturate(floor_divide((int64_t)saturate(amount) * factor, MILLI));
}

static inline int32_t percent_of(int64_t amount, int64_t milli_percent)
{
    int64_t product = (int64_t)saturate(amount) * saturate(milli_percent);
    return saturate(floor_divide(product, MILLI_100_PERCENT));
}

static inline int32_t same_share(int32_t value, int32_t old_maximum, int32_t maximum)
{
    return old_maximum ? (int32_t)((int64_t)value * maximum / old_maximum) : maximum;
}

static inline bool has_bit(unsigned set, int bit)
{
    return set >> bit & 1;
}

static inline participant_set only(int index)
{
    return (participant_set)(1U << index);
}

static inline bool is_single(unsigned set)
{
    return set && !(set & (set - 1));
}

static inline int first_in(unsigned set)
{
    return set ? __builtin_ctz(set) : NOBODY;
}

static inline int count_in(unsigned set)
{
    int count = 0;
    for (; set; set &= set - 1)
        count++;
    return count;
}

/* Over the bits that the set had at the start, lowest first. */
// NOLINTBEGIN(bugprone-macro-parentheses): `index` is being declared
#define FOR_EACH_IN(index, set)                                                                    \
    for (uint64_t index##_rest = (uint64_t)(set); index##_rest; index##_rest = 0)                  \
        for (int index = 0; index##_rest && (index = __builtin_ctzll(index##_rest), true);         \
             index##_rest &= index##_rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

#endif
