/* Who has the say in a room, and what they can decide. */
#ifndef ONCEMORE_ROOMS_GOVERN_H
#define ONCEMORE_ROOMS_GOVERN_H

#include "server/rooms/room.h"

/* To the next player who is online, else to the next who is away. */
void govern_pass_host_on(room *room);

void govern_note_victory(room *room);

bool govern_has_banned(const room *room, const identity *who);

verdict name_host(room *room, session *session);
verdict kick(room *room, session *session);
verdict lift_bans(room *room, session *session);
verdict reseat(room *room, session *session);
verdict lock_room(room *room, session *session);
verdict pause_room(room *room, session *session);
verdict plan_battle(room *room, session *session);
void list_spectators(room *room, session *session);

#endif
