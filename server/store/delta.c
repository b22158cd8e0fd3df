/* A delta is a run of steps: counted new bytes, a length to copy, and where to copy from, relative
 * to the place being written. A length of 0 ends it. */
#include "server/store/delta.h"

enum { WORD = sizeof(uint64_t), MAX_SHIFT = 4, SHORT_BYTES = 3, NEAR_BYTES = 32 };

static uint64_t word_at(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static bool has_word(span bytes, int64_t at, uint64_t word)
{
    return at >= 0 && (size_t)at + WORD <= bytes.length && word_at(bytes.data + at) == word;
}

/* Numbers that grow or shrink move what follows by a few bytes, and the tail lines up by its end.
 */
static bool find_shift(span before, span after, size_t at, bool look_around, int64_t *shift)
{
    uint64_t word = word_at(after.data + at);
    int64_t place = (int64_t)at, by_end = (int64_t)before.length - (int64_t)after.length;
    if (has_word(before, place + *shift, word))
        return true;
    if (has_word(before, place + by_end, word)) {
        *shift = by_end;
        return true;
    }
    for (int64_t near = *shift - MAX_SHIFT; look_around && near <= *shift + MAX_SHIFT; near++)
        if (has_word(before, place + near, word)) {
            *shift = near;
            return true;
        }
    return false;
}

void delta_put(buffer *out, span before, span after)
{
    size_t told = 0;
    int64_t shift = 0;
    for (size_t at = 0; before.length && at + WORD <= after.length;) {
        /* Most changes are to a short number, after which all is where it was. */
        size_t fresh = at - told;
        if (!find_shift(before, after, at, fresh > SHORT_BYTES && fresh < NEAR_BYTES, &shift)) {
            at++;
            continue;
        }
        size_t from = (size_t)((int64_t)at + shift);
        size_t left = after.length - at, available = before.length - from;
        size_t length =
            common_length(before.data + from, after.data + at, left < available ? left : available);
        binary_put_span(out, (span){after.data + told, at - told});
        binary_put_int(out, (int64_t)length);
        binary_put_int(out, shift);
        told = at += length;
    }
    binary_put_span(out, told ? (span){after.data + told, after.length - told} : after);
    binary_put_int(out, 0);
}

void delta_get(binary_reader *in, span before, buffer *after)
{
    after->length = 0;
    for (;;) {
        span fresh = binary_get_span(in);
        buffer_add(after, fresh.data, fresh.length);
        int64_t length = binary_get_int(in, 0, (int64_t)before.length), at = (int64_t)after->length;
        if (!length)
            return;
        int64_t from = at + binary_get_int(in, -at, (int64_t)before.length - length - at);
        buffer_add(after, before.data + from, (size_t)length);
    }
}
