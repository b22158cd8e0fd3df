/* RFC 6902 operations between two outlined texts. It parses nothing: it passes over equal runs of
 * bytes, and the outlines say which value holds the first byte that differs. */
#ifndef ONCEMORE_PROTOCOL_PATCH_OPERATIONS_H
#define ONCEMORE_PROTOCOL_PATCH_OPERATIONS_H

#include "common/text/json_outline.h"

typedef struct outlined_value {
    const char *text; /* the whole text, which the marks count from */
    const json_mark *mark;
} outlined_value;

/* Adds each operation as a list item. Both values are objects. `path` is scratch space. */
void add_operations(buffer *out, buffer *path, outlined_value before, outlined_value after);

#endif
