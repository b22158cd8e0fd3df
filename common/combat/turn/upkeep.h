/* The start of a turn. */
#ifndef ONCEMORE_COMBAT_UPKEEP_H
#define ONCEMORE_COMBAT_UPKEEP_H

#include "common/combat/play.h"

/* Starts the actor's turn. False if the turn ends there, without an action. */
bool upkeep_run(play *play);

#endif
