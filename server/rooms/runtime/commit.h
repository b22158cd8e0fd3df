/* Storing a change before anyone hears of it. */
#ifndef ONCEMORE_ROOMS_RUNTIME_COMMIT_H
#define ONCEMORE_ROOMS_RUNTIME_COMMIT_H

#include "server/rooms/runtime/room.h"

/* Stores the room if it has changed, then broadcasts it and answers `requester`, which may be NULL.
 * If the store fails, the room falls back to its snapshot and the request is refused. */
void room_commit(room *room, session *requester);

/* Stores where the clock stopped, as the room leaves memory or the server stops. */
void room_put_away(room *room);

/* Sets `state` from the stored snapshot; false if that cannot be read. */
bool room_restore(room *room);

#endif
