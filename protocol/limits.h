/* The sizes that protocol 1 promises. */
#ifndef ONCEMORE_PROTOCOL_LIMITS_H
#define ONCEMORE_PROTOCOL_LIMITS_H

#include "protocol/generated/constants.h"

enum {
    PROTOCOL_VERSION = 1,
    MESSAGE_MAX_BYTES = 60000,
    REQUEST_ID_MAX_BYTES = 16384,
    PLAYER_NAME_SIZE = PLAYER_NAME_MAX_CHARACTERS * 4 + 1,
    ROOM_CODE_LENGTH = 6,
    ROOMS_PER_PAGE = 50,
};

#endif
