/* A broadcast that goes to several clients in a row, so that it is compressed only once. */
#ifndef ONCEMORE_PROTOCOL_SHARED_MESSAGE_H
#define ONCEMORE_PROTOCOL_SHARED_MESSAGE_H

#include "common/text/buffer.h"

typedef struct shared_message {
    const void *channel; /* messages of one channel, such as a room, resemble one another */
    span text;
    uint64_t serial; /* the port's own; 0 at first */
} shared_message;

#endif
