/* The plain attack: a weapon's, the creature's own, or bare hands. */
#ifndef ONCEMORE_COMBAT_ATTACK_H
#define ONCEMORE_COMBAT_ATTACK_H

#include "common/combat/play.h"

/* What the plain attack may turn out to be just now. There is always at least one choice. */
typedef struct attack_choices {
    const item_def *weapon; /* NULL unless the attacks are a weapon's */
    const attack_def *attacks;
    int count;
    milli weights[PACK_MAX_ATTACKS]; /* 0 for one that cannot be picked */
} attack_choices;

void attack_list_choices(const pack *pack, const participant *who, attack_choices *choices);

const attack_def *attack_likeliest(const attack_choices *choices);

/* Picks and resolves the actor's attack. */
void attack_perform(play *play, int target, bool pays);

#endif
