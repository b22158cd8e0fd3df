/* The functions of content/load.h, with the pack's scripts attached. */
#ifndef ONCEMORE_SCRIPT_LOAD_H
#define ONCEMORE_SCRIPT_LOAD_H

#include "common/content/load.h"

/* A broken script is an error. */
pack *scripted_pack_load(const char *const *folders, size_t count, pack_report *report,
                         void *context);

/* A pack that was stored must open, so here a broken script only fizzles. */
pack *scripted_pack_load_bundle(const char *text, size_t length, pack_report *report,
                                void *context);
pack *scripted_pack_load_matching(const char *const *folders, size_t count,
                                  const uint8_t hash[PACK_HASH_BYTES]);

#endif
