#include "common/combat/choice/cooldown.h"

void cooldown_start(participant *who, pack_index spell, uint8_t turns)
{
    cooldown_list *list = &who->cooldowns;
    int place = 0, soonest = 0;
    for (; place < list->count && list->spells[place] != spell; place++)
        if (list->turns[place] < list->turns[soonest])
            soonest = place;
    if (place == PARTICIPANT_MAX_COOLDOWNS)
        place = soonest;
    else if (place == list->count)
        list->count++;
    list->spells[place] = spell;
    list->turns[place] = turns;
}

void cooldown_count_down(participant *who)
{
    cooldown_list *list = &who->cooldowns;
    uint8_t kept = 0;
    for (int at = 0; at < list->count; at++) {
        if (list->turns[at] > 1) {
            list->spells[kept] = list->spells[at];
            list->turns[kept++] = (uint8_t)(list->turns[at] - 1);
        }
    }
    list->count = kept;
}
