/* Strict RFC 8259 in front of cJSON, which accepts much that is not JSON. */
#ifndef ONCEMORE_TEXT_JSON_READ_H
#define ONCEMORE_TEXT_JSON_READ_H

#include <cjson/cJSON.h>
#include <stdbool.h>

#include "common/text/buffer.h"

enum { JSON_MAX_NUMBER_BYTES = 63 }; /* cJSON reads no longer number */

typedef struct json_problem {
    const char *what;
    size_t offset;
} json_problem;

/* Also refuses duplicate keys, \u0000 and nesting past `max_depth`. Gives NULL and fills `problem`
 * on failure. For one thread at a time: cJSON keeps its last error in a global. */
cJSON *json_parse(span text, int max_depth, json_problem *problem);

/* A member of the outermost object as it was typed, since a double rounds long numbers. `object`
 * is what json_parse made of `text`. */
span json_source_of(span text, const cJSON *object, const cJSON *member);

/* Members by exact key. One that is missing or of another type gives NULL, "", the fallback or
 * false; `object` may be NULL. */
const cJSON *json_get(const cJSON *object, const char *key);
const char *json_get_text(const cJSON *object, const char *key);
int64_t json_get_int(const cJSON *object, const char *key, int64_t fallback);
bool json_get_bool(const cJSON *object, const char *key);

/* True for a number without a fraction that a double holds exactly, 3.0 included. */
bool json_as_int(const cJSON *value, int64_t *number);

#endif
