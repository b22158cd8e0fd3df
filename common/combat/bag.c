#include "common/combat/bag.h"

#include <string.h>

static size_t place_of(const bag *bag, pack_index item)
{
    size_t at = 0;
    while (at < bag->kinds && bag->entries[at].item != item)
        at++;
    return at;
}

int32_t bag_count(const bag *bag, pack_index item)
{
    size_t at = place_of(bag, item);
    return at < bag->kinds ? bag->entries[at].count : 0;
}

bool bag_add(bag *bag, pack_index item)
{
    size_t at = place_of(bag, item);
    if (at == BAG_MAX_KINDS)
        return false;
    if (at == bag->kinds)
        bag->entries[bag->kinds++] = (bag_entry){item, 0};
    if (bag->entries[at].count == BAG_MAX_COUNT)
        return false;
    bag->entries[at].count++;
    return true;
}

bool bag_take(bag *bag, pack_index item)
{
    size_t at = place_of(bag, item);
    if (at == bag->kinds)
        return false;
    if (--bag->entries[at].count == 0) {
        bag->kinds--;
        memmove(&bag->entries[at], &bag->entries[at + 1], (bag->kinds - at) * sizeof(bag_entry));
        bag->entries[bag->kinds] = (bag_entry){0};
    }
    return true;
}
