/* A creature as a participant: its derived values, HP and SP. */
#ifndef ONCEMORE_COMBAT_CREATURE_H
#define ONCEMORE_COMBAT_CREATURE_H

#include "common/combat/exchange.h"

enum { MAX_HELD_TRAITS = 1 + SLOT_COUNT + PARTICIPANT_MAX_PROPERTIES };

/* A hero or foe as the pack gives it: its own level and equipment. */
hero creature_as_given(const pack *pack, pack_index creature);

/* Fills a participant that is zero but for its side, scale and boons, ready for battle. */
void creature_enter(const battle *battle, const hero *who, int seat, participant *out);

/* Gives it the creature, level and equipment of `who`, and all that follows from those. */
void creature_take_form(const battle *battle, const hero *who, participant *out);

/* Its place, or NOBODY. */
int property_find(const participant *who, pack_index property);

/* Adds or renews it, unseen and without deriving values. False if the list is full. */
bool property_hold(participant *who, pack_index property, int32_t turns, uint8_t flags);

/* `boons` may be NULL. */
void creature_hold_boons(const boon_list *boons, participant *who);

/* Follows a change of level, equipment or properties, and keeps HP, SP and stamina in range. */
void creature_derive(const battle *battle, participant *who);

milli creature_reward_bonus(const pack *pack, const participant *who);

/* The traits of its creature, equipment and properties. Returns how many. */
int creature_traits(const pack *pack, const participant *who, const traits **found);

static inline bool has_seat(const participant *who)
{
    return who->seat != NOBODY;
}

/* NULL if it has none, or is in another form. */
static inline const hero_build *creature_build(const battle *battle, const participant *who)
{
    bool counts = battle->built_seats && has_seat(who) && has_bit(battle->built_seats, who->seat) &&
                  who->creature == who->first_creature;
    return counts ? &battle->builds[who->seat] : NULL;
}

static inline int32_t creature_bonus(const pack_rules *rules, const participant *who,
                                     creature_stat stat)
{
    return (int32_t)floor_divide((int64_t)who->values.stats[stat] - rules->stats[stat].average,
                                 MILLI);
}

static inline int32_t creature_role_bonus(const pack_rules *rules, const participant *who,
                                          stat_role role)
{
    return rules->has_own_stats ? 0 : creature_bonus(rules, who, rules->roles[role]);
}

/* The best bonus among these stats, or that of `otherwise` if there are none. */
int32_t creature_best_bonus(const pack_rules *rules, const participant *who, stat_set stats,
                            stat_role otherwise);

/* Unseen, and it may be negative. */
static inline void creature_gain_stamina(participant *who, int64_t gain)
{
    who->stamina = (int32_t)clamp(who->stamina + gain, 0, who->values.max_stamina);
}

/* Takes `damage` from HP, SP or stamina, or restores it if negative. Returns it as an event shows
 * it: with overkill, but without overheal. */
int32_t creature_suffer(participant *who, attribute attribute, int32_t damage);

static inline int32_t current_of(const participant *who, attribute attribute)
{
    return attribute == ATTRIBUTE_HP ? who->hp : attribute == ATTRIBUTE_SP ? who->sp : who->stamina;
}

static inline int32_t maximum_of(const participant *who, attribute attribute)
{
    return attribute == ATTRIBUTE_HP   ? who->values.max_hp
           : attribute == ATTRIBUTE_SP ? who->values.max_sp
                                       : who->values.max_stamina;
}

static inline int32_t resistance_of(const participant *who, element element)
{
    return element == ELEMENT_NONE ? 100 : (int32_t)greater(0, who->values.resistances[element]);
}

static inline int32_t after_resistance(const participant *who, element element, int32_t amount)
{
    return saturate((int64_t)amount * resistance_of(who, element) / 100);
}

/* A percent. */
static inline milli baton_bonus_of(const pack *pack, const participant *who)
{
    return saturate((int64_t)who->baton_passes * pack->teamwork.baton_bonus);
}

/* An amount that it deals or heals, with a foe's `scale` or the bonus of a baton. */
static inline int32_t empowered(const pack *pack, const participant *who, milli scale,
                                int32_t amount)
{
    if (who->baton_passes)
        return percent_of(amount, MILLI_100_PERCENT + (int64_t)baton_bonus_of(pack, who));
    return scale ? (int32_t)greater(amount > 0, times_factor(amount, scale)) : amount;
}

static inline int32_t after_guard(const pack *pack, const participant *who, int32_t damage)
{
    return who->guarding ? times_factor(damage, pack->teamwork.guard_factor) : damage;
}

static inline bool can_be_knocked_down(const pack *pack, const participant *who)
{
    return pack->rules.knockdown && !who->down && !who->steady && !who->guarding;
}

#endif
