/* Buildup: what hits leave behind, until it overloads or decays. */
#ifndef ONCEMORE_COMBAT_BUILDUP_H
#define ONCEMORE_COMBAT_BUILDUP_H

#include "common/combat/play.h"

/* The types whose buildup is above 0. */
static inline element_set buildup_types(const pack *pack, const participant *who)
{
    static const uint8_t none[PACK_MAX_ELEMENTS] = {0};
    if (memcmp(who->buildup, none, sizeof none) == 0)
        return 0;
    unsigned types = 0;
    for (int type = pack->rules.element_count; type-- > 0;)
        types = 2 * types + (who->buildup[type] != 0);
    return (element_set)types;
}

void buildup_add(play *play, int receiver, element element, milli factor, int hits);
void buildup_decay(play *play, int holder);

#endif
