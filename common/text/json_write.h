/* An append-only JSON writer. Every value is followed by a comma, which closing takes back, so it
 * keeps no state. `key` is written as it is; NULL stands for a list item or the whole document. */
#ifndef ONCEMORE_TEXT_JSON_WRITE_H
#define ONCEMORE_TEXT_JSON_WRITE_H

#include <stdbool.h>

#include "common/text/json_outline.h"

/* The inside of a JSON string; `text` must be UTF-8. */
void json_add_escaped(buffer *out, const char *text, size_t length);

/* Writes the key and leaves room for `extra` bytes after it. */
ALWAYS_INLINE char *json_add_key(buffer *out, const char *key, size_t extra)
{
    if (!key)
        return buffer_reserve(out, extra);
    size_t length = strlen(key);
    char *at = buffer_reserve(out, length + 3 + extra);
    at[0] = '"';
    memcpy(at + 1, key, length);
    at[length + 1] = '"';
    at[length + 2] = ':';
    return at + length + 3;
}

/* After json_key, the value began with that key. */
ALWAYS_INLINE size_t json_value_start(const buffer *out, const char *key)
{
    bool has_key = !key && out->length && out->data[out->length - 1] == ':';
    return has_key ? out->outline->last_start : out->length;
}

ALWAYS_INLINE char *json_begin_value(buffer *out, const char *key, size_t extra)
{
    if (out->outline)
        json_outline_add(out->outline, json_value_start(out, key));
    return json_add_key(out, key, extra);
}

ALWAYS_INLINE void json_end_with(buffer *out, char *at, char last)
{
    *at = last;
    out->length = (size_t)(at + 1 - out->data);
}

ALWAYS_INLINE void json_key(buffer *out, const char *key)
{
    char *at = json_begin_value(out, key, 0);
    out->length = (size_t)(at - out->data);
}

ALWAYS_INLINE void json_open(buffer *out, const char *key, char bracket)
{
    if (out->outline)
        json_outline_open(out->outline, json_value_start(out, key));
    json_end_with(out, json_add_key(out, key, 1), bracket);
}

ALWAYS_INLINE void json_object(buffer *out, const char *key)
{
    json_open(out, key, '{');
}

ALWAYS_INLINE void json_list(buffer *out, const char *key)
{
    json_open(out, key, '[');
}

void json_close(buffer *out, char bracket);

ALWAYS_INLINE void json_end_object(buffer *out)
{
    json_close(out, '}');
}

ALWAYS_INLINE void json_end_list(buffer *out)
{
    json_close(out, ']');
}

/* Closes the outermost object. */
ALWAYS_INLINE void json_end_document(buffer *out)
{
    json_end_object(out);
    out->length--;
}

ALWAYS_INLINE void json_int(buffer *out, const char *key, int64_t value)
{
    char *at = json_begin_value(out, key, INT_TEXT_BYTES + 1);
    if (value >= 0 && value < 10)
        *at++ = (char)('0' + value);
    else
        at = format_int(at, value);
    json_end_with(out, at, ',');
}

ALWAYS_INLINE void json_milli(buffer *out, const char *key, int64_t thousandths)
{
    if (thousandths % 1000 == 0) {
        json_int(out, key, thousandths / 1000);
        return;
    }
    json_key(out, key);
    buffer_add_milli(out, thousandths);
    buffer_add_char(out, ',');
}

/* `json` is a value that is already serialised. */
ALWAYS_INLINE void json_raw(buffer *out, const char *key, const char *json, size_t length)
{
    char *at = json_begin_value(out, key, length + 1);
    memcpy(at, json, length);
    json_end_with(out, at + length, ',');
}

ALWAYS_INLINE void json_bool(buffer *out, const char *key, bool value)
{
    if (value)
        json_raw(out, key, "true", 4);
    else
        json_raw(out, key, "false", 5);
}

/* Between these two, add text that is escaped or needs no escaping. */
ALWAYS_INLINE void json_begin_string(buffer *out, const char *key)
{
    json_end_with(out, json_begin_value(out, key, 1), '"');
}

ALWAYS_INLINE void json_end_string(buffer *out)
{
    buffer_add(out, "\",", 2);
}

ALWAYS_INLINE void json_string(buffer *out, const char *key, const char *text)
{
    json_begin_string(out, key);
    json_add_escaped(out, text, strlen(text));
    json_end_string(out);
}

/* For the program's own words, which need no escaping. */
ALWAYS_INLINE void json_word(buffer *out, const char *key, const char *word)
{
    json_begin_string(out, key);
    buffer_add_text(out, word);
    json_end_string(out);
}

/* Between these two, add any printable text; the second takes what the first returned. */
ALWAYS_INLINE size_t json_begin_plain_text(buffer *out, const char *key)
{
    json_begin_string(out, key);
    return out->length;
}

void json_end_plain_text(buffer *out, size_t start);

void json_hex(buffer *out, const char *key, const uint8_t *bytes, size_t length);

#endif
