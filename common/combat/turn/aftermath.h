/* What follows a deed: spent uses, eliminations, and the scripts that answer them. */
#ifndef ONCEMORE_COMBAT_AFTERMATH_H
#define ONCEMORE_COMBAT_AFTERMATH_H

#include "common/combat/play.h"

/* After a turn's start or a hook. */
void aftermath_settle(play *play);

/* After the actor's action, whose events start here. */
void aftermath_of_action(play *play, uint32_t first_event);

#endif
