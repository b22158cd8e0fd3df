/* Who sits where, with which hero, and the host's controls. A refusal changes nothing. */
#ifndef ONCEMORE_ROOMS_SEATS_H
#define ONCEMORE_ROOMS_SEATS_H

#include "server/rooms/room.h"

int seats_count_players(const room_state *state);

/* `wanted`, with a number after it if someone in the room has that name. */
void seats_unique_name(const room *room, const char *wanted, char name[PLAYER_NAME_SIZE]);

/* Gives the session's player a free seat or a bot's, and a token for it. */
error_code seat_player(room *room, session *session);

/* Its holder is gone for good. A hero that is in the running battle stays, as a bot. */
void seats_vacate(room *room, int seat);

void seats_pass_host_on(room *room);

error_code add_bot(room *room, session *session);
error_code kick_seat(room *room, session *session);
error_code lock_room(room *room, session *session);
error_code pause_room(room *room, session *session);
error_code set_automatic(room *room, session *session);
error_code pick_hero(room *room, session *session);
error_code equip_item(room *room, session *session);
error_code unequip_slot(room *room, session *session);

#endif
