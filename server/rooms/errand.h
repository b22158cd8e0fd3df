/* The server's own business with a room, as a session with no socket: it waits in the room's queue,
 * and what it changes is stored and broadcast like any request. */
#ifndef ONCEMORE_ROOMS_ERRAND_H
#define ONCEMORE_ROOMS_ERRAND_H

#include "server/rooms/room.h"

typedef struct errand errand;
struct errand {
    verdict (*visit)(room *room, errand *errand);
    /* Called once, perhaps at once. `room` is NULL after an error, or if the visit closed it. With
     * ERROR_MOVED, `address` is the room's node, or "" if the room was lost and the outcome with
     * it. It must not send another errand to the same room before it returns. */
    void (*done)(errand *errand, room *room, error_code error, const char *address);
};

void errand_send(rooms *hub, const char *code, errand *errand);

/* The visit gets an empty room, whose code may still change. If its record is in conflict, the
 * error is ERROR_NOT_ALLOWED. */
void errand_create(rooms *hub, errand *errand);

/* In place of a reply. Frees the session. */
void errand_finish(session *session, room *room, error_code error, const char *address);

#endif
