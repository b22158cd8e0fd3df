#include "protocol/patch/patcher.h"

#include <sodium.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/json_write.h"

/* So that a state which grows a little does not move its block each time. */
enum { SPARE_BYTES = 128 };

struct patch_base {
    dump_layout layout;
    size_t capacity, text_length;
    char text[];
};

void patcher_begin(patcher *patcher, int64_t seq)
{
    if (patcher)
        patcher->layout = (dump_layout){.seq = seq};
}

static text_mark add_mark(patcher *patcher, const buffer *out, size_t start)
{
    text_mark mark = {(uint32_t)start, (uint32_t)out->length - 1}; /* without its comma */
    if (patcher->layout.mark_count < TEXT_MAX_MARKS)
        patcher->layout.marks[patcher->layout.mark_count++] = mark;
    return mark;
}

static size_t after_key(const char *text, size_t start)
{
    while (text[start++] != ':') {
    }
    return start;
}

void patcher_note(patcher *patcher, const buffer *out, size_t start)
{
    if (patcher && out->length > start)
        add_mark(patcher, out, after_key(out->data, start));
}

void patcher_note_turns(patcher *patcher, const buffer *out, size_t start)
{
    if (patcher)
        patcher->layout.turns = add_mark(patcher, out, after_key(out->data, start));
}

/* Of all that write_participant reads, which is gathered in `out`. */
static uint64_t fingerprint_of(buffer *out, const battle *battle, const seat_names *names,
                               int index, int64_t now_ms)
{
    const participant *who = &battle->participants[index];
    out->length = 0;
    buffer_add(out, who, offsetof(participant, statuses));
    buffer_add(out, who->statuses, who->status_count * sizeof *who->statuses);
    buffer_add(out, who->properties, who->property_count * sizeof *who->properties);
    dice_view dice;
    memset(&dice, 0, sizeof dice);
    if (dice_view_of_participant(battle, index, now_ms, &dice))
        buffer_add(out, &dice, sizeof dice);
    add_participant_name(out, battle, names, index);
    uint64_t fingerprint;
    crypto_shorthash((uint8_t *)&fingerprint, (const uint8_t *)out->data, out->length,
                     battle->pack->hash);
    return fingerprint;
}

/* Empty unless it was written from the same values. */
static span last_text_of(const patch_base *base, int index, uint64_t fingerprint)
{
    if (!base || index >= base->layout.participant_count ||
        base->layout.fingerprints[index] != fingerprint)
        return (span){0};
    text_mark mark = base->layout.participants[index];
    return (span){base->text + mark.start, mark.end - mark.start};
}

void patcher_write_participants(patcher *patcher, buffer *out, const battle *battle,
                                const seat_names *names, int64_t now_ms, const dump_detail *detail)
{
    if (!patcher || detail != &full_detail) {
        write_participants(out, battle, names, now_ms, detail);
        return;
    }
    dump_layout *layout = &patcher->layout;
    size_t list_start = out->length;
    json_list(out, "participants");
    for (int index = 0; index < battle->participant_count; index++) {
        layout->fingerprints[index] =
            fingerprint_of(&patcher->source, battle, names, index, now_ms);
        span last = last_text_of(*patcher->base, index, layout->fingerprints[index]);
        size_t start = out->length;
        if (last.length)
            json_raw(out, NULL, last.data, last.length);
        else
            write_participant(out, battle, names, index, now_ms, detail);
        layout->participants[index] = add_mark(patcher, out, start);
    }
    layout->participant_count = battle->participant_count;
    json_end_list(out);
    patcher_note(patcher, out, list_start);
}

int64_t patch_base_seq(const patch_base *base)
{
    return base ? base->layout.seq : -1;
}

/* `state` is a message's third and last member. */
static span state_within(const char *message, size_t length)
{
    const char *start = memchr(message + 1, '{', length - 1);
    return (span){start, (size_t)(message + length - 1 - start)};
}

static void write_patch(patcher *patcher, span state)
{
    const patch_base *base = *patcher->base;
    marked_text before = {base->text, base->layout.marks, base->layout.mark_count};
    marked_text after = {state.data, patcher->layout.marks, patcher->layout.mark_count};
    buffer *out = &patcher->message;
    buffer_add_text(out, "{\"type\":\"patch\",");
    json_int(out, "seq", patcher->layout.seq);
    json_int(out, "base", base->layout.seq);
    json_list(out, "patch");
    add_difference(out, &before, state_within(base->text, base->text_length), &after,
                   state_within(state.data, state.length));
    json_end_list(out);
    json_end_document(out);
}

/* In the base, turns that were not empty become a number, which the next list will replace. */
static void keep_as_base(patcher *patcher, span state)
{
    text_mark cut = patcher->layout.turns;
    if (cut.end - cut.start <= strlen("[]"))
        cut = (text_mark){(uint32_t)state.length - 1, (uint32_t)state.length};
    uint32_t dropped = cut.end - cut.start - 1;
    size_t size = state.length - dropped;
    patch_base *base = *patcher->base;
    if (!base || base->capacity < size || base->capacity > 2 * size + SPARE_BYTES) {
        free(base);
        base = *patcher->base = alloc_resize(NULL, sizeof *base + size + SPARE_BYTES);
        base->capacity = size + SPARE_BYTES;
    }
    base->layout = patcher->layout;
    base->text_length = size;
    memcpy(base->text, state.data, cut.start + 1);
    memcpy(base->text + cut.start + 1, state.data + cut.end, state.length - cut.end);
    if (!dropped)
        return;
    base->text[cut.start] = '0';
    for (int i = 0; i < base->layout.mark_count; i++) {
        text_mark *mark = &base->layout.marks[i];
        mark->start -= mark->start > cut.start ? dropped : 0;
        mark->end -= mark->end > cut.start ? dropped : 0;
    }
}

span patcher_finish(patcher *patcher, span state)
{
    patcher->message.length = 0;
    if (*patcher->base)
        write_patch(patcher, state);
    keep_as_base(patcher, state);
    return patcher->message.length < state.length ? buffer_span(&patcher->message) : (span){0};
}

void patcher_free(patcher *patcher)
{
    buffer_free(&patcher->source);
    buffer_free(&patcher->message);
}
