/* Coming into a room and leaving it. */
#ifndef ONCEMORE_ROOMS_ENTRY_H
#define ONCEMORE_ROOMS_ENTRY_H

#include "server/rooms/room.h"

/* One that no room in memory has; the store knows of the others. */
void new_room_code(rooms *hub, char code[STORE_CODE_SIZE]);

void create_room(session *session);

/* Queues the request at the room that it names, which may first have to be loaded. */
void find_room(session *session);

/* Where these change nothing but presence, they clear `room->changed`. */
error_code join_room(room *room, session *session);
error_code resume_seat(room *room, session *session);
error_code leave_room(room *room, session *session);

#endif
