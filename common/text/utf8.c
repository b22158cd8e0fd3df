#include "common/text/utf8.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t utf8_decode(const char *text, size_t length, uint32_t *code)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = length ? (unsigned char)text[0] : 0;
    if (*code < 0x80)
        return length > 0;
    size_t size = *code >= 0xF0 ? 4 : *code >= 0xE0 ? 3 : 2;
    if (*code < 0xC0 || *code > 0xF7 || size > length)
        return 0;
    *code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(text[i]))
            return 0;
        *code = *code << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < lowest[size] || *code > 0x10FFFF || surrogate ? 0 : size;
}

void utf8_encode(buffer *out, uint32_t code)
{
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_add_char(out, (char)(leads[more] | code >> (6 * more)));
    while (more--)
        buffer_add_char(out, (char)(0x80 | (code >> (6 * more) & 0x3F)));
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

/* Written out, because towlower depends on the locale and a pack must not. */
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
        /* The NUL is no continuation byte, so decoding cannot pass it. */
        size_t size = utf8_decode(*name, 4, &code);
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
