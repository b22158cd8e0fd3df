/* Getting a place in a room, and losing it. */
#ifndef ONCEMORE_TERMINAL_SEATING_H
#define ONCEMORE_TERMINAL_SEATING_H

#include "client/terminal/game/game.h"

void seating_take(game *game, const session_event *event);

/* `message` is the bye or the error that says why. */
void seating_lose(game *game, const cJSON *message);

#endif
