/* The building blocks of the stored formats: variable-length integers and counted bytes. */
#ifndef ONCEMORE_TEXT_BINARY_H
#define ONCEMORE_TEXT_BINARY_H

#include <stdbool.h>

#include "common/text/buffer.h"

enum { BINARY_INT_MAX_BYTES = 10 };

/* Zigzag, then seven bits a byte, lowest first. Returns the end. */
static inline char *binary_format_int(char *at, int64_t value)
{
    uint64_t rest = ((uint64_t)value << 1) ^ (value < 0 ? UINT64_MAX : 0);
    for (; rest >= 0x80; rest >>= 7)
        *at++ = (char)(rest | 0x80);
    *at = (char)rest;
    return at + 1;
}

static inline void binary_put_int(buffer *out, int64_t value)
{
    char *end = binary_format_int(buffer_reserve(out, BINARY_INT_MAX_BYTES), value);
    out->length = (size_t)(end - out->data);
}

/* The length, then the bytes. */
void binary_put_span(buffer *out, span bytes);
void binary_put_text(buffer *out, const char *text);

/* After the first read that is cut short or out of range, `failed` stays set and every read gives
 * its lowest allowed value, so a decoder may check once, at its end. */
typedef struct binary_reader {
    span rest;
    bool failed;
} binary_reader;

int64_t binary_get_int(binary_reader *in, int64_t min, int64_t max);
span binary_get_span(binary_reader *in);

/* Exactly `length` bytes, as buffer_add wrote them. */
void binary_get_bytes(binary_reader *in, void *bytes, size_t length);

/* Printable UTF-8 that fits `size` bytes with its NUL. */
void binary_get_text(binary_reader *in, char *text, size_t size);

/* A record may end with blocks, each a tag and counted bytes. They are
 * written in the order of their tags. What is left after the known ones comes from a later
 * release. */

/* Between these two, write the body; the second takes what the first returned. */
size_t binary_begin_block(buffer *out, int tag);
void binary_end_block(buffer *out, size_t start);

/* True if the next block has this tag. Read it from `body`, then call binary_finish_block. */
bool binary_get_block(binary_reader *in, int tag, binary_reader *body);

/* Fails `in` unless `body` was read whole and well. */
void binary_finish_block(binary_reader *in, const binary_reader *body);

#endif
