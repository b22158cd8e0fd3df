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
        outline->count = outline->open = outline->parts.count = 0;
    json_parts *parts = &outline->parts;
    while (outline->count && outline->marks[outline->count - 1].start >= at) {
        outline->count--;
        while (parts->count && parts->marks[parts->count - 1] >= outline->count)
            parts->count--;
    }
    while (outline->open && outline->open >= outline->count)
        outline->open = outline->marks[outline->open].size;
    reserve_marks(outline, 1);
}

void json_outline_open(json_outline *outline, size_t at)
{
    json_outline_add(outline, at);
    outline->marks[outline->count - 1].size = (uint32_t)outline->open;
    outline->open = outline->count - 1;
}

static const json_mark *find_part(const outlined_text *within, uint64_t fingerprint)
{
    for (size_t i = 0; within->parts && i < within->parts->count; i++)
        if (within->parts->fingerprints[i] == fingerprint)
            return within->marks + within->parts->marks[i];
    return NULL;
}

bool json_repeat_item(buffer *out, uint64_t fingerprint)
{
    json_outline *outline = out->outline;
    json_outline_prepare(outline, out->length);
    json_parts *parts = &outline->parts;
    if (parts->count < JSON_MAX_PARTS) {
        parts->fingerprints[parts->count] = fingerprint;
        parts->marks[parts->count++] = (uint32_t)outline->count;
    }
    const json_mark *old = find_part(&outline->previous, fingerprint);
    if (!old)
        return false;
    uint32_t count = old->size, shift = (uint32_t)out->length - old->start;
    reserve_marks(outline, count);
    json_mark *new = outline->marks + outline->count;
    for (uint32_t i = 0; i < count; i++)
        new[i] = (json_mark){old[i].start + shift, old[i].size};
    outline->count += count;
    outline->last_start = new[count - 1].start;
    buffer_add(out, outline->previous.text + old->start, old[count].start - 1 - old->start);
    buffer_add_char(out, ',');
    return true;
}
