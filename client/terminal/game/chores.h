/* The requests that the game sends by itself once their time has come. */
#ifndef ONCEMORE_TERMINAL_CHORES_H
#define ONCEMORE_TERMINAL_CHORES_H

#include "client/terminal/game/game.h"

void chores_do(game *game);

/* Asks for the details behind what has changed in the room: its pack and its spectators. */
void chores_follow_room(game *game, const cJSON *before, const cJSON *after);

/* Files the answer to the hero.sheet that was asked last, and takes it over. */
void chores_take_sheet(game *game, cJSON *reply);

#endif
