#include "common/combat/status/buildup.h"

#include "common/combat/party/creature.h"
#include "common/combat/status/property.h"

enum { BUILDUP_PER_HIT = 20 };

void buildup_add(play *play, int receiver, element element, milli factor, int hits)
{
    participant *who = participant_at(play, receiver);
    pack_index property = play->pack->overloads[element];
    if (!play->pack->rules.buildup)
        return;
    for (; hits > 0 && !has_bit(who->values.buildup_immunity, (int)element); hits--) {
        /* Worked out for each hit, as an overload's property may change the resistance. */
        int32_t added = percent_of((int64_t)BUILDUP_PER_HIT * resistance_of(who, element), factor);
        int32_t total = who->buildup[element] + added;
        TRACE(play, "buildup # + # = #", who->buildup[element], added, total);
        who->fresh_buildup |= (element_set)(1U << element);
        who->buildup[element] = total < BUILDUP_OVERLOAD ? (uint8_t)total : 0;
        if (total < BUILDUP_OVERLOAD)
            continue;
        show_alone(play, EVENT_OVERLOAD, receiver)->element = element;
        if (property != PACK_NONE)
            property_apply(play, receiver, property, 0);
        property = PACK_NONE; /* renewing it again within one part would change nothing */
    }
}

void buildup_decay(play *play, int holder)
{
    participant *who = participant_at(play, holder);
    unsigned stale = buildup_types(play->pack, who) & ~(unsigned)who->fresh_buildup;
    who->fresh_buildup = 0;
    FOR_EACH_IN (type, stale & ((1U << PACK_MAX_ELEMENTS) - 1)) {
        int64_t decay =
            clamp((200 - resistance_of(who, (element)type)) / 10, 0, who->buildup[type]);
        TRACE(play, "buildup # decays by #", who->buildup[type], decay);
        who->buildup[type] = (uint8_t)(who->buildup[type] - decay);
    }
}
