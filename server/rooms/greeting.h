/* What the server and a room offer, and what a client wants of them. */
#ifndef ONCEMORE_ROOMS_GREETING_H
#define ONCEMORE_ROOMS_GREETING_H

#include "server/rooms/room.h"

void answer_ping(session *session);
void answer_hello(session *session);
void describe_pack(room *room, session *session);

#endif
