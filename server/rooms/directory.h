/* The public rooms: this node's from memory, and the other nodes' from the store. */
#ifndef ONCEMORE_ROOMS_DIRECTORY_H
#define ONCEMORE_ROOMS_DIRECTORY_H

#include "server/rooms/room.h"

listing directory_listing(const room *room);

/* Lists the room as it stands now, if it is public. */
void directory_update(room *room);
void directory_remove(room *room);

void directory_forget_request(session *session);

void list_rooms(session *session);
void find_open_room(session *session);

#endif
