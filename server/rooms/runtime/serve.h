/* One request's way through a room: the gate, its handler, the bots' turns and the commit. */
#ifndef ONCEMORE_ROOMS_RUNTIME_SERVE_H
#define ONCEMORE_ROOMS_RUNTIME_SERVE_H

#include "server/rooms/runtime/room.h"

/* What can be checked of a request before it is at a room. */
error_code serve_check_outside(session *session);

/* The room is free, and it is this request's turn. */
void serve_in_room(room *room, session *session);

#endif
