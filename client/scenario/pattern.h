/* What a scenario expects of a value: a subset of it, with a few `$` operators. */
#ifndef ONCEMORE_SCENARIO_PATTERN_H
#define ONCEMORE_SCENARIO_PATTERN_H

#include "common/text/json_read.h"

/* Adds three lines to `diff` for each place where `value` (NULL if absent) does not fit, naming it
 * from `name` down. `$save` writes to the object `saved`. */
bool pattern_match(const cJSON *pattern, const cJSON *value, const char *name, cJSON *saved,
                   buffer *diff);

/* False, with words in `problem`, if an operator is unknown or has the wrong kind of operand. */
bool pattern_is_valid(const cJSON *pattern, buffer *problem);

/* JSON on one line, cut short if it is long, and safe for a terminal. */
void pattern_describe(buffer *out, const cJSON *value);

/* Sets a member to a copy of `value`. */
void object_set(cJSON *object, const char *key, const cJSON *value);

#endif
