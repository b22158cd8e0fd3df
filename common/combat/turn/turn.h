/* The turn loop: who is open, once more, rounds and the end. */
#ifndef ONCEMORE_COMBAT_TURN_H
#define ONCEMORE_COMBAT_TURN_H

#include "common/combat/choice/action.h"

/* Opens the first participant of a loaded battle. */
void turn_open_first(play *play);

/* Ends the battle as a defeat. */
void turn_retreat(play *play);

/* The open participant acts, and then is open once more or makes way for the next. */
void turn_take(play *play, const choice *choice);

/* Plays on until a hero must choose, the battle ends or this call has made enough events. */
void turn_run_loop(play *play);

#endif
