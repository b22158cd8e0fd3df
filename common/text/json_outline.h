/* Where each value of a JSON text lies. The writer notes this as it goes whenever its buffer has an
 * outline, so the text can be walked without being parsed, and no writer needs to know of it. A
 * writer may still take values back by lowering the buffer's length. */
#ifndef ONCEMORE_TEXT_JSON_OUTLINE_H
#define ONCEMORE_TEXT_JSON_OUTLINE_H

#include "common/text/buffer.h"

enum { JSON_OUTLINE_MAX_BYTES = UINT16_MAX - 1 }; /* what lies beyond is not noted */

/* A value with its key. An object or a list is followed by the marks of what it holds, and then by
 * one for its end. So a value always stops one byte before `(mark + mark->size)->start`. */
typedef struct json_mark {
    uint16_t start;
    uint16_t size; /* in marks; while it is open, the index of its parent */
} json_mark;

/* Starts zeroed, and follows any number of texts, one after another. */
typedef struct json_outline {
    size_t count, open;
    size_t last_start;
    json_mark marks[JSON_OUTLINE_MAX_BYTES + 1];
} json_outline;

/* For json_write.h. `at` is the text's length so far. */
void json_outline_rewind(json_outline *outline, size_t at);
void json_outline_open(json_outline *outline, size_t at);
void json_outline_close(json_outline *outline, size_t at, size_t end);

ALWAYS_INLINE void json_outline_add(json_outline *outline, size_t at)
{
    if (__builtin_expect(at <= outline->last_start, 0))
        json_outline_rewind(outline, at);
    if (__builtin_expect(at > JSON_OUTLINE_MAX_BYTES, 0))
        return;
    outline->marks[outline->count++] = (json_mark){(uint16_t)at, 1};
    outline->last_start = at;
}

#endif
