/* A choice: whether it is allowed, and carrying it out. Players and the AI both come through here.
 */
#ifndef ONCEMORE_COMBAT_ACTION_H
#define ONCEMORE_COMBAT_ACTION_H

#include "common/combat/play.h"

typedef struct choice {
    input_kind kind;  /* INPUT_SPELL to INPUT_PASS */
    pack_index entry; /* the spell or the item */
    int target;       /* counts only if the scope needs a pick */
    bool turncoat;
} choice;

/* The spell at this place in the creature's list; NULL if it is unlearned or passive. */
const spell_def *action_castable(const pack *pack, const participant *who, int spell_index);

/* Turns a player's input into a choice for participants[open], or refuses it. */
combat_result action_check(const battle *battle, const combat_input *input, choice *choice);

/* Pays, resolves, spends uses and processes eliminations. */
void action_perform(play *play, const choice *choice);

/* Activates the actor's passive spells, unseen. */
void action_activate_passives(play *play);

#endif
