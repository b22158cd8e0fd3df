/* One serialisation, and the same bytes to every member. */
#ifndef ONCEMORE_ROOMS_BROADCAST_H
#define ONCEMORE_ROOMS_BROADCAST_H

#include "server/rooms/room.h"

/* The state with the events since the last one. `requester`, if any, gets its reply with it. */
void room_broadcast(room *room, session *requester);

/* Answers a request, with the state for its sender alone. */
void room_send_state(room *room, session *asker);

#endif
