/* Messages from outside a room: the operator's, and under --watch those of the pack and its
 * scripts. */
#ifndef ONCEMORE_ROOMS_NOTICES_H
#define ONCEMORE_ROOMS_NOTICES_H

#include "server/rooms/runtime/room.h"

void notice_keep(kept_notice *notice, span message);

/* Sends the latest announcement, if the session opened after it and it is still fresh. */
void notices_catch_up(session *session);

/* Sends the room's host the latest report on the pack, unless the host has it. */
void notices_tell_host(room *room);

/* A script_observer whose context is the hub. */
void notices_hear_script(void *context, const pack *pack, const script_message *message);

/* Sends the host what the room's scripts have said since the last broadcast, and forgets it. */
void notices_send_script_lines(room *room);

#endif
