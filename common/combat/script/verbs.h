/* What a script may do during a hook, for play->actor. Each takes any participant's index, and does
 * nothing to one that it cannot reach. Eliminations wait until the hook is over. */
#ifndef ONCEMORE_COMBAT_VERBS_H
#define ONCEMORE_COMBAT_VERBS_H

#include "common/combat/script/hook.h"

/* The amount for damage, healing and a drain; else 1 if it took. Not for a status. */
int32_t verb_effect(play *play, int target, const effect_def *effect);

/* Both are free. A target left as NOBODY is drawn. False if there is none that they may reach. */
bool verb_cast(play *play, pack_index spell, int target);
bool verb_attack(play *play, int target);

/* Its index, or NOBODY if there is no place. */
int verb_summon(play *play, pack_index creature);

void verb_transform(play *play, int target, pack_index creature);

/* False if the bag has no room. */
bool verb_loot(play *play, pack_index item);

void verb_flee(play *play, int target);

/* Printable UTF-8, cut to fit COMBAT_SAY_SIZE. */
void verb_say(play *play, const char *text, size_t length);

int32_t verb_roll(play *play, const dice_expression *dice);
bool verb_chance(play *play, milli chance);

int32_t memory_get(const participant *who, span name);

/* False if all places hold other names. */
bool memory_set(participant *who, span name, int32_t value);

/* Whether it holds a status, a property or an ailment of this name. */
bool participant_has(const pack *pack, const participant *who, const char *name);

#endif
