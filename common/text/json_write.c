#include "common/text/json_write.h"

#include <stdlib.h>

#include "common/text/alloc.h"

static const char hex_digits[] = "0123456789abcdef";

void json_add_escaped(buffer *out, const char *text, size_t length)
{
    char *at = buffer_reserve(out, length * 6);
    for (size_t i = 0; i < length; i++) {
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
