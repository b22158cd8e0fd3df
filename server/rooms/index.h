/* This node's public rooms, arranged so that neither a page of the list nor a quick join looks at
 * the others. */
#ifndef ONCEMORE_ROOMS_INDEX_H
#define ONCEMORE_ROOMS_INDEX_H

#include "server/rooms/listing.h"
#include "server/rooms/secrets.h"

typedef struct room room;

typedef struct public_index {
    room **by_code; /* those that someone is in */
    size_t count, capacity;
    room *open[2]; /* those with a seat to be had, oldest first: lobbies, then battles */
    struct keyed_seat *by_key;
} public_index;

/* A room's own part of it. */
typedef struct index_entry {
    listing listed; /* as last stored */
    bool is_public, in_list;
    room **open_list, *previous_open, *next_open;
    struct keyed_seat *keys;
} index_entry;

listing listing_of(const room *room);

/* Takes the room in as it stands now, if it is public. */
void index_update(room *room);

/* After a member has come or gone. */
void index_place(room *room);

void index_remove(room *room);

/* A room in which the key has a seat, or NULL. */
room *index_find_key(public_index *index, const token_hash *key);

#endif
