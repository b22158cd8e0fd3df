/* Bringing a stored room into memory, with the packs that it was played with. */
#ifndef ONCEMORE_ROOMS_RUNTIME_LOAD_H
#define ONCEMORE_ROOMS_RUNTIME_LOAD_H

#include "server/rooms/runtime/room.h"

/* For a room that is still empty. If that fails, the requests that wait for it are refused. */
void room_load(room *room);

#endif
