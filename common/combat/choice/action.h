/* A choice: whether it is allowed, and carrying it out. Players and the AI both come through here.
 */
#ifndef ONCEMORE_COMBAT_ACTION_H
#define ONCEMORE_COMBAT_ACTION_H

#include "common/combat/play.h"

/* Why participants[open] cannot cast the spell just now, whatever its target. */
combat_result action_check_spell(const battle *battle, const spell_def *spell, script_meter *meter);

/* The same for an item in the bag. */
bool action_allows_item(const battle *battle, const item_def *item, script_meter *meter);

/* Turns a player's input into a choice for participants[open], or refuses it. */
combat_result action_check(const play *play, const combat_input *input, choice *choice);

/* TARGET_SELF unless it is a spell, an item or an attack. */
target_scope action_scope(const pack *pack, const choice *choice);

/* Resolves a spell, an item or an attack at no cost, after any `retarget`. */
void action_resolve(play *play, choice choice);

/* Pays, resolves and sees to the aftermath. */
void action_perform(play *play, const choice *choice);

/* Unseen. */
void action_activate_passives(const play *outer, int holder);

/* What happens to a participant as it joins a battle: its passive spells and its stamina. */
void action_enter(play *play, int index);

#endif
