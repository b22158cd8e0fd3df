#include "common/combat/play.h"

static int64_t next_scripted(roll_script *script, int64_t low, int64_t high)
{
    if (script->used == script->count) {
        script->failed = true;
        return high;
    }
    int64_t roll = script->rolls[script->used++];
    script->failed |= roll < low || roll > high;
    return clamp(roll, low, high);
}

int64_t roll_between(play *play, int64_t low, int64_t high)
{
    if (low >= high)
        return low;
    if (play->events->script)
        return next_scripted(play->events->script, low, high);
    return low + (int64_t)rng_below(&play->battle->rng, (uint64_t)(high - low + 1));
}

int32_t roll_dice(play *play, const dice_expression *dice)
{
    int64_t sum = dice->bonus;
    for (int die = 0; die < dice->count && dice->sides > 0; die++)
        sum += roll_between(play, 1, dice->sides);
    int32_t total = saturate(greater(0, sum));
    if (dice->count)
        TRACE(play, "#d# + # rolls #", dice->count, dice->sides, dice->bonus, total);
    return total;
}

bool roll_chance(play *play, int64_t chance, const char *label)
{
    if (chance <= 0 || chance >= MILLI_100_PERCENT)
        return chance > 0;
    int64_t roll = roll_between(play, 0, MILLI_100_PERCENT - 1);
    TRACE(play, label, roll, chance);
    return roll < chance;
}

int roll_weighted(play *play, const milli *weights, int count, const char *label)
{
    int64_t total = 0;
    int last = NOBODY;
    for (int at = 0; at < count; at++) {
        total += weights[at];
        if (weights[at])
            last = at;
    }
    if (last == NOBODY || weights[last] == total)
        return last;
    int64_t roll = roll_between(play, 0, total - 1);
    TRACE(play, label, roll, total);
    for (int at = 0; at < last; at++) {
        roll -= weights[at];
        if (roll < 0)
            return at;
    }
    return last;
}

int roll_member(play *play, unsigned set, const char *label)
{
    int count = count_in(set);
    int64_t roll = roll_between(play, 0, count - 1);
    if (count > 1)
        TRACE(play, label, roll + 1, count);
    for (; roll > 0; roll--)
        set &= set - 1;
    return first_in(set);
}
