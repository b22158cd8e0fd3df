#include "common/text/binary.h"

#include "common/text/utf8.h"

void binary_put_span(buffer *out, span bytes)
{
    binary_put_int(out, (int64_t)bytes.length);
    buffer_add(out, bytes.data, bytes.length);
}

void binary_put_text(buffer *out, const char *text)
{
    binary_put_span(out, (span){text, strlen(text)});
}

static span take(binary_reader *in, size_t length)
{
    if (in->failed || length > in->rest.length) {
        in->failed = true;
        return (span){"", 0};
    }
    span taken = {in->rest.data, length};
    in->rest = (span){in->rest.data + length, in->rest.length - length};
    return taken;
}

int64_t binary_get_int(binary_reader *in, int64_t min, int64_t max)
{
    uint64_t bits = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        unsigned char byte = (unsigned char)take(in, 1).data[0];
        bits |= (uint64_t)(byte & 0x7F) << shift;
        if (byte & 0x80)
            continue;
        int64_t value = (int64_t)((bits >> 1) ^ (0 - (bits & 1)));
        if (!in->failed && value >= min && value <= max)
            return value;
        break;
    }
    in->failed = true;
    return min;
}

span binary_get_span(binary_reader *in)
{
    return take(in, (size_t)binary_get_int(in, 0, INT32_MAX));
}

void binary_get_bytes(binary_reader *in, void *bytes, size_t length)
{
    span taken = take(in, length);
    if (in->failed)
        memset(bytes, 0, length);
    else
        memcpy(bytes, taken.data, length);
}

void binary_get_text(binary_reader *in, char *text, size_t size)
{
    span taken = binary_get_span(in);
    if (taken.length >= size || !utf8_is_printable(taken.data, taken.length)) {
        in->failed = true;
        taken.length = 0;
    }
    memcpy(text, taken.data, taken.length);
    text[taken.length] = '\0';
}

size_t binary_begin_block(buffer *out, int tag)
{
    binary_put_int(out, tag);
    return out->length;
}

void binary_end_block(buffer *out, size_t start)
{
    size_t length = out->length - start;
    char count[BINARY_INT_MAX_BYTES];
    size_t count_bytes = (size_t)(binary_format_int(count, (int64_t)length) - count);
    buffer_reserve(out, count_bytes);
    memmove(out->data + start + count_bytes, out->data + start, length);
    memcpy(out->data + start, count, count_bytes);
    out->length += count_bytes;
}

bool binary_get_block(binary_reader *in, int tag, binary_reader *body)
{
    binary_reader ahead = *in;
    binary_get_int(&ahead, tag, tag);
    if (ahead.failed)
        return false;
    *in = ahead;
    *body = (binary_reader){.rest = binary_get_span(in)};
    return !in->failed;
}

void binary_finish_block(binary_reader *in, const binary_reader *body)
{
    in->failed |= body->failed || body->rest.length;
}
