/* Decimals and dice from their text, without floating point or the locale. */
#ifndef ONCEMORE_CONTENT_NUMBERS_H
#define ONCEMORE_CONTENT_NUMBERS_H

#include "common/content/pack.h"
#include "common/text/buffer.h"

enum { DICE_MAX_COUNT = 100, DICE_MAX_SIDES = 1000, DICE_MAX_BONUS = 1000000 };

typedef struct decimal {
    int64_t thousandths; /* the nearest, a half away from zero; a huge number stops at 10^18 */
    bool exact;
} decimal;

/* Takes a sign, a fraction, an exponent and spaces around it all. */
bool decimal_parse(const char *text, decimal *number);

static inline bool decimal_is_whole(decimal number)
{
    return number.thousandths % MILLI == 0;
}

typedef enum dice_verdict { DICE_VALID, DICE_MALFORMED, DICE_OUT_OF_RANGE } dice_verdict;

dice_verdict dice_expression_parse(const char *text, dice_expression *dice);
void dice_expression_write(buffer *out, dice_expression dice);

#endif
