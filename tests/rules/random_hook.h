/* Scripts that do anything at all, by the battle's own chance, and often fail. */
#ifndef ONCEMORE_TESTS_RULES_RANDOM_HOOK_H
#define ONCEMORE_TESTS_RULES_RANDOM_HOOK_H

#include "common/combat/state.h"

/* Gives the pack teamwork and a party scale, and some of its entries a cooldown or a script. */
void add_format_2_at_random(pack *pack, combat_rng *rng);

#endif
