/* What the public list says of a room, and the form in which nodes share that. */
#ifndef ONCEMORE_ROOMS_LISTING_H
#define ONCEMORE_ROOMS_LISTING_H

#include "common/text/buffer.h"
#include "protocol/limits.h"

#include <stdbool.h>

typedef struct listing {
    char code[ROOM_CODE_LENGTH + 1];
    char host[PLAYER_NAME_SIZE];
    int players, level;
    bool open, fighting, locked;
} listing;

void listing_write(buffer *out, const listing *listing);

/* Ignores what a later release has appended. */
bool listing_read(span bytes, listing *listing);

void listing_write_json(buffer *out, const char *key, const listing *listing, const char *address);

#endif
