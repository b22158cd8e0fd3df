#include "common/text/json_outline.h"

#include "common/text/alloc.h"

static void reserve_marks(json_outline *outline, size_t extra)
{
    if (outline->count + extra <= outline->capacity)
        return;
    outline->capacity = 2 * (outline->count + extra);
    outline->marks = alloc_resize(outline->marks, outline->capacity * sizeof *outline->marks);
}

void json_outline_prepare(json_outline *outline, size_t at)
{
    if (!at)
        outline->count = outline->open = 0;
    while (outline->count && outline->marks[outline->count - 1].start >= at)
        outline->count--;
    while (outline->open && outline->open >= outline->count)
        outline->open = outline->marks[outline->open].size;
    reserve_marks(outline, 1);
}

void json_outline_append(json_outline *outline, size_t at, const json_mark *marks, size_t count)
{
    if (at <= outline->last_start)
        json_outline_prepare(outline, at);
    reserve_marks(outline, count);
    json_mark *added = outline->marks + outline->count;
    for (size_t i = 0; i < count; i++)
        added[i] = (json_mark){marks[i].start + (uint32_t)at, marks[i].size};
    outline->count += count;
    outline->last_start = added[count - 1].start;
}
