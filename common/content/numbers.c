#include "common/content/numbers.h"

#define HUGE_NUMBER INT64_C(1000000000000000000)
#define HUGE_EXPONENT INT64_C(1000000000)

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool take(const char **at, const char *word)
{
    size_t length = strlen(word);
    bool found = strncmp(*at, word, length) == 0;
    *at += found ? length : 0;
    return found;
}

static void skip_spaces(const char **at)
{
    while (take(at, " ") || take(at, "\t") || take(at, "\u00A0"))
        continue;
}

/* 0 without a sign. Text pasted from a document has U+2212 for a minus. */
static int take_sign(const char **at)
{
    if (take(at, "-") || take(at, "\u2212"))
        return -1;
    return take(at, "+");
}

static int64_t append_digit(int64_t value, char digit)
{
    return value >= HUGE_NUMBER / 10 ? HUGE_NUMBER : value * 10 + (digit - '0');
}

static bool take_whole(const char **at, int64_t *value)
{
    if (!is_digit(**at))
        return false;
    for (*value = 0; is_digit(**at); ++*at)
        *value = append_digit(*value, **at);
    return true;
}

/* The first `kept` digits are the thousandths, and the next one rounds them. */
static decimal round_digits(const char *at, const char *end, int64_t kept)
{
    decimal number = {.exact = true};
    for (; at < end; at++) {
        if (*at == '.')
            continue;
        if (kept > 0)
            number.thousandths = append_digit(number.thousandths, *at);
        else
            number.exact &= *at == '0';
        number.thousandths += kept == 0 && *at >= '5';
        kept--;
    }
    for (; kept > 0 && number.thousandths > 0 && number.thousandths < HUGE_NUMBER; kept--)
        number.thousandths = append_digit(number.thousandths, '0');
    if (number.thousandths >= HUGE_NUMBER)
        return (decimal){HUGE_NUMBER, false};
    return number;
}

bool decimal_parse(const char *text, decimal *number)
{
    skip_spaces(&text);
    bool negative = take_sign(&text) < 0;
    const char *digits = text;
    int64_t ignored, exponent = 0;
    bool any = take_whole(&text, &ignored);
    int64_t whole_digits = text - digits;
    if (take(&text, "."))
        any |= take_whole(&text, &ignored);
    const char *digits_end = text;
    if (take(&text, "e") || take(&text, "E")) {
        bool down = take_sign(&text) < 0;
        any &= take_whole(&text, &exponent);
        exponent = (exponent < HUGE_EXPONENT ? exponent : HUGE_EXPONENT) * (down ? -1 : 1);
    }
    skip_spaces(&text);
    if (!any || *text)
        return false;
    *number = round_digits(digits, digits_end, whole_digits + exponent + 3);
    if (negative)
        number->thousandths = -number->thousandths;
    return true;
}

static bool parse_roll(const char *text, int64_t *count, int64_t *sides, int64_t *bonus)
{
    skip_spaces(&text);
    take_whole(&text, count);
    skip_spaces(&text);
    if (!take(&text, "d") && !take(&text, "D"))
        return false;
    skip_spaces(&text);
    if (!take_whole(&text, sides))
        return false;
    skip_spaces(&text);
    int sign = take_sign(&text);
    skip_spaces(&text);
    if (sign && !take_whole(&text, bonus))
        return false;
    *bonus *= sign;
    skip_spaces(&text);
    return !*text;
}

dice_verdict dice_expression_parse(const char *text, dice_expression *dice)
{
    int64_t count = 1, sides = 0, bonus = 0;
    decimal plain;
    if (decimal_parse(text, &plain) && decimal_is_whole(plain)) {
        count = 0;
        bonus = plain.thousandths / MILLI;
    } else if (!parse_roll(text, &count, &sides, &bonus)) {
        return DICE_MALFORMED;
    } else if (count < 1 || count > DICE_MAX_COUNT || sides < 1 || sides > DICE_MAX_SIDES) {
        return DICE_OUT_OF_RANGE;
    }
    if (bonus < -DICE_MAX_BONUS || bonus > DICE_MAX_BONUS)
        return DICE_OUT_OF_RANGE;
    dice->given = true;
    dice->count = (int16_t)count;
    dice->sides = (int16_t)sides;
    dice->bonus = (int32_t)bonus;
    return DICE_VALID;
}

void dice_expression_write(buffer *out, dice_expression dice)
{
    if (dice.count) {
        buffer_add_int(out, dice.count);
        buffer_add_char(out, 'd');
        buffer_add_int(out, dice.sides);
        if (dice.bonus > 0)
            buffer_add_char(out, '+');
    }
    if (dice.bonus || !dice.count)
        buffer_add_int(out, dice.bonus);
}
