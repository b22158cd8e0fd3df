/* Guard, baton and all-out attack. All are about participants[open]. */
#ifndef ONCEMORE_COMBAT_TEAMWORK_H
#define ONCEMORE_COMBAT_TEAMWORK_H

#include "common/combat/play.h"

/* The refusal that this team move would get, whatever its target. */
combat_result teamwork_check(const battle *battle, input_kind kind);

participant_set teamwork_baton_targets(const battle *battle);

/* To each foe, before its defenses. */
int32_t teamwork_all_out_damage(const battle *battle);

/* A baton pass, unseen. */
void teamwork_hand_over(battle *battle, int target);

void teamwork_guard(play *play);
void teamwork_pass_baton(play *play, int target);
void teamwork_all_out(play *play);

/* Takes the baton away, and opens whoever began the chain so that the order goes on from there. */
void teamwork_end_chain(battle *battle);

#endif
