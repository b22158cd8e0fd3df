/* What the game fetches by HTTP beside its connection: the catalog, the room's language, the
 * address for friends, and a replay to be saved. */
#ifndef ONCEMORE_TERMINAL_DOCUMENTS_H
#define ONCEMORE_TERMINAL_DOCUMENTS_H

#include "client/terminal/game/game.h"

/* Takes what has arrived, and asks for what the room now needs. */
void documents_follow(game *game);

bool documents_are_awaited(const game *game);

/* For a moment after asking, so that what is logged next has the game's own words. */
bool documents_hold_messages(const game *game);

/* Saves it in the current folder, and then says so. */
void documents_save_replay(game *game, const char *id);

/* Call on changing to another server. */
void documents_forget(game *game);

#endif
