#include "common/content/plurals.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "common/text/alloc.h"

static bool within(uint64_t count, uint64_t low, uint64_t high)
{
    return count >= low && count <= high;
}

/* As 21 does, but not 11. */
static bool ends_in(uint64_t count, uint64_t low, uint64_t high)
{
    return within(count % 10, low, high) && !within(count % 100, 11, 19);
}

static plural_form english(uint64_t count)
{
    return count == 1 ? PLURAL_ONE : PLURAL_OTHER;
}

static plural_form japanese(uint64_t count)
{
    (void)count;
    return PLURAL_OTHER;
}

static plural_form french(uint64_t count)
{
    return count <= 1 ? PLURAL_ONE : PLURAL_OTHER;
}

static plural_form icelandic(uint64_t count)
{
    return ends_in(count, 1, 1) ? PLURAL_ONE : PLURAL_OTHER;
}

static plural_form croatian(uint64_t count)
{
    return ends_in(count, 2, 4) ? PLURAL_FEW : icelandic(count);
}

static plural_form russian(uint64_t count)
{
    return ends_in(count, 1, 4) ? croatian(count) : PLURAL_MANY;
}

static plural_form polish(uint64_t count)
{
    if (count == 1)
        return PLURAL_ONE;
    return ends_in(count, 2, 4) ? PLURAL_FEW : PLURAL_MANY;
}

static plural_form czech(uint64_t count)
{
    return within(count, 2, 4) ? PLURAL_FEW : english(count);
}

static plural_form slovene(uint64_t count)
{
    return count % 100 == 2 ? PLURAL_TWO : czech(count % 100);
}

static plural_form lithuanian(uint64_t count)
{
    return ends_in(count, 2, 9) ? PLURAL_FEW : icelandic(count);
}

static plural_form latvian(uint64_t count)
{
    return ends_in(count, 1, 9) ? icelandic(count) : PLURAL_ZERO;
}

static plural_form romanian(uint64_t count)
{
    return count != 1 && (!count || within(count % 100, 1, 19)) ? PLURAL_FEW : english(count);
}

static plural_form hebrew(uint64_t count)
{
    return count == 2 ? PLURAL_TWO : english(count);
}

static plural_form arabic(uint64_t count)
{
    if (count <= 2)
        return count ? hebrew(count) : PLURAL_ZERO;
    if (within(count % 100, 3, 10))
        return PLURAL_FEW;
    return count % 100 > 10 ? PLURAL_MANY : PLURAL_OTHER;
}

plural_rule *plural_rule_of(const char *tag)
{
    static const struct {
        const char *languages;
        plural_rule *rule;
    } families[] = {
        {" id ja km ko lo ms my th vi yue zh ", japanese},
        {" am bn fa fr gu hi hy kn pa pt si zu ", french},
        {" is mk ", icelandic},
        {" bs hr sr ", croatian},
        {" be ru uk ", russian},
        {" pl ", polish},
        {" cs sk ", czech},
        {" sl ", slovene},
        {" lt ", lithuanian},
        {" lv ", latvian},
        {" ro ", romanian},
        {" he ", hebrew},
        {" ar ", arabic},
    };
    char word[8];
    snprintf(word, sizeof word, " %.*s ", (int)strcspn(tag, "-"), tag);
    for (size_t i = 0; i < COUNT_OF(families) && strcmp(tag, "pt-PT") != 0; i++)
        if (strstr(families[i].languages, word))
            return families[i].rule;
    return english;
}
