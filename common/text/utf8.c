#include "common/text/utf8.h"

#include <utf8proc.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, UTF8_MAX_BYTES = 4 };

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t utf8_decode(const char *text, size_t length, uint32_t *code)
{
    utf8proc_int32_t decoded;
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &decoded);
    *code = size > 0 ? (uint32_t)decoded : 0;
    return size > 0 ? (size_t)size : 0;
}

void utf8_encode(buffer *out, uint32_t code)
{
    utf8proc_uint8_t *end = (utf8proc_uint8_t *)buffer_reserve(out, UTF8_MAX_BYTES);
    out->length += (size_t)utf8proc_encode_char((utf8proc_int32_t)code, end);
}

bool utf8_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

bool utf8_is_printable(const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        uint32_t code;
        size_t size = utf8_decode(text + at, length - at, &code);
        if (!size || utf8_is_control(code))
            return false;
        at += size;
    }
    return true;
}

void utf8_add_printable(buffer *out, const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        uint32_t code;
        size_t size = utf8_decode(text + at, length - at, &code);
        utf8_encode(out, !size || utf8_is_control(code) ? REPLACEMENT_CHARACTER : code);
        at += size ? size : 1;
    }
}

size_t utf8_count(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += !is_continuation(*text);
    return count;
}

size_t utf8_prefix(const char *text, size_t characters)
{
    size_t at = 0;
    while (text[at] && (is_continuation(text[at]) || characters--))
        at++;
    return at;
}

/* Written out, because a stored pack's names must stay apart under every version of Unicode. */
static uint32_t lower_case(uint32_t code)
{
    if ((code >= 'A' && code <= 'Z') || (code >= 0xC0 && code <= 0xDE && code != 0xD7) ||
        (code >= 0x391 && code <= 0x3AB) || (code >= 0x410 && code <= 0x42F))
        return code + 0x20;
    if (code >= 0x400 && code <= 0x40F)
        return code + 0x50;
    if ((code >= 0x100 && code <= 0x137) || (code >= 0x14A && code <= 0x177))
        return code | 1;
    if ((code >= 0x139 && code <= 0x148) || (code >= 0x179 && code <= 0x17E))
        return code + (code & 1);
    return code == 0x3C2 ? 0x3C3 : code;
}

/* The next character that counts in a name; 0 at its end. */
static uint32_t next_folded(const char **name)
{
    while (**name) {
        uint32_t code;
        size_t size = utf8_decode(*name, strnlen(*name, UTF8_MAX_BYTES), &code);
        *name += size ? size : 1;
        if (!size)
            return REPLACEMENT_CHARACTER;
        if (code != ' ' && code != '_' && code != '-' && code != 0xA0)
            return lower_case(code);
    }
    return 0;
}

void name_fold(buffer *out, const char *name)
{
    for (uint32_t code = next_folded(&name); code; code = next_folded(&name))
        utf8_encode(out, code);
}

bool name_equals(const char *left, const char *right)
{
    for (;;) {
        uint32_t code = next_folded(&left);
        if (code != next_folded(&right))
            return false;
        if (!code)
            return true;
    }
}
