/* The party's shared items, in the order in which they were first found. */
#ifndef ONCEMORE_COMBAT_BAG_H
#define ONCEMORE_COMBAT_BAG_H

#include "common/combat/state.h"

int32_t bag_count(const bag *bag, pack_index item);

/* The default rules have a small bag, and their replays depend on its size. */
static inline int bag_most_kinds(const pack *pack)
{
    return pack->rules.are_given ? BAG_MAX_KINDS : BAG_DEFAULT_KINDS;
}

/* False, with no change, at bag_most_kinds or at BAG_MAX_COUNT of this item. */
bool bag_add(const pack *pack, bag *bag, pack_index item);
bool bag_add_many(const pack *pack, bag *bag, pack_index item, int32_t count);

/* Adds beyond those limits. */
void bag_cram(bag *bag, pack_index item);

/* False if there is none. */
bool bag_take(bag *bag, pack_index item);

#endif
