/* Puts saved values in place of the `$name` strings of a step. */
#ifndef ONCEMORE_SCENARIO_VALUES_H
#define ONCEMORE_SCENARIO_VALUES_H

#include "common/text/json_read.h"

/* A copy of `source` with its names, `$lower` and `$repeat` worked out; NULL, with a line in
 * `problem`, if one cannot be. */
cJSON *values_expand(const cJSON *source, const cJSON *saved, buffer *problem);

#endif
