/* The pack in ./pack with any texts for its scripts. The bridge's fuzzer shares it. */
#ifndef ONCEMORE_TESTS_SCRIPTED_PACK_H
#define ONCEMORE_TESTS_SCRIPTED_PACK_H

#include "common/combat/party.h"
#include "common/script/script.h"
#include "common/text/buffer.h"

/* Of the spell Trick and the item Bomb; of Dummy; of the property Charm; of Imp; of no entry. */
enum { SCRIPT_TRICK, SCRIPT_FOE, SCRIPT_CHARM, SCRIPT_IMP, SCRIPT_LIBRARY, SCRIPT_COUNT };

typedef struct scripted_pack {
    pack pack;
    script_def scripts[SCRIPT_COUNT];
} scripted_pack;

/* A text that is NULL stays an empty table. Returns what script_attach did. */
static inline bool scripted_pack_open(scripted_pack *made, const char *const texts[SCRIPT_COUNT],
                                      pack_report *report, void *context)
{
    static const char *const folder = ONCEMORE_SOURCE_DIR "/tests/script/pack";
    static const char *const names[SCRIPT_COUNT] = {"trick", "foe", "charm", "imp", "lib/maths"};
    static pack *plain;
    if (!plain)
        plain = pack_load(&folder, 1, NULL, NULL);
    made->pack = *plain;
    made->pack.scripts = memcpy(made->scripts, plain->scripts, sizeof made->scripts);
    for (int at = 0; at < SCRIPT_COUNT; at++)
        if (texts[at])
            made->scripts[pack_find(plain, PACK_SCRIPTS, names[at])] =
                (script_def){names[at], names[at], texts[at], strlen(texts[at])};
    return script_attach(&made->pack, report, context);
}

static inline void scripted_pack_close(scripted_pack *made)
{
    if (made->pack.hook)
        made->pack.free_hook(made->pack.hook);
    made->pack.hook = NULL;
}

#endif
