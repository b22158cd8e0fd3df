/* The terminal client: a full-screen game on a terminal, lines of text anywhere else. */
#ifndef ONCEMORE_TERMINAL_PLAY_H
#define ONCEMORE_TERMINAL_PLAY_H

#include <stddef.h>
#include <stdint.h>

#include "client/link/address.h"

typedef enum play_speed { SPEED_NORMAL, SPEED_FAST, SPEED_INSTANT, SPEED_COUNT } play_speed;

/* Text that is not given is "". */
typedef struct play_settings {
    const link_address *address; /* NULL for a private server */
    const char *name, *hero, *password;
    const char *state_folder;
    const char *const *packs; /* for the private server */
    size_t pack_count;
    int64_t turn_seconds; /* -1 for the server's default */
    play_speed speed;
    bool spectate, plain;
} play_settings;

/* False if the game could not start or go on; `error` then says why. */
bool terminal_play(const play_settings *settings, char error[LINK_ERROR_BYTES]);

#endif
