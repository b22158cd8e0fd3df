/* Picks a few values out of a JSON text without building a tree: a bot needs a tenth of a dump.
 * A value is a pointer to its first byte in text that ends with a NUL. Every function takes NULL
 * for "absent", and gives it for text that is broken. */
#ifndef ONCEMORE_LOAD_SKIM_H
#define ONCEMORE_LOAD_SKIM_H

#include <stdbool.h>

#include "common/text/buffer.h"

const char *skim_member(const char *object, const char *key);
const char *skim_first(const char *list);
const char *skim_next(const char *item);
const char *skim_item(const char *list, int64_t index);

/* The value as it is written; empty if absent. */
span skim_source(const char *value);

int64_t skim_int(const char *value, int64_t fallback);
bool skim_is_true(const char *value);
bool skim_is(const char *value, const char *text);

/* A string's printable ASCII, cut to fit: enough for codes, tokens and addresses. */
void skim_text(const char *value, char *text, size_t size);

#endif
