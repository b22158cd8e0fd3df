/* How one type of request is served. Who may send it, and when, is in its declaration. */
#ifndef ONCEMORE_ROOMS_RUNTIME_ROUTE_H
#define ONCEMORE_ROOMS_RUNTIME_ROUTE_H

#include "common/text/buffer.h"
#include "server/rooms/runtime/verdict.h"

struct room;
struct session;

typedef struct route {
    /* Before any room is involved: answers, or finds the room to queue at. */
    void (*begin)(struct session *session);
    /* If this is false when the request's turn comes, it begins again. */
    bool (*suits)(const struct room *room, const struct session *session);
    /* In the room, one of these: answers, or makes a change that is then stored and broadcast. */
    void (*answer)(struct room *room, struct session *session);
    verdict (*change)(struct room *room, struct session *session);
    /* What the `ok` of a change adds. The request's text is gone by then. */
    void (*reply)(buffer *reply, const struct room *room, const struct session *session);
} route;

#endif
