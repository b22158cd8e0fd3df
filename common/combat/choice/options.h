/* The choices of participants[open]. */
#ifndef ONCEMORE_COMBAT_OPTIONS_H
#define ONCEMORE_COMBAT_OPTIONS_H

#include "common/combat/combat.h"

/* As combat_options, but also for one that the battle does not wait for. */
void options_list(const battle *battle, script_meter *meter, combat_option_list *options);

#endif
