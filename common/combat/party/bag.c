#include "common/combat/party/bag.h"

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

static bool add_within(bag *bag, pack_index item, int32_t count, size_t most_kinds, int32_t most)
{
    size_t at = place_of(bag, item);
    bool is_new = at == bag->kinds;
    if ((is_new && at >= most_kinds) || count > most - (is_new ? 0 : bag->entries[at].count))
        return false;
    if (is_new)
        bag->entries[bag->kinds++] = (bag_entry){item, 0};
    bag->entries[at].count = (uint16_t)(bag->entries[at].count + count);
    return true;
}

bool bag_add_many(const pack *pack, bag *bag, pack_index item, int32_t count)
{
    return count <= 0 || add_within(bag, item, count, (size_t)bag_most_kinds(pack), BAG_MAX_COUNT);
}

bool bag_add(const pack *pack, bag *bag, pack_index item)
{
    return bag_add_many(pack, bag, item, 1);
}

void bag_cram(bag *bag, pack_index item)
{
    add_within(bag, item, 1, BAG_CAPACITY, UINT16_MAX);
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
