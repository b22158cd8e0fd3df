/* This node's public rooms, arranged so that neither a page of the list nor a quick join looks at
 * the others. */
#ifndef ONCEMORE_ROOMS_DIRECTORY_INDEX_H
#define ONCEMORE_ROOMS_DIRECTORY_INDEX_H

#include "server/rooms/directory/listing.h"

/* A room's own part of the index. */
typedef struct index_entry index_entry;
struct index_entry {
    struct room *room;
    listing listed; /* as last stored */
    bool is_public, in_list;
    index_entry **open_list, *previous_open, *next_open;
    struct keyed_room *keys;
    int key_count;
};

typedef struct public_index {
    index_entry **by_code; /* those that someone is in */
    size_t count, capacity;
    index_entry *open[2]; /* those with a seat to be had, oldest first: lobbies, then battles */
    struct keyed_room *by_key;
} public_index;

/* A room that is still being created takes a quick join, so that players who come at the same
 * moment meet. */
typedef enum attendance { ROOM_DESERTED, ROOM_BEING_CREATED, ROOM_ATTENDED } attendance;

/* Takes the room in as it stands now if it is public, and else takes it out. */
void index_update(public_index *index, index_entry *entry, const char *code,
                  const room_state *state, attendance attendance);

/* After a member has come or gone. */
void index_place(public_index *index, index_entry *entry, attendance attendance);

void index_remove(public_index *index, index_entry *entry);

/* A room in which the key has a seat, or NULL. */
struct room *index_find_key(public_index *index, const token_hash *key);

#endif
