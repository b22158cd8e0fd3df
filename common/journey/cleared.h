/* The journeys that a room has won. It holds their names, so it outlasts a change of pack. */
#ifndef ONCEMORE_JOURNEY_CLEARED_H
#define ONCEMORE_JOURNEY_CLEARED_H

#include "common/journey/journey.h"

enum { CLEARED_SAVE_VERSION = 1, CLEARED_MAX = 32 };

typedef struct cleared_journey {
    char name[PACK_MAX_NAME_BYTES + 1];
    uint8_t difficulty; /* the hardest */
} cleared_journey;

/* Oldest first; past CLEARED_MAX the oldest goes. A zeroed one is empty. */
typedef struct cleared_journeys {
    uint8_t count;
    cleared_journey list[CLEARED_MAX];
} cleared_journeys;

/* Does nothing unless the journey is won. */
void cleared_record(cleared_journeys *cleared, const journey *journey);

/* What to set out on when nobody has chosen: story, until the party has won a journey. */
journey_difficulty cleared_first_difficulty(const cleared_journeys *cleared);

/* What to offer after a journey has ended: the same again after a defeat, or on normal after a
 * first win on story; else the next that the room has not won, else one on a harder difficulty.
 * PACK_NONE once all are won on the hardest. */
pack_index cleared_suggest(const cleared_journeys *cleared, const journey *ended,
                           journey_difficulty *difficulty);

void save_cleared(buffer *out, const cleared_journeys *cleared);
bool restore_cleared(binary_reader *in, cleared_journeys *cleared);

#endif
