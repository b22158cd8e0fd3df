#include "common/content/encoding.h"

#include <stdbool.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"

enum { BYTE_ORDER_MARK = 0xFEFF, LAST_CHARACTER = 0x10FFFF };

typedef struct wide_encoding {
    size_t unit_bytes;
    bool big_endian;
} wide_encoding;

static uint32_t unit_at(span bytes, size_t at, wide_encoding encoding)
{
    if (at + encoding.unit_bytes > bytes.length)
        return UINT32_MAX;
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.unit_bytes; i++) {
        size_t byte = encoding.big_endian ? i : encoding.unit_bytes - 1 - i;
        unit = unit << 8 | (unsigned char)bytes.data[at + byte];
    }
    return unit;
}

static void convert(span bytes, wide_encoding encoding, buffer *out)
{
    for (size_t at = 0; at < bytes.length; at += encoding.unit_bytes) {
        uint32_t code = unit_at(bytes, at, encoding);
        uint32_t next = unit_at(bytes, at + encoding.unit_bytes, encoding);
        if (code >= 0xD800 && code <= 0xDBFF && next >= 0xDC00 && next <= 0xDFFF) {
            code = 0x10000 + ((code - 0xD800) << 10) + (next - 0xDC00);
            at += encoding.unit_bytes;
        }
        if (code > LAST_CHARACTER)
            buffer_add_text(out, "\xFF");
        else
            utf8_encode(out, code);
    }
}

span encoding_to_utf8(span bytes, buffer *converted)
{
    static const wide_encoding candidates[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        /* JSON starts with an ASCII character, which shows the encoding when no mark does. */
        uint32_t first = unit_at(bytes, 0, candidates[i]);
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) {
            converted->length = 0;
            convert(bytes, candidates[i], converted);
            return buffer_span(converted);
        }
    }
    return bytes;
}

span without_byte_order_mark(span text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    size_t length = strlen(mark);
    bool has_mark = text.length >= length && memcmp(text.data, mark, length) == 0;
    return has_mark ? (span){text.data + length, text.length - length} : text;
}
