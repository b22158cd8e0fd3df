/* Where each value of a JSON text lies. The writer notes this as it goes whenever its buffer has an
 * outline, so the text can be walked without being parsed, and no writer needs to know of it. A
 * writer may still take values back by lowering the buffer's length. */
#ifndef ONCEMORE_TEXT_JSON_OUTLINE_H
#define ONCEMORE_TEXT_JSON_OUTLINE_H

#include <stdbool.h>

#include "common/text/buffer.h"

/* A value with its key. An object or a list is followed by the marks of what it holds, and then by
 * one for its end. So a value always stops one byte before `(mark + mark->size)->start`. */
typedef struct json_mark {
    uint32_t start;
    uint32_t size; /* in marks; while it is open, the index of its parent */
} json_mark;

/* Starts zeroed, and follows any number of texts, one after another. free() its marks. */
typedef struct json_outline {
    json_mark *marks;
    size_t count, capacity, open;
    size_t last_start;
} json_outline;

/* Notes the marks of another text, which holds one or more values and is about to be added. */
void json_outline_append(json_outline *outline, size_t at, const json_mark *marks, size_t count);

/* The rest is for json_write.h. `at` is the text's length so far. */

/* Forgets the values from `at` on, and makes room for one more mark. */
void json_outline_prepare(json_outline *outline, size_t at);

ALWAYS_INLINE void json_outline_add(json_outline *outline, size_t at)
{
    if (__builtin_expect(at <= outline->last_start || outline->count == outline->capacity, 0))
        json_outline_prepare(outline, at);
    outline->marks[outline->count++] = (json_mark){(uint32_t)at, 1};
    outline->last_start = at;
}

ALWAYS_INLINE void json_outline_open(json_outline *outline, size_t at)
{
    json_outline_add(outline, at);
    outline->marks[outline->count - 1].size = (uint32_t)outline->open;
    outline->open = outline->count - 1;
}

/* `end` is just after the bracket. */
ALWAYS_INLINE void json_outline_close(json_outline *outline, size_t at, size_t end)
{
    if (at <= outline->last_start)
        json_outline_prepare(outline, at);
    json_outline_add(outline, end);
    json_mark *opened = &outline->marks[outline->open];
    size_t parent = opened->size;
    opened->size = (uint32_t)(outline->count - outline->open);
    outline->open = parent;
}

#endif
