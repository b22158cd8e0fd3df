/* Who sits where. */
#ifndef ONCEMORE_ROOMS_RUNTIME_SEATS_H
#define ONCEMORE_ROOMS_RUNTIME_SEATS_H

#include "server/rooms/runtime/room.h"

/* Puts a hero in a seat, free or taken, and tells those who lose gear to the one that goes. */
error_code seats_set_hero(room *room, int seat, pack_index hero);

/* Someone new takes a seat that has a hero. `own` is their session, if they are in the room. */
void seats_occupy(room *room, int seat, seat_holder holder, const char *name, const session *own);

/* A bot goes by another name, under the same command. */
void seats_rename_bot(room *room, int seat, const char *name);

/* The one that a newcomer gets: a free seat or a bot's. NOBODY if there is none. */
int seats_choose(const room_state *state);

/* Puts a bot's seat under a player's command, or with NOBODY hands it back. */
void seats_set_commander(room *room, int seat, int commander);

/* Voids a player's tokens and keys, and makes a new token. */
void seats_reissue(room *room, int seat, char token[TOKEN_LENGTH + 1]);

/* Its holder is gone for good. A hero that is in the running battle or a match stays, as a bot. */
void seats_vacate(room *room, int seat);

#endif
