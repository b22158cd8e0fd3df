/* Who is on which side, whom a choice may reach, and leaving or rejoining the battle. */
#ifndef ONCEMORE_COMBAT_SIDES_H
#define ONCEMORE_COMBAT_SIDES_H

#include "common/combat/party/creature.h"
#include "common/combat/play.h"

static inline participant_set everyone_in(const battle *battle)
{
    return battle->party_set | battle->enemy_set;
}

/* Those of the party who have a seat and are still fighting. */
static inline participant_set heroes_in(const battle *battle)
{
    return battle->party_set & (participant_set)~battle->summon_set;
}

static inline participant_set allies_of(const battle *battle, int index)
{
    return battle->participants[index].in_party ? battle->party_set : battle->enemy_set;
}

static inline participant_set opponents_of(const battle *battle, int index)
{
    return battle->participants[index].in_party ? battle->enemy_set : battle->party_set;
}

/* Someone to hold a formula against. Where it has no opponent, that is itself. */
static inline const participant *sides_first_opponent(const battle *battle, const participant *who)
{
    participant_set others = who->in_party ? battle->enemy_set : battle->party_set;
    return others ? &battle->participants[first_in(others)] : who;
}

static inline bool scope_needs_pick(target_scope scope)
{
    return scope == TARGET_ONE_ENEMY || scope == TARGET_ONE_ALLY || scope == TARGET_DEAD ||
           scope == TARGET_ANY_ALLY;
}

static inline bool scope_is_hostile(target_scope scope)
{
    return scope == TARGET_ONE_ENEMY || scope == TARGET_ALL_ENEMY || scope == TARGET_RANDOM_ENEMY;
}

/* Everyone whom the scope reaches, or among whom one is picked. A turncoat's sides are swapped. */
participant_set sides_in_scope(const battle *battle, int actor, target_scope scope, bool turncoat);

/* Sets `party_set`, `enemy_set` and `summon_set` from the participants. */
void sides_gather(battle *battle);

void sides_withdraw(play *play, int index, out_reason reason);

/* The same, and shows it with `source` as the cause. */
void sides_remove(play *play, int index, out_reason reason, event_source source);

/* Those at 0 HP who are not yet eliminated. */
participant_set sides_fallen(const battle *battle);
void sides_eliminate_fallen(play *play);

static inline bool sides_have_room(const battle *battle, int index)
{
    return count_in(allies_of(battle, index)) < SIDE_MAX_FIGHTING;
}

void sides_revive(play *play, int index, milli percent);

#endif
