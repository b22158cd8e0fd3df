/* Who is a room's host, and who may act against its owner. */
#ifndef ONCEMORE_ROOMS_RUNTIME_LEADERSHIP_H
#define ONCEMORE_ROOMS_RUNTIME_LEADERSHIP_H

#include "server/rooms/runtime/room.h"

void leadership_make_host(room *room, int seat);

/* To the next player who is online, else to the next who is away. */
void leadership_pass_host_on(room *room);

void leadership_note_victory(room *room);

/* Whether this player may remove the owner or hand the owner's seat back. */
bool leadership_is_trusted(const room_state *state, int seat);

#endif
