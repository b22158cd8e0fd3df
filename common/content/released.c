/* The built-in packs of the releases, each kept as its bundle in released/HASH.json, so that their
 * replays verify however the pack is rebalanced. */
#include <sodium.h>
#include <string.h>

#include "common/content/loader.h"
#include "common/text/embedded.h"

extern const embedded_file released_bundles[];

static pack *keep_if_same(pack *loaded, const uint8_t hash[PACK_HASH_BYTES])
{
    if (loaded && memcmp(loaded->hash, hash, PACK_HASH_BYTES) == 0)
        return loaded;
    pack_free(loaded);
    return NULL;
}

static pack *load_builtin_alone(const uint8_t hash[PACK_HASH_BYTES])
{
    char hex[2 * PACK_HASH_BYTES + 1];
    sodium_bin2hex(hex, sizeof hex, hash, PACK_HASH_BYTES);
    for (const embedded_file *file = released_bundles; file->path; file++)
        if (strncmp(file->path, hex, strlen(hex)) == 0)
            return pack_load_bundle(file->data, file->length, NULL, NULL);
    return keep_if_same(pack_load(NULL, 0, NULL, NULL), hash);
}

pack *pack_load_matching(const char *const *folders, size_t count,
                         const uint8_t hash[PACK_HASH_BYTES])
{
    if (!count)
        return load_builtin_alone(hash);
    pack *found = keep_if_same(pack_load(folders, count, NULL, NULL), hash);
    for (const embedded_file *file = released_bundles; file->path && !found; file++)
        found = keep_if_same(
            load_layers(folders, count, (span){file->data, file->length}, NULL, NULL), hash);
    return found;
}
