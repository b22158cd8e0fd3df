/* Every roll and modifier, for whoever sets combat_events.trace. Tracing changes no outcome. */
#ifndef ONCEMORE_COMBAT_TRACE_H
#define ONCEMORE_COMBAT_TRACE_H

#include "common/combat/event.h"
#include "common/text/buffer.h"

enum { TRACE_MAX_NUMBERS = 4 };

typedef struct combat_trace {
    int actor, target;      /* participants' indices, or -1 */
    event_source source;    /* what is being resolved, or the status that modifies it */
    uint32_t events_before; /* how many events this call had made by then */
    /* A sentence in which `#` stands for the next number and `~` for the next in thousandths.
     * `$` stands for `text`, which is valid only during the call. */
    const char *label;
    int64_t numbers[TRACE_MAX_NUMBERS];
    const char *text;
} combat_trace;

/* Appends the label with its numbers filled in. */
void combat_trace_describe(buffer *out, const combat_trace *trace);

#endif
