/* What the installed library exports as pack_load, pack_load_bundle and pack_load_matching, so that
 * a game cannot load a pack without its scripts. cmake/Library.cmake gives them those names. */
#include "common/script/load.h"

#include "common/script/script.h"

pack *scripted_pack_load(const char *const *folders, size_t count, pack_report *report,
                         void *context)
{
    pack *loaded = pack_load(folders, count, report, context);
    if (!loaded || script_attach(loaded, report, context))
        return loaded;
    pack_free(loaded);
    return NULL;
}

pack *scripted_pack_load_bundle(const char *text, size_t length, pack_report *report, void *context)
{
    pack *loaded = pack_load_bundle(text, length, report, context);
    if (loaded)
        script_attach(loaded, report, context);
    return loaded;
}

pack *scripted_pack_load_matching(const char *const *folders, size_t count,
                                  const uint8_t hash[PACK_HASH_BYTES])
{
    pack *loaded = pack_load_matching(folders, count, hash);
    if (loaded)
        script_attach(loaded, NULL, NULL);
    return loaded;
}
