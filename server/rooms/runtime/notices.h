/* Messages that come from outside the rooms, and are kept for those who arrive later. */
#ifndef ONCEMORE_ROOMS_NOTICES_H
#define ONCEMORE_ROOMS_NOTICES_H

#include "server/rooms/runtime/room.h"

void notice_keep(kept_notice *notice, span message);

/* Sends the latest announcement, if the session opened after it and it is still fresh. */
void notices_catch_up(session *session);

/* Sends the latest report on the pack to the room's host, unless the host has it. */
void notices_tell_host(room *room);

#endif
