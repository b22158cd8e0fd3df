#include "common/combat/effect/delivery.h"

#include "common/combat/status/ailment.h"
#include "common/combat/turn/sides.h"

const hit_type *delivery_type(const exchange *exchange)
{
    static const hit_type none = {0};
    const delivery *delivery = exchange->delivery;
    return !delivery || delivery->hit_type == HIT_TYPE_NONE
               ? &none
               : &exchange->battle->pack->rules.hit_types[delivery->hit_type];
}

int delivery_repeats(const exchange *exchange)
{
    return (int)clamp(exchange_whole(exchange, exchange->delivery->repeats, 1), 0, PACK_MAX_TIMES);
}

milli delivery_hit_chance(const exchange *exchange)
{
    return percent_of(exchange_milli(exchange, delivery_type(exchange)->hit, MILLI_100_PERCENT),
                      exchange->delivery->hit_chance);
}

static bool can_step_in(const pack *pack, const participant *who)
{
    return who->hp > 0 && !who->down && ailment_control_of(pack, who) != CONTROL_STUNNED;
}

milli delivery_counter_chance(const exchange *exchange)
{
    if (exchange->caster == exchange->target ||
        !can_step_in(exchange->battle->pack, exchange->target))
        return 0;
    return exchange_milli(exchange, delivery_type(exchange)->counter, 0);
}

milli delivery_reflect_chance(const exchange *exchange)
{
    if (exchange->caster == exchange->target || exchange->target->hp == 0)
        return 0;
    return exchange_milli(exchange, delivery_type(exchange)->reflect, 0);
}

int delivery_cover(const exchange *exchange, int target)
{
    const battle *battle = exchange->battle;
    const formula *covers = delivery_type(exchange)->cover;
    if (!covers || exchange->caster->in_party == exchange->target->in_party)
        return target;
    FOR_EACH_IN (ally, allies_of(battle, target) & ~only(target)) {
        struct exchange between = *exchange;
        between.caster = &battle->participants[ally];
        if (can_step_in(battle->pack, between.caster) && exchange_value(&between, covers) != 0)
            return ally;
    }
    return target;
}
