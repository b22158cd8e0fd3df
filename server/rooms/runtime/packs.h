/* The packs in memory: each for as long as something holds it. */
#ifndef ONCEMORE_ROOMS_PACKS_H
#define ONCEMORE_ROOMS_PACKS_H

#include "common/script/script.h"

typedef struct pack_shelf {
    struct shelved_pack *first;
    script_observer *observer; /* of every pack's scripts */
    void *context;
} pack_shelf;

/* Whether they play the same. Their pictures and translations may differ. */
bool packs_are_equal(const pack *left, const pack *right);

/* Takes the pack over, and returns it, held. */
const pack *shelf_add(pack_shelf *shelf, pack *pack);

/* The same for one from the store, which gives way to an equal one that is there. */
const pack *shelf_add_stored(pack_shelf *shelf, pack *pack);

/* Holds a pack of the shelf once more, and returns it. */
const pack *shelf_hold(pack_shelf *shelf, const pack *pack);

/* The newest pack with this hash, held once more; or NULL. */
const pack *shelf_hold_by_hash(pack_shelf *shelf, const uint8_t hash[PACK_HASH_BYTES]);

/* `pack` may be NULL. */
void shelf_release(pack_shelf *shelf, const pack *pack);

#endif
