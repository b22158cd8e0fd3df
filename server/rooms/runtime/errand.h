/* Sending an errand: it waits in the room's queue, and what it changes is stored and broadcast like
 * any request. */
#ifndef ONCEMORE_ROOMS_RUNTIME_ERRAND_H
#define ONCEMORE_ROOMS_RUNTIME_ERRAND_H

#include "server/rooms/runtime/room.h"

void errand_send(rooms *hub, const char *code, errand *errand);

/* The visit gets an empty room, whose code may still change. If its record is in conflict, the
 * error is ERROR_NOT_ALLOWED. */
void errand_create(rooms *hub, errand *errand);

#endif
