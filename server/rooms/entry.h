/* Coming into a room and leaving it. */
#ifndef ONCEMORE_ROOMS_ENTRY_H
#define ONCEMORE_ROOMS_ENTRY_H

#include "server/rooms/room.h"

/* One that no room in memory has; the store knows of the others. */
void new_room_code(rooms *hub, char code[STORE_CODE_SIZE]);

/* Makes an empty room, lets `furnish` fill it, and stores it. */
void open_new_room(session *session, verdict (*furnish)(room *room, struct session *session));

void create_room(session *session);

/* Queues the request at the room that it names, which may first have to be loaded. */
void find_room(session *session);

verdict join_room(room *room, session *session);
verdict join_open_room(room *room, session *session);
verdict resume_seat(room *room, session *session);
verdict sit_down(room *room, session *session);
verdict leave_room(room *room, session *session);

/* The granted seat; and the room and any new token too. */
void reply_with_seat(buffer *reply, const room *room, const session *session);
void reply_with_place(buffer *reply, const room *room, const session *session);

#endif
