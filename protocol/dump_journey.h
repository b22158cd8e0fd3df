/* Journeys in messages. Each function writes one member of an object. */
#ifndef ONCEMORE_PROTOCOL_DUMP_JOURNEY_H
#define ONCEMORE_PROTOCOL_DUMP_JOURNEY_H

#include "common/journey/cleared.h"
#include "protocol/dump_parts.h"

/* "journey", or nothing if the room has had none. */
void dump_journey(buffer *out, const journey *journey, const party *party,
                  const cleared_journeys *cleared, const dump_detail *detail);

/* "cleared" */
void dump_cleared(buffer *out, const cleared_journeys *cleared);

/* "journeys", for the reply to `hello`. It stops before `out` would pass `max_length`. */
void dump_journey_list(buffer *out, const pack *pack, size_t max_length);

#endif
