/* What the public list says of a room, and the form in which nodes share that. */
#ifndef ONCEMORE_ROOMS_LISTING_H
#define ONCEMORE_ROOMS_LISTING_H

#include "server/rooms/state/state.h"

typedef struct listing {
    char code[ROOM_CODE_LENGTH + 1];
    char host[PLAYER_NAME_SIZE];
    int players, level;
    bool open, fighting, locked;
    bool is_match, finished; /* nodes do not share these, since a match is never public */
} listing;

listing listing_of(const char *code, const room_state *state);

void listing_write(buffer *out, const listing *listing);

/* Ignores what a later release has appended. */
bool listing_read(span bytes, listing *listing);

void listing_write_json(buffer *out, const char *key, const listing *listing, const char *address);

#endif
