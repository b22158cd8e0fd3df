/* What the generated readers call for each field. Only a request's first problem is kept, so they
 * need not check after each. A field that is null counts as left out. */
#ifndef ONCEMORE_PROTOCOL_FIELDS_H
#define ONCEMORE_PROTOCOL_FIELDS_H

#include "protocol/incoming.h"

typedef enum need { OPTIONAL, REQUIRED } need;

/* Gives NULL for text that it accepts, and else what the text must be. */
typedef const char *text_check(const char *text);
text_check field_check_printable, field_check_player_name, field_check_instance;

typedef struct text_rules {
    size_t min, max;   /* in characters; a `max` of 0 is none */
    bool may_be_blank; /* "" counts as left out */
    text_check *check;
} text_rules;

/* The problem reads: "key" must be `expected`. */
void field_reject(incoming *request, const char *key, const char *expected);

bool field_is_given(const incoming *request, const char *key);

/* Given, and not as "". */
bool field_is_worded(const incoming *request, const char *key);

bool field_flag(incoming *request, const char *key, need need);
const char *field_text(incoming *request, const char *key, need need, text_rules rules);
int64_t field_whole(incoming *request, const char *key, need need, int64_t min, int64_t max,
                    int64_t fallback);

/* -1 if it is left out. One far out of range stays out of range, for the handler to refuse. */
int32_t field_index(incoming *request, const char *key, need need);

request_target field_target(incoming *request, const char *key, need need);

/* Its place in `words`, which ends in NULL. */
int field_word(incoming *request, const char *key, need need, const char *const *words,
               int fallback);

/* Returns how many there are. */
uint8_t field_names(incoming *request, const char *key, need need, const char **names, int max);

#endif
