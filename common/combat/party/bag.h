/* The party's shared items, in the order in which they were first found. */
#ifndef ONCEMORE_COMBAT_BAG_H
#define ONCEMORE_COMBAT_BAG_H

#include "common/combat/state.h"

int32_t bag_count(const bag *bag, pack_index item);

/* False, with no change, at BAG_MAX_KINDS kinds or BAG_MAX_COUNT of this item. */
bool bag_add(bag *bag, pack_index item);
bool bag_add_many(bag *bag, pack_index item, int32_t count);

/* Adds beyond those limits. */
void bag_cram(bag *bag, pack_index item);

/* False if there is none. */
bool bag_take(bag *bag, pack_index item);

#endif
