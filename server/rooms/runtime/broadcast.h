/* One serialisation, and the same bytes to every member. */
#ifndef ONCEMORE_ROOMS_BROADCAST_H
#define ONCEMORE_ROOMS_BROADCAST_H

#include "server/rooms/runtime/room.h"

typedef struct update {
    span state, patch; /* the patch is empty if there is none */
    int64_t base;
    span blurbs;
} update;

struct draft {
    update update;
    char bytes[];
};

/* The state with the events since the last one. `requester`, if any, gets its reply with it. */
void room_broadcast(room *room, session *requester);

/* Writes the broadcast of a turn before the store takes it, since other rooms will have pushed this
 * one out of the processor's cache by the time it is durable. The draft is sent unless someone has
 * come or gone meanwhile, and must be dropped if the write fails. */
void room_draft_broadcast(room *room);
void room_drop_draft(room *room);

/* Answers a request, with the state for its sender alone. */
void room_send_state(room *room, session *asker);

#endif
