/* A room's last battles. The latest is in the snapshot. Those before it are a record of their own,
 * written as each battle starts, so that they add nothing to what every action stores. */
#ifndef ONCEMORE_ROOMS_PAST_H
#define ONCEMORE_ROOMS_PAST_H

#include "server/rooms/room.h"

/* Names the room's record, in order to read or delete it. */
store_record past_record(const room *room);

/* Call it before the finished battle gives way to the next; it replaces `out`. */
void past_with_latest(const room *room, buffer *out);

/* Takes over what past_with_latest gave, to go with the next write. It may be empty. */
void past_store(room *room, buffer past);

/* The member "battles", as far as it fits within `max_length`. */
void past_write_json(buffer *out, const room *room, size_t max_length);

#endif
