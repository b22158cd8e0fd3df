/* Taking header text apart. */
#ifndef ONCEMORE_NET_SPANS_H
#define ONCEMORE_NET_SPANS_H

#include <stdbool.h>

#include "common/text/buffer.h"

static inline span span_of(const char *text)
{
    return (span){text, strlen(text)};
}

static inline void span_skip(span *text, size_t length)
{
    if (length)
        *text = (span){text->data + length, text->length - length};
}

bool span_is(span text, const char *expected);
bool span_contains(span text, const char *part);
bool span_same_without_case(span left, span right);

/* Each removes what it finds, and says whether it did. */
bool span_take_prefix(span *text, const char *prefix);
bool span_take_suffix(span *text, const char *suffix);

/* Takes the next part of a list, trimmed; false when none is left. */
bool span_take_part(span *list, char separator, span *part);

static inline bool span_take_item(span *list, span *item)
{
    return span_take_part(list, ',', item);
}

/* Adds a part of a URL as text; false unless that is printable. */
bool span_decode_percents(span encoded, buffer *out);

bool span_lists(span list, const char *item_without_case);

#endif
