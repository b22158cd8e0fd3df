#include "common/text/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"

void buffer_grow(buffer *out, size_t extra)
{
    size_t needed = out->length + extra + 1;
    size_t capacity = out->capacity ? out->capacity * 2 : 64;
    out->capacity = capacity > needed ? capacity : needed;
    out->data = alloc_resize(out->data, out->capacity);
}

void buffer_free(buffer *out)
{
    free(out->data);
    *out = (buffer){0};
}

char *format_int(char *at, int64_t value)
{
    uint64_t rest = (uint64_t)value;
    if (value < 0) {
        *at++ = '-';
        rest = 0 - rest;
    }
    if (rest < 10) {
        *at = (char)('0' + rest);
        return at + 1;
    }
    char *end = at + 2;
    for (uint64_t bound = 100; rest >= bound; bound *= 10)
        end++;
    for (char *digit = end; digit > at; rest /= 10)
        *--digit = (char)('0' + rest % 10);
    return end;
}

void buffer_add_int(buffer *out, int64_t value)
{
    char *end = format_int(buffer_reserve(out, INT_TEXT_BYTES), value);
    out->length = (size_t)(end - out->data);
}

void buffer_add_milli(buffer *out, int64_t thousandths)
{
    if (thousandths < 0 && thousandths > -1000)
        buffer_add_char(out, '-');
    buffer_add_int(out, thousandths / 1000);
    int fraction = abs((int)(thousandths % 1000));
    if (fraction)
        buffer_add_char(out, '.');
    for (int place = 100; fraction; place /= 10) {
        buffer_add_char(out, (char)('0' + fraction / place));
        fraction %= place;
    }
}

void buffer_add_format(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0)
        return;
    va_start(arguments, format);
    vsnprintf(buffer_reserve(out, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
    out->length += (size_t)length;
}

void buffer_drop_front(buffer *out, size_t length)
{
    out->length -= length;
    if (length && out->length)
        memmove(out->data, out->data + length, out->length);
}

const char *buffer_text(buffer *out)
{
    *buffer_reserve(out, 0) = '\0';
    return out->data;
}

size_t common_length(const char *one, const char *other, size_t limit)
{
    enum { BLOCK = 32, WORD = 8 };
    size_t length = 0;
    while (length + BLOCK <= limit && memcmp(one + length, other + length, BLOCK) == 0)
        length += BLOCK;
    while (length + WORD <= limit && memcmp(one + length, other + length, WORD) == 0)
        length += WORD;
    while (length < limit && one[length] == other[length])
        length++;
    return length;
}
