/* The table of requests, behind one gate. */
#ifndef ONCEMORE_ROOMS_DISPATCH_H
#define ONCEMORE_ROOMS_DISPATCH_H

#include "server/rooms/room.h"

/* Answers the session's request, or queues it at the room that it concerns. */
void dispatch(session *session);

/* The room is free, and it is this request's turn. */
void dispatch_in_room(room *room, session *session);

#endif
