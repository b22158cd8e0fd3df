/* Giving a participant its index. There must be a place; call sides_gather afterwards. */
#ifndef ONCEMORE_COMBAT_ROSTER_H
#define ONCEMORE_COMBAT_ROSTER_H

#include "common/combat/state.h"

/* Makes a battle of nobody, in its first round. */
void roster_clear(battle *battle, const pack *pack);

participant *roster_add_hero(battle *battle, const hero *who, int seat, const boon_list *boons);

/* A creature without a seat, as the pack gives it. A foe takes the fight's scale. */
participant *roster_add(battle *battle, pack_index creature, bool in_party);

#endif
