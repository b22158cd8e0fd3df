/* What the command line asked for. */
#ifndef ONCEMORE_TERMINAL_SETTINGS_H
#define ONCEMORE_TERMINAL_SETTINGS_H

#include <stddef.h>
#include <stdint.h>

#include "client/link/address.h"

typedef enum play_speed { SPEED_NORMAL, SPEED_FAST, SPEED_INSTANT, SPEED_COUNT } play_speed;

/* Text that is not given is "". */
typedef struct play_settings {
    const link_address *address; /* NULL for a private server */
    const char *name, *hero, *password, *language;
    const char *state_folder;
    const char *const *packs; /* for the private server */
    size_t pack_count;
    int64_t turn_seconds; /* -1 for the server's default */
    play_speed speed;
    bool spectate, plain;
} play_settings;

#endif
