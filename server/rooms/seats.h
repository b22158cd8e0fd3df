/* Who sits where. */
#ifndef ONCEMORE_ROOMS_SEATS_H
#define ONCEMORE_ROOMS_SEATS_H

#include "server/rooms/room.h"

int seats_count_players(const room_state *state);

/* Whether its hero is in the running battle. */
bool seats_is_fighting(const room *room, int seat);

/* `wanted`, with a number after it if it looks like that of someone in the room other than `own`,
 * which may be NULL. */
void seats_unique_name(const room *room, const char *wanted, const session *own,
                       char name[PLAYER_NAME_SIZE]);

/* The party must have a hero there. */
void seats_occupy(room *room, int seat, seat_holder holder, const char *name);

/* Gives the session's player a free seat or a bot's, and a token for it. */
error_code seat_player(room *room, session *session, const char *name);

/* Voids a player's token and key, and makes a new token. */
void seats_reissue(room *room, int seat, char token[TOKEN_LENGTH + 1]);

/* Its holder is gone for good. A hero that is in the running battle or a match stays, as a bot. */
void seats_vacate(room *room, int seat);

verdict add_bot(room *room, session *session);

#endif
