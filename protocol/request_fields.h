/* One field of a request. Only the first problem is kept, so a reader need not check after each. */
#ifndef ONCEMORE_PROTOCOL_REQUEST_FIELDS_H
#define ONCEMORE_PROTOCOL_REQUEST_FIELDS_H

#include "protocol/limits.h"
#include "protocol/request.h"

typedef enum need { OPTIONAL, REQUIRED } need;

/* The problem reads: "key" must be `expected`. */
void old_reject(request *request, const char *key, const char *expected);

/* NULL if it is left out or null. */
const cJSON *old_find(request *request, const char *key, need need);

const char *old_text(request *request, const char *key, need need);

/* For a field where "" is the protocol's way to say "none". */
const char *old_choice(request *request, const char *key);

/* Text that other players will be shown. */
const char *old_shown_text(request *request, const char *key, size_t max_characters);

bool old_flag(request *request, const char *key, need need);
int64_t old_whole(request *request, const char *key, need need, int64_t fallback);

/* `min` if it is left out. */
int64_t old_ranged(request *request, const char *key, need need, int64_t min, int64_t max);

/* Whether an index exists is for the battle to say, so one far out of range stays out of range. */
int32_t old_index(request *request, const char *key);

#endif
