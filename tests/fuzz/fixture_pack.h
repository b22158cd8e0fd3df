/* The small, frozen pack that the fuzz targets and their seeds are played with. */
#ifndef ONCEMORE_TESTS_FIXTURE_PACK_H
#define ONCEMORE_TESTS_FIXTURE_PACK_H

#include "common/content/load.h"

static inline const pack *fixture_pack(void)
{
    static const char *const folder = ONCEMORE_SOURCE_DIR "/tests/fixtures/pack";
    static pack *loaded;
    if (!loaded)
        loaded = pack_load(&folder, 1, NULL, NULL);
    return loaded;
}

static inline pack *fixture_pack_copy(void)
{
    return pack_load_bundle(fixture_pack()->bundle, fixture_pack()->bundle_length, NULL, NULL);
}

#endif
