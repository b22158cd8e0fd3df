/* A party between battles. A refusal changes nothing. */
#ifndef ONCEMORE_COMBAT_PARTY_H
#define ONCEMORE_COMBAT_PARTY_H

#include "common/combat/combat.h"

void party_init(party *party, const pack *pack);

/* A free seat starts at the creature's own level. A taken one keeps its level and XP, and what it
 * wore beyond the old hero's own equipment goes back to the bag. */
combat_result party_pick(party *party, int seat, pack_index creature);

/* Frees the seat; equipment that came from the bag goes back. */
void party_vacate(party *party, int seat);

combat_result party_equip(party *party, int seat, pack_index item);
combat_result party_unequip(party *party, int seat, equipment_slot slot);
combat_result party_roll_dice(party *party, int seat, int64_t now_ms);
combat_result party_share_dice(party *party, int seat, int to_seat, int32_t stacks, int64_t now_ms);

/* Moves to another pack by name; false, with no change, if a hero or an item is not in it. */
bool party_move_to_pack(party *party, const pack *pack);

/* The XP that leaving this level spends; 0 at the last level. */
int32_t level_xp_needed(int32_t level);

#endif
