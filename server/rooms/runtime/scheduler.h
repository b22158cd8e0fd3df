/* What a room does next. Requests, alarms and the store's answers all come in here. */
#ifndef ONCEMORE_ROOMS_RUNTIME_SCHEDULER_H
#define ONCEMORE_ROOMS_RUNTIME_SCHEDULER_H

#include "server/rooms/runtime/room.h"

/* Answers the session's request, or queues it at the room that it concerns. */
void scheduler_dispatch(session *session);

/* Gives the room a session's request, to serve when its turn comes. */
void scheduler_enqueue(room *room, session *session);

/* Does whatever is next: a request, a timer, the bots' turns, or leaving memory. */
void scheduler_advance(room *room);

/* The room of this code. If it is not in memory, it begins to load. */
room *scheduler_fetch_room(rooms *hub, const char *code);

/* Makes an empty room, lets `furnish` fill it, stores it and answers the session. */
void scheduler_create_room(session *session, verdict (*furnish)(room *room, struct session *));

/* Another node may have the room: nothing more of it is stored or acknowledged. */
void scheduler_abandon(room *room);

#endif
