/* The table of requests, behind one gate. */
#ifndef ONCEMORE_ROOMS_DISPATCH_H
#define ONCEMORE_ROOMS_DISPATCH_H

#include "protocol/request_readers.h"
#include "server/rooms/room.h"

/* Each of the last three includes the one before it. */
typedef enum standing { ANYONE, NEEDS_NO_ROOM, NEEDS_ROOM, NEEDS_SEAT, NEEDS_HOST } standing;

typedef enum route_flag {
    UNPAUSED = 1,
    IN_LOBBY = 2,
    IN_BATTLE = 4,
    NOT_IN_MATCH = 8,
    NOT_ON_JOURNEY = 16,
    IN_TEST_MODE = 32,
    IS_ACTION = 64, /* for the metrics */
} route_flag;

typedef struct route {
    const char *type;
    request_reader *read; /* or NULL, if it has no fields */
    standing standing;
    unsigned flags;
    /* Before any room is involved: answers, or finds the room to queue at. */
    void (*begin)(session *session);
    /* In the room, one of these: answers, or makes a change that is then stored and broadcast. */
    void (*answer)(room *room, session *session);
    verdict (*change)(room *room, session *session);
    /* What the `ok` of a change adds. The request's text is gone by then. */
    void (*reply)(buffer *reply, const room *room, const session *session);
} route;

/* Parses a whole request. NULL, with `request->error` set, if it is refused. */
const route *dispatch_read(span message, int max_depth, request *request);

/* Answers the session's request, or queues it at the room that it concerns. */
void dispatch(session *session);

/* The room is free, and it is this request's turn. */
void dispatch_in_room(room *room, session *session);

#endif
