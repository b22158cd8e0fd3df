#include "common/combat/turn/order.h"

#include "common/combat/turn/sides.h"

enum { TIMELINE_LOOKS_AHEAD = 12 };

/* In thousandths. With `rolling` NULL, a roll counts as its middle. */
static void measure_speeds(const battle *battle, play *rolling, participant_set set, milli *speeds)
{
    FOR_EACH_IN (index, set) {
        exchange alone = exchange_expected(battle, &battle->participants[index], NULL);
        alone.rolling = rolling;
        if (rolling)
            rolling->actor = rolling->target = index;
        speeds[index] = exchange_milli(&alone, battle->pack->rules.speed, 0);
    }
}

/* Fastest first, and in a tie the lower index. Returns how many. */
static int sort_by_speed(play *play, participant_set set, int8_t *sorted)
{
    struct play measuring = *play;
    measuring.source = (event_source){SOURCE_NONE, 0};
    milli speeds[BATTLE_MAX_PARTICIPANTS] = {0};
    measure_speeds(play->battle, &measuring, set, speeds);
    int count = 0;
    FOR_EACH_IN (index, set) {
        int place = count++;
        for (; place > 0 && speeds[sorted[place - 1]] < speeds[index]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = (int8_t)index;
    }
    return count;
}

/* Participants are large, so the order is found first and each is then moved only once. */
void order_line_up(play *play)
{
    participant *all = play->battle->participants;
    int8_t source[BATTLE_MAX_PARTICIPANTS];
    /* Until they have their indices, a trace would name them wrongly. */
    void (*trace)(void *, const combat_trace *) = play->events->trace;
    play->events->trace = NULL;
    int count =
        sort_by_speed(play, (participant_set)((1U << play->battle->participant_count) - 1), source);
    play->events->trace = trace;
    for (int start = 0; start < count; start++) {
        if (source[start] == start)
            continue;
        participant displaced = all[start];
        for (int place = start, from = NOBODY; from != start; place = from) {
            from = (int)source[place];
            all[place] = from == start ? displaced : all[from];
            source[place] = (int8_t)place;
        }
    }
}

/* Lets time pass until a gauge is full, and empties that one. */
static int next_on_timeline(participant_set set, const milli *speeds, int64_t *gauges)
{
    int64_t wait = INT64_MAX;
    int next = first_in(set);
    FOR_EACH_IN (index, set) {
        int64_t speed = greater(1, speeds[index]);
        int64_t own = greater(0, (GAUGE_FULL - gauges[index] + speed - 1) / speed);
        if (own < wait) {
            wait = own;
            next = index;
        }
    }
    FOR_EACH_IN (index, set)
        gauges[index] += wait * greater(1, speeds[index]);
    gauges[next] -= GAUGE_FULL;
    return next;
}

static void open_on_timeline(play *play)
{
    battle *battle = play->battle;
    struct play measuring = *play;
    measuring.source = (event_source){SOURCE_NONE, 0};
    milli speeds[BATTLE_MAX_PARTICIPANTS] = {0};
    measure_speeds(battle, &measuring, everyone_in(battle), speeds);
    battle->open = (int8_t)next_on_timeline(everyone_in(battle), speeds, battle->gauges);
}

static unsigned later_by_index(const battle *battle, int index)
{
    return everyone_in(battle) & ~((2U << index) - 1);
}

bool order_advance(play *play)
{
    battle *battle = play->battle;
    turn_order order = play->pack->rules.order;
    if (order == ORDER_FIXED) {
        unsigned later = later_by_index(battle, battle->open);
        if (later)
            battle->open = (int8_t)first_in(later);
        return later;
    }
    while (battle->turns_left) {
        int next = (int)battle->queue[--battle->turns_left];
        if (order == ORDER_TIMELINE)
            open_on_timeline(play);
        else if (has_bit(everyone_in(battle), next))
            battle->open = (int8_t)next;
        else
            continue;
        return true;
    }
    return false;
}

void order_begin_round(play *play)
{
    battle *battle = play->battle;
    turn_order order = play->pack->rules.order;
    if (order == ORDER_FIXED) {
        battle->open = (int8_t)first_in(everyone_in(battle));
        return;
    }
    battle->turns_left = (uint8_t)count_in(everyone_in(battle));
    int8_t sorted[BATTLE_MAX_PARTICIPANTS] = {0};
    if (order == ORDER_ROUND)
        sort_by_speed(play, everyone_in(battle), sorted);
    for (int at = 0; at < battle->turns_left; at++)
        battle->queue[at] = sorted[battle->turns_left - 1 - at];
    order_advance(play);
}

/* The baton's holder is open, but the order goes on from whoever began the chain. */
static int whose_turn(const battle *battle)
{
    return battle->chain_set ? battle->chain_starter : battle->open;
}

bool order_is_still_to_come(const battle *battle, int index)
{
    if (battle->pack->rules.order == ORDER_FIXED)
        return index >= whose_turn(battle);
    return battle->pack->rules.order == ORDER_TIMELINE ||
           memchr(battle->queue, index, battle->turns_left);
}

static int list_timeline(const battle *battle, int8_t *order, int count)
{
    milli speeds[BATTLE_MAX_PARTICIPANTS] = {0};
    int64_t gauges[BATTLE_MAX_PARTICIPANTS];
    memcpy(gauges, battle->gauges, sizeof gauges);
    measure_speeds(battle, NULL, everyone_in(battle), speeds);
    while (count < TIMELINE_LOOKS_AHEAD)
        order[count++] = (int8_t)next_on_timeline(everyone_in(battle), speeds, gauges);
    return count;
}

int combat_order(const battle *battle, int8_t order[COMBAT_MAX_ORDER])
{
    if (battle->outcome != OUTCOME_NONE)
        return 0;
    int count = 0;
    order[count++] = battle->open;
    if (battle->pack->rules.order == ORDER_TIMELINE)
        return list_timeline(battle, order, count);
    for (int at = battle->turns_left; at-- > 0;)
        if (has_bit(everyone_in(battle), battle->queue[at]))
            order[count++] = battle->queue[at];
    if (battle->pack->rules.order == ORDER_ROUND)
        return count;
    unsigned later = later_by_index(battle, whose_turn(battle));
    FOR_EACH_IN (index, later)
        order[count++] = (int8_t)index;
    FOR_EACH_IN (index, everyone_in(battle) & ~later & ~only(whose_turn(battle)))
        order[count++] = (int8_t)index;
    return count;
}
