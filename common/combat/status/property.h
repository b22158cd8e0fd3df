/* Properties: who may gain one, how they stack, and what ends them. */
#ifndef ONCEMORE_COMBAT_PROPERTY_H
#define ONCEMORE_COMBAT_PROPERTY_H

#include "common/combat/play.h"

/* By an immunity, or because it cannot be held under control. */
bool property_is_barred(const pack *pack, const participant *who, pack_index property);

/* The factor on an effect's chance to give it. */
milli property_rate(const pack *pack, const participant *who, pack_index property);

/* The holder's `attackProperties`, with the chances of each added up. Returns how many. */
int property_list_attacks(const pack *pack, const participant *who,
                          property_odds list[PACK_MAX_PROPERTIES]);

/* Adds, stacks or renews it, and shows that; `turns` may be 0 for its own. False, with no change,
 * if it is barred or the list is full. */
bool property_apply(play *play, int target, pack_index property, int32_t turns);

/* True if the target held one of these. */
bool property_cure(play *play, int target, index_list properties);

/* Unseen, and without deriving values. */
void property_drop(participant *who, int place);

/* Each ends those whose time has come. */
void property_start_turn(play *play, int holder);
void property_end_turn(play *play, int holder);
void property_end_round(play *play, int holder);
void property_after_blow(play *play, int holder);

#endif
