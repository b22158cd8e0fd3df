/* The public rooms: this node's from memory, and the other nodes' from the store. */
#ifndef ONCEMORE_ROOMS_DIRECTORY_H
#define ONCEMORE_ROOMS_DIRECTORY_H

#include "server/rooms/room.h"

/* Whether a quick join may go into this room, as it stands now. */
bool directory_would_take(const room *room, const session *session);

void directory_forget_request(session *session);

void list_rooms(session *session);
void find_open_room(session *session);
void peek_at_room(room *room, session *session);

#endif
