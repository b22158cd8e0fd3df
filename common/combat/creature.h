/* A creature as a participant: its derived values, HP and SP. */
#ifndef ONCEMORE_COMBAT_CREATURE_H
#define ONCEMORE_COMBAT_CREATURE_H

#include "common/combat/arithmetic.h"

enum { WEAKNESS_RESISTANCE = 150 };

/* A hero or foe as the pack gives it: its own level and equipment. */
hero creature_as_given(const pack *pack, pack_index creature);

/* Fills a zeroed participant, ready for battle. */
void creature_enter(const pack *pack, const hero *who, int seat, participant *out);

/* Sets `active_spells` and `passive_spells` from the level. */
void creature_learn_spells(const pack *pack, participant *who);

/* Follows a change of level, equipment or properties, and keeps HP, SP and stamina in range. */
void creature_derive(const pack *pack, participant *who);

milli creature_reward_bonus(const pack *pack, const participant *who);

/* The best bonus among these stats, or that of `otherwise` if there are none. */
int32_t creature_best_bonus(const participant *who, stat_set stats, creature_stat otherwise);

/* Takes `damage` from HP or SP, or restores it if negative. Returns it as an event shows it:
 * with overkill, but without overheal. */
int32_t creature_suffer(participant *who, attribute attribute, int32_t damage);

static inline int32_t current_of(const participant *who, attribute attribute)
{
    return attribute == ATTRIBUTE_HP ? who->hp : who->sp;
}

static inline int32_t maximum_of(const participant *who, attribute attribute)
{
    return attribute == ATTRIBUTE_HP ? who->values.max_hp : who->values.max_sp;
}

static inline int32_t resistance_of(const participant *who, element element)
{
    return element == ELEMENT_NONE ? 100 : (int32_t)greater(0, who->values.resistances[element]);
}

static inline int32_t after_resistance(const participant *who, element element, int32_t amount)
{
    return saturate((int64_t)amount * resistance_of(who, element) / 100);
}

static inline bool is_hero(const participant *who)
{
    return who->seat != NOBODY;
}

#endif
