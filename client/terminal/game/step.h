/* Moves the game on with what the server and the clock bring. */
#ifndef ONCEMORE_TERMINAL_STEP_H
#define ONCEMORE_TERMINAL_STEP_H

#include "client/terminal/game/game.h"

/* Takes one thing from the server or the clock; false if there was none. */
bool game_step(game *game);

/* Waits for the server, a timer, a signal or `input` (-1 for none); gives its poll events. */
short game_wait(game *game, int input, int most_ms);

#endif
