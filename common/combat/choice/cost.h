/* What a spell costs its caster. */
#ifndef ONCEMORE_COMBAT_COST_H
#define ONCEMORE_COMBAT_COST_H

#include "common/combat/arithmetic.h"

static inline int32_t cost_in_hp(const participant *who, const spell_def *spell)
{
    return spell->hp_percent_cost ? percent_of(who->values.max_hp, spell->hp_percent_cost) : 0;
}

static inline bool cost_is_affordable(const participant *who, const spell_def *spell)
{
    /* HP above the floored cost is HP above the exact one, so this needs no division. */
    bool has_hp =
        (int64_t)who->hp * MILLI_100_PERCENT > (int64_t)who->values.max_hp * spell->hp_percent_cost;
    return has_hp & (who->sp >= spell->sp_cost) & (who->stamina >= spell->stamina_cost);
}

static inline void cost_pay(participant *who, const spell_def *spell)
{
    int32_t hp = cost_in_hp(who, spell);
    who->lost_hp |= hp > 0;
    who->hp -= hp;
    who->sp -= spell->sp_cost;
    who->stamina -= spell->stamina_cost;
}

#endif
