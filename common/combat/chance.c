#include "common/combat/exchange.h"

int64_t roll_scripted(roll_script *script, int64_t low, int64_t high)
{
    if (script->quantile)
        return low + (high - low + 1) * script->quantile / MILLI;
    if (script->used == script->count) {
        script->failed = true;
        return high;
    }
    int64_t roll = script->rolls[script->used++];
    script->failed |= roll < low || roll > high;
    return clamp(roll, low, high);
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

/* Written without branches on the weights, which a processor cannot predict. */
int roll_weighted(play *play, const milli *weights, int count, const char *label)
{
    int64_t total = 0;
    int candidates = 0;
    for (int at = 0; at < count; at++) {
        total += weights[at];
        candidates += weights[at] != 0;
    }
    if (!candidates)
        return NOBODY;
    int64_t roll = 0;
    if (candidates > 1) {
        roll = roll_between(play, 0, total - 1);
        TRACE(play, label, roll, total);
    }
    int picked = 0;
    for (int at = 0; at < count; at++) {
        roll -= weights[at];
        picked += roll >= 0;
    }
    return picked;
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

int roll_target(play *play, unsigned set)
{
    const formula *aggro = play->pack->rules.aggro;
    milli weights[BATTLE_MAX_PARTICIPANTS] = {0};
    FOR_EACH_IN (index, aggro ? set : 0) {
        exchange alone = exchange_expected(play->battle, participant_at(play, index), NULL);
        weights[index] = (milli)greater(0, exchange_round(&alone, aggro));
    }
    int picked = aggro ? roll_weighted(play, weights, BATTLE_MAX_PARTICIPANTS, "target pick ~ of ~")
                       : NOBODY;
    return picked == NOBODY ? roll_member(play, set, "target pick # of #") : picked;
}
