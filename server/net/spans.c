#include "server/net/spans.h"

#include <ctype.h>

bool span_is(span text, const char *expected)
{
    return span_take_prefix(&text, expected) && !text.length;
}

bool span_same_without_case(span left, span right)
{
    if (left.length != right.length)
        return false;
    for (size_t i = 0; i < left.length; i++)
        if (tolower((unsigned char)left.data[i]) != tolower((unsigned char)right.data[i]))
            return false;
    return true;
}

bool span_take_prefix(span *text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (text->length < length || (length && memcmp(text->data, prefix, length) != 0))
        return false;
    span_skip(text, length);
    return true;
}

bool span_take_suffix(span *text, const char *suffix)
{
    size_t length = strlen(suffix);
    if (text->length < length ||
        (length && memcmp(text->data + text->length - length, suffix, length) != 0))
        return false;
    text->length -= length;
    return true;
}

bool span_take_item(span *list, span *item)
{
    while (list->length && (list->data[0] == ',' || isblank((unsigned char)list->data[0])))
        span_skip(list, 1);
    if (!list->length)
        return false;
    const char *comma = memchr(list->data, ',', list->length);
    *item = (span){list->data, comma ? (size_t)(comma - list->data) : list->length};
    span_skip(list, item->length);
    while (isblank((unsigned char)item->data[item->length - 1]))
        item->length--;
    return true;
}

bool span_lists(span list, const char *item_without_case)
{
    for (span item; span_take_item(&list, &item);)
        if (span_same_without_case(item, span_of(item_without_case)))
            return true;
    return false;
}
