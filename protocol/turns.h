/* Events as `turns`: a list of shots, each a list of actions. */
#ifndef ONCEMORE_PROTOCOL_TURNS_H
#define ONCEMORE_PROTOCOL_TURNS_H

#include "protocol/blurb.h"

typedef struct event_list {
    const combat_event *first;
    size_t count;
} event_list;

/* Writes the "turns" member with as many whole shots as keep `out` within `max_length`, and
 * returns how many events those hold. A first shot that is too long by itself is cut. Unless it
 * is NULL, the empty `blurbs` gets theirs, each as a JSON string with a comma and a newline. */
size_t write_turns(buffer *out, const battle *battle, const seat_names *names, event_list events,
                   size_t max_length, buffer *blurbs);

#endif
