/* The steps of coming into a room that a quick join shares with the other ways in. */
#ifndef ONCEMORE_ROOMS_REQUESTS_ENTRY_H
#define ONCEMORE_ROOMS_REQUESTS_ENTRY_H

#include "server/rooms/runtime/room.h"

/* Queues the request at the room of this code, which may first have to be loaded. A token or a key
 * may be right, so a request that `has_secret` is never refused for others' guesses. */
void entry_find_room(session *session, const char *code, bool has_secret);

/* Checks the password and the budgets, and makes a room that `furnish` fills. */
void entry_create_room(session *session, const char *password,
                       verdict (*furnish)(room *room, struct session *session));

/* Gives the session's player a free seat or a bot's, and a token for it. `hero` may be NULL. */
verdict entry_seat_player(room *room, session *session, const char *name, const char *hero);

/* The same for someone from outside, unless their key has a seat, to which they then return. */
verdict entry_join(room *room, session *session, const char *name, const char *hero, bool yields);

/* The room, the granted seat and any new token. */
void entry_reply(buffer *reply, const room *room, const session *session);

#endif
