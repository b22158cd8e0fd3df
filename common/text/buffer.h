/* A growing run of bytes. A zeroed buffer is an empty one. */
#ifndef ONCEMORE_TEXT_BUFFER_H
#define ONCEMORE_TEXT_BUFFER_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Forced, so that the length of a literal argument is known when compiling. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef struct span {
    const char *data;
    size_t length;
} span;

typedef struct buffer {
    char *data;
    size_t length, capacity;
    struct json_outline *outline; /* see json_outline.h; nearly always NULL */
} buffer;

void buffer_grow(buffer *out, size_t extra);
void buffer_free(buffer *out);

/* Room for `extra` more bytes; the caller writes them and then raises `length`. */
ALWAYS_INLINE char *buffer_reserve(buffer *out, size_t extra)
{
    if (__builtin_expect(out->capacity - out->length <= extra, 0))
        buffer_grow(out, extra);
    return out->data + out->length;
}

ALWAYS_INLINE void buffer_add(buffer *out, const void *bytes, size_t length)
{
    if (length)
        memcpy(buffer_reserve(out, length), bytes, length);
    out->length += length;
}

ALWAYS_INLINE void buffer_add_text(buffer *out, const char *text)
{
    buffer_add(out, text, strlen(text));
}

ALWAYS_INLINE void buffer_add_char(buffer *out, char byte)
{
    *buffer_reserve(out, 1) = byte;
    out->length++;
}

enum { INT_TEXT_BYTES = 21 };

/* Writes at most INT_TEXT_BYTES and returns the end. */
char *format_int(char *at, int64_t value);

void buffer_add_int(buffer *out, int64_t value);

/* Thousandths as a decimal without trailing zeros: 2500 is 2.5. */
void buffer_add_milli(buffer *out, int64_t thousandths);

void buffer_add_format(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Forgets the first `length` bytes. */
void buffer_drop_front(buffer *out, size_t length);

/* The contents with a NUL after them, which `length` does not count. */
const char *buffer_text(buffer *out);

/* How many of the first `limit` bytes are the same, up to the first that differs. */
size_t common_length(const char *one, const char *other, size_t limit);

static inline span buffer_span(const buffer *in)
{
    return (span){in->data, in->length};
}

#endif
