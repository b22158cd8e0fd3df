/* Strict UTF-8, and names as people type them. */
#ifndef ONCEMORE_TEXT_UTF8_H
#define ONCEMORE_TEXT_UTF8_H

#include <stdbool.h>

#include "common/text/buffer.h"

/* The length of the character at `text`; 0 if it is cut short, overlong or a surrogate. */
size_t utf8_decode(const char *text, size_t length, uint32_t *code);

void utf8_encode(buffer *out, uint32_t code);

/* C0, DEL, C1, the line and paragraph separators, and the controls that reorder text. */
bool utf8_is_control(uint32_t code);

/* Valid, and without a control character. */
bool utf8_is_printable(const char *text, size_t length);

/* Adds `text` with U+FFFD in place of each control character and invalid byte. */
void utf8_add_printable(buffer *out, const char *text, size_t length);

size_t utf8_count(const char *text);

/* How many bytes the first `characters` characters take. */
size_t utf8_prefix(const char *text, size_t characters);

/* Adds the form in which names compare: without case (Latin, Greek and Cyrillic), spaces, `_` or
 * `-`. */
void name_fold(buffer *out, const char *name);

bool name_equals(const char *left, const char *right);

#endif
