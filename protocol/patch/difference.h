/* RFC 6902 operations between two texts from our own JSON writer. It builds no tree: equal runs of
 * bytes are passed over, and only what differs is walked. Keys are short and need no escaping. */
#ifndef ONCEMORE_PROTOCOL_PATCH_DIFFERENCE_H
#define ONCEMORE_PROTOCOL_PATCH_DIFFERENCE_H

#include <stdbool.h>

#include "common/text/buffer.h"

enum { TEXT_MAX_MARKS = 32 };

typedef struct text_mark {
    uint32_t start, end;
} text_mark;

/* The marks say where some large values lie, which spares looking for their ends. */
typedef struct marked_text {
    const char *text;
    const text_mark *marks;
    int mark_count;
} marked_text;

/* Adds each operation as a list item. Both values are objects within their texts. */
void add_difference(buffer *out, const marked_text *before, span old, const marked_text *after,
                    span new);

#endif
