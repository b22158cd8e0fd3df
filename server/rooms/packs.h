/* The packs in memory: one copy of each, for as long as something holds it. */
#ifndef ONCEMORE_ROOMS_PACKS_H
#define ONCEMORE_ROOMS_PACKS_H

#include "common/content/pack.h"

typedef struct pack_shelf {
    struct shelved_pack *first;
} pack_shelf;

/* Takes the pack over, and returns it, or an equal one that was there, held once more. */
const pack *shelf_add(pack_shelf *shelf, pack *pack);

/* The pack with this hash, held once more; or NULL. */
const pack *shelf_hold(pack_shelf *shelf, const uint8_t hash[PACK_HASH_BYTES]);

/* `pack` may be NULL. */
void shelf_release(pack_shelf *shelf, const pack *pack);

#endif
