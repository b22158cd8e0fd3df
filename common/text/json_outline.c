#include "common/text/json_outline.h"

void json_outline_rewind(json_outline *outline, size_t at)
{
    while (outline->count && outline->marks[outline->count - 1].start >= at)
        outline->count--;
    while (outline->open && outline->open >= outline->count)
        outline->open = outline->marks[outline->open].size;
    outline->last_start = outline->count ? outline->marks[outline->count - 1].start : 0;
}

void json_outline_open(json_outline *outline, size_t at)
{
    json_outline_add(outline, at);
    if (at > JSON_OUTLINE_MAX_BYTES)
        return;
    outline->marks[outline->count - 1].size = (uint16_t)outline->open;
    outline->open = outline->count - 1;
}

void json_outline_close(json_outline *outline, size_t at, size_t end)
{
    if (at <= outline->last_start)
        json_outline_rewind(outline, at);
    if (end > JSON_OUTLINE_MAX_BYTES)
        return;
    json_outline_add(outline, end);
    json_mark *opened = &outline->marks[outline->open];
    size_t parent = opened->size;
    opened->size = (uint16_t)(outline->count - outline->open);
    outline->open = parent;
}
