/* The built-in packs of the releases, each kept as its bundle in released/HASH.json, so that their
 * replays verify however the pack is rebalanced. */
#include <sodium.h>
#include <string.h>

#include "common/content/load.h"
#include "common/text/embedded.h"

extern const embedded_file released_bundles[];

pack *pack_load_released(const uint8_t hash[PACK_HASH_BYTES])
{
    char hex[2 * PACK_HASH_BYTES + 1];
    sodium_bin2hex(hex, sizeof hex, hash, PACK_HASH_BYTES);
    for (const embedded_file *file = released_bundles; file->path; file++)
        if (strncmp(file->path, hex, strlen(hex)) == 0)
            return pack_load_bundle(file->data, file->length, NULL, NULL);
    pack *current = pack_load(NULL, 0, NULL, NULL);
    if (current && memcmp(current->hash, hash, PACK_HASH_BYTES) == 0)
        return current;
    pack_free(current);
    return NULL;
}
