/* A party between battles. A refusal changes nothing. */
#ifndef ONCEMORE_COMBAT_PARTY_H
#define ONCEMORE_COMBAT_PARTY_H

#include "common/combat/combat.h"

void party_init(party *party, const pack *pack);

/* A free seat starts at the party's level, or the creature's own if that is higher. A taken one
 * keeps its level and XP, and its old hero goes as in party_vacate. */
combat_result party_pick(party *party, int seat, pack_index creature);

/* Frees the seat. The hero takes its starting gear along, from the bag or from whoever wears it,
 * and all else that it wore goes to the bag. */
void party_vacate(party *party, int seat);

/* COMBAT_NOT_USABLE for an item that is made for other heroes. */
combat_result party_equip(party *party, int seat, pack_index item);
combat_result party_unequip(party *party, int seat, equipment_slot slot);

/* Puts on the best gear in the bag, as the tactician values it. True if anything changed. */
bool party_outfit(party *party, int seat);

combat_result party_roll_dice(party *party, int seat, int64_t now_ms);
combat_result party_share_dice(party *party, int seat, int to_seat, int32_t stacks, int64_t now_ms);

/* Moves to another pack by name; false, with no change, if a hero or an item is not in it. */
bool party_move_to_pack(party *party, const pack *pack);

/* The highest hero's level at the latest victory; 1 before any. */
int32_t party_level(const party *party);

/* What a hero takes out of a battle, and the maxima that this is a part of. One that changed its
 * form keeps the same share of its own. */
hero_vitals party_vitals_left(const party *party, const participant *who, const boon_list *boons,
                              derived_values *own);

/* After combat_settle: the next battle starts with the HP, SP and stamina that this one left. */
void party_carry_vitals(party *party, const battle *battle);

/* The values of a taken seat, before passive spells. `boons` may be NULL. */
void party_hero_values(const party *party, int seat, const boon_list *boons,
                       derived_values *values);

/* How many of an encounter's foes, from its first, come to fight this party. */
int party_foe_count(const party *party, const encounter_def *encounter);

int32_t level_highest(const pack *pack, pack_index creature);

/* The XP that leaving this level spends; 0 at the last level. */
int32_t level_xp_needed(const pack *pack, pack_index creature, int32_t level);

#endif
