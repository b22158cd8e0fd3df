#include "common/text/json_outline.h"

#include "common/text/alloc.h"

void json_outline_prepare(json_outline *outline, size_t at)
{
    if (!at)
        outline->count = outline->open = 0;
    while (outline->count && outline->marks[outline->count - 1].start >= at)
        outline->count--;
    while (outline->open && outline->open >= outline->count)
        outline->open = outline->marks[outline->open].size;
    if (outline->count == outline->capacity) {
        outline->capacity = 2 * outline->capacity + 256;
        outline->marks = alloc_resize(outline->marks, outline->capacity * sizeof *outline->marks);
    }
}

void json_outline_open(json_outline *outline, size_t at)
{
    json_outline_add(outline, at);
    outline->marks[outline->count - 1].size = (uint32_t)outline->open;
    outline->open = outline->count - 1;
}
