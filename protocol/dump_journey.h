/* Journeys in messages. Each dump_ function writes one member of an object. */
#ifndef ONCEMORE_PROTOCOL_DUMP_JOURNEY_H
#define ONCEMORE_PROTOCOL_DUMP_JOURNEY_H

#include "common/content/language.h"
#include "common/journey/cleared.h"
#include "protocol/dump_parts.h"

typedef struct journey_view {
    const journey *journey;
    const party *party;
    const cleared_journeys *cleared;
    const language *language;
    unsigned awaited_voters; /* bit n: seat n */
} journey_view;

/* "journey", or nothing if the room has had none. */
void dump_journey(buffer *out, const journey_view *view, const dump_detail *detail);

/* The names of the foes that an encounter sends against this party; none for PACK_NONE. */
void dump_foes(buffer *out, const char *key, const party *party, pack_index encounter);

/* How the latest vote was settled, as a plain sentence. There must have been one. */
void add_settlement(buffer *out, const language *language, const journey *journey);

/* "cleared" */
void dump_cleared(buffer *out, const cleared_journeys *cleared);

/* "journeys" and "encounters", for the reply to `hello`. Each stops before `out` would pass
 * `max_length`. */
void dump_encounter_list(buffer *out, const pack *pack, size_t max_length);
void dump_journey_list(buffer *out, const pack *pack, size_t max_length);

#endif
