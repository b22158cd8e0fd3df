#include "common/text/json_write.h"

#include <stdlib.h>

#include "common/text/alloc.h"

static const char hex_digits[] = "0123456789abcdef";

/* Tests eight bytes at once: a subtraction borrows from the top bit of a byte that is too low. */
static bool any_needs_escape(uint64_t bytes)
{
    const uint64_t each = UINT64_MAX / 255;
    uint64_t borrows =
        (bytes - each * 0x20) | ((bytes ^ each * '"') - each) | ((bytes ^ each * '\\') - each);
    return borrows & ~bytes & each * 0x80;
}

void json_add_escaped(buffer *out, const char *text, size_t length)
{
    char *at = buffer_reserve(out, length * 6);
    size_t i = 0;
    for (uint64_t bytes; i + sizeof bytes <= length; i += sizeof bytes) {
        memcpy(&bytes, text + i, sizeof bytes);
        if (any_needs_escape(bytes))
            break;
        at = mempcpy(at, &bytes, sizeof bytes);
    }
    for (; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte < 0x20) {
            const char escape[] = {
                '\\', 'u', '0', '0', hex_digits[byte >> 4], hex_digits[byte & 15]};
            memcpy(at, escape, sizeof escape);
            at += sizeof escape;
            continue;
        }
        if (byte == '"' || byte == '\\')
            *at++ = '\\';
        *at++ = (char)byte;
    }
    out->length = (size_t)(at - out->data);
}

void json_close(buffer *out, char bracket)
{
    char *at = buffer_reserve(out, 2);
    at -= at[-1] == ',';
    if (out->outline)
        json_outline_close(out->outline, out->length, (size_t)(at + 1 - out->data));
    *at = bracket;
    json_end_with(out, at + 1, ',');
}

void json_end_plain_text(buffer *out, size_t start)
{
    if (strpbrk(buffer_text(out) + start, "\"\\")) {
        size_t length = out->length - start;
        char *plain = alloc_copy(out->data + start, length);
        out->length = start;
        json_add_escaped(out, plain, length);
        free(plain);
    }
    json_end_string(out);
}

void json_hex(buffer *out, const char *key, const uint8_t *bytes, size_t length)
{
    json_begin_string(out, key);
    char *at = buffer_reserve(out, length * 2);
    for (size_t i = 0; i < length; i++) {
        *at++ = hex_digits[bytes[i] >> 4];
        *at++ = hex_digits[bytes[i] & 15];
    }
    out->length += length * 2;
    json_end_string(out);
}
