#include "common/content/encoding.h"

#include <iconv.h>
#include <stdbool.h>

#include "common/text/alloc.h"

static bool starts_with(span text, span start)
{
    return text.length >= start.length && memcmp(text.data, start.data, start.length) == 0;
}

static span convert(span bytes, const char *encoding, buffer *out)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return bytes;
    char *from = (char *)bytes.data;
    size_t left = bytes.length, room = 2 * bytes.length;
    out->length = 0;
    char *to = buffer_reserve(out, room);
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    out->length = (size_t)(to - out->data);
    if (left)
        buffer_add_text(out, "\xFF");
    return buffer_span(out);
}

span encoding_to_utf8(span bytes, buffer *converted)
{
    static const struct {
        span mark;
        const char *name;
    } encodings[] = {{{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                     {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
                     {{"\xFF\xFE", 2}, "UTF-16LE"},
                     {{"\xFE\xFF", 2}, "UTF-16BE"}};
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        if (starts_with(bytes, encodings[i].mark))
            return convert(bytes, encodings[i].name, converted);
    return bytes;
}

span without_byte_order_mark(span text)
{
    static const span mark = {"\xEF\xBB\xBF", 3};
    return starts_with(text, mark) ? (span){text.data + mark.length, text.length - mark.length}
                                   : text;
}
