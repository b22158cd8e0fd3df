/* Which form of a sentence a whole number takes, by the cardinal rules of Unicode's CLDR. */
#ifndef ONCEMORE_CONTENT_PLURALS_H
#define ONCEMORE_CONTENT_PLURALS_H

#include <stdint.h>

typedef enum plural_form {
    PLURAL_ZERO,
    PLURAL_ONE,
    PLURAL_TWO,
    PLURAL_FEW,
    PLURAL_MANY,
    PLURAL_OTHER,
    PLURAL_FORM_COUNT
} plural_form;

typedef plural_form plural_rule(uint64_t count);

/* A language that is not listed counts as English does. */
plural_rule *plural_rule_of(const char *tag);

#endif
