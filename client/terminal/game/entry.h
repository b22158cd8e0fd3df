/* The ways into a room, and the saved seats that lead back to one. */
#ifndef ONCEMORE_TERMINAL_ENTRY_H
#define ONCEMORE_TERMINAL_ENTRY_H

#include "client/terminal/game/game.h"

void entry_begin(game *game, room_entry entry);

/* Tries the last one again, after the greeting, a name or a password. */
void entry_attempt(game *game);

/* Goes to the link's server, and to its seat or its room if it names one. */
void entry_follow_link(game *game, const link_address *link, bool spectate, bool is_goal);

void entry_continue(game *game, const saved_seat *seat);
bool entry_can_continue(const game *game, const saved_seat *seat);
bool entry_is_pending(const game *game);

/* What a spectator joins with, now and after every lost connection. */
void entry_add_spectator(game *game, buffer *fields);

/* Writes the seat to the saved file, if what that says of it has changed. */
void entry_save_seat(game *game);

#endif
