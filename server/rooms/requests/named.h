/* What a request names: a seat, a hero, an encounter or a language. */
#ifndef ONCEMORE_ROOMS_REQUESTS_NAMED_H
#define ONCEMORE_ROOMS_REQUESTS_NAMED_H

#include "server/rooms/runtime/room.h"

/* The seat that a request names, or without one the sender's own. */
int named_seat(const session *session, int seat);

/* The guard of a question about a seat: ERROR_STALE_TURN if someone else has it now. */
error_code check_occupant(const room *room, session *session, int seat, bool has_occupant,
                          int64_t occupant);

error_code check_is_taken(const room *room, session *session, int seat);

/* The seat is the sender's own, or one that the sender commands. */
error_code check_plays(const room *room, session *session, int seat);

/* With a NULL name, the first of those that the fewest seats have. PACK_NONE is
 * ERROR_NO_SUCH_HERO. */
pack_index named_hero(const room *room, session *session, const char *name);

/* PACK_NONE is ERROR_NO_SUCH_ENCOUNTER. */
pack_index named_encounter(const room *room, session *session, const char *name);

/* Sets the room's language, unless `tag` is NULL or malformed. */
error_code take_language(room *room, session *session, const char *tag);

#endif
