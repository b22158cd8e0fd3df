/* What holds after every call into the core, whatever the pack. */
#ifndef ONCEMORE_TESTS_RULES_INVARIANTS_H
#define ONCEMORE_TESTS_RULES_INVARIANTS_H

#include "common/combat/combat.h"

void check_state(const battle *battle);
void check_events(const battle *battle, const combat_events *events);

/* Every option is accepted and nothing else is, and a refusal changes no byte. */
void check_options(const battle *battle, combat_rng *rng);

#endif
