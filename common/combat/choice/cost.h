/* What a spell costs its caster. */
#ifndef ONCEMORE_COMBAT_COST_H
#define ONCEMORE_COMBAT_COST_H

#include "common/combat/exchange.h"

static inline int32_t cost_in_hp(const participant *who, const spell_def *spell)
{
    return spell->hp_percent_cost ? percent_of(who->values.max_hp, spell->hp_percent_cost) : 0;
}

static inline int32_t cost_in_sp(const battle *battle, const participant *who,
                                 const spell_def *spell)
{
    if (!battle->pack->rules.sp_cost || !spell->sp_cost)
        return spell->sp_cost;
    exchange alone = exchange_expected(battle, who, NULL);
    return exchange_scaled(&alone, battle->pack->rules.sp_cost, spell->sp_cost);
}

static inline bool cost_is_affordable(const battle *battle, const participant *who,
                                      const spell_def *spell)
{
    /* HP above the floored cost is HP above the exact one, so this needs no division. */
    bool has_hp =
        (int64_t)who->hp * MILLI_100_PERCENT > (int64_t)who->values.max_hp * spell->hp_percent_cost;
    return has_hp & (who->sp >= cost_in_sp(battle, who, spell)) &
           (who->stamina >= spell->stamina_cost);
}

static inline void cost_pay(const battle *battle, participant *who, const spell_def *spell)
{
    int32_t hp = cost_in_hp(who, spell), sp = cost_in_sp(battle, who, spell);
    who->lost_hp |= hp > 0;
    who->hp -= hp;
    who->sp -= sp;
    who->stamina -= spell->stamina_cost;
}

#endif
