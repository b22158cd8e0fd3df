/* The few values of the state that a bot plays by, kept as text so that patches cost it little. */
#ifndef ONCEMORE_LOAD_GLIMPSE_H
#define ONCEMORE_LOAD_GLIMPSE_H

#include "client/load/skim.h"

typedef enum glimpsed {
    SEEN_PHASE,
    SEEN_HOST,
    SEEN_SUGGESTED,
    SEEN_TURN,
    SEEN_OPEN,
    SEEN_WAITING,
    SEEN_SEEDHASH,
    SEEN_OPTIONS,
    SEEN_PARTICIPANTS, /* of which only `seat` is kept up to date */
    SEEN_COUNT
} glimpsed;

typedef struct glimpse {
    const char *whole; /* a state that no patch will follow, which is read where it lies */
    buffer values[SEEN_COUNT];
    int64_t seq;
} glimpse;

/* Unless `keeps`, the glimpse lasts only as long as the message. */
void glimpse_take_state(glimpse *seen, const char *message, bool keeps);

/* False if the patch is for another state. */
bool glimpse_take_patch(glimpse *seen, const char *message);

/* A value for the functions of skim.h. */
const char *glimpse_get(const glimpse *seen, glimpsed which);

void glimpse_free(glimpse *seen);

#endif
