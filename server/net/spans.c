#include "server/net/spans.h"

#include <ctype.h>
#include <sodium.h>

#include "common/text/utf8.h"

bool span_is(span text, const char *expected)
{
    return span_take_prefix(&text, expected) && !text.length;
}

bool span_contains(span text, const char *part)
{
    return text.length && memmem(text.data, text.length, part, strlen(part));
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

bool span_take_part(span *list, char separator, span *part)
{
    while (list->length && (list->data[0] == separator || isblank((unsigned char)list->data[0])))
        span_skip(list, 1);
    if (!list->length)
        return false;
    const char *end = memchr(list->data, separator, list->length);
    *part = (span){list->data, end ? (size_t)(end - list->data) : list->length};
    span_skip(list, part->length);
    while (isblank((unsigned char)part->data[part->length - 1]))
        part->length--;
    return true;
}

bool span_decode_percents(span encoded, buffer *out)
{
    for (size_t at = 0; at < encoded.length; at++) {
        unsigned char byte = (unsigned char)encoded.data[at];
        if (byte == '%') {
            if (encoded.length - at < 3 ||
                sodium_hex2bin(&byte, 1, encoded.data + at + 1, 2, NULL, NULL, NULL) != 0)
                return false;
            at += 2;
        }
        buffer_add_char(out, (char)byte);
    }
    return utf8_is_printable(buffer_text(out), out->length);
}

bool span_lists(span list, const char *item_without_case)
{
    for (span item; span_take_item(&list, &item);)
        if (span_same_without_case(item, span_of(item_without_case)))
            return true;
    return false;
}
