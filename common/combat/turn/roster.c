#include "common/combat/turn/roster.h"

#include <string.h>

#include "common/combat/party/creature.h"

static participant *next_place(battle *battle)
{
    return memset(&battle->participants[battle->participant_count++], 0, sizeof(participant));
}

void roster_clear(battle *battle, const pack *pack)
{
    memset(battle, 0, offsetof(struct battle, participants));
    battle->pack = pack;
    battle->powerlevel = -1;
    battle->encounter = PACK_NONE;
    battle->round = 1;
}

participant *roster_add_hero(battle *battle, const hero *who, int seat, const boon_list *boons)
{
    participant *added = next_place(battle);
    if (build_is_given(&who->build)) {
        battle->built_seats |= (uint8_t)(1U << seat);
        battle->builds[seat] = who->build;
    }
    creature_hold_boons(boons, added);
    creature_enter(battle, who, seat, added);
    return added;
}

participant *roster_add(battle *battle, pack_index creature, bool in_party)
{
    participant *added = next_place(battle);
    added->in_party = in_party;
    if (!in_party) {
        added->hp_factor = battle->foe_hp;
        added->damage_factor = battle->foe_damage;
    }
    hero given = creature_as_given(battle->pack, creature);
    creature_enter(battle, &given, NOBODY, added);
    return added;
}
