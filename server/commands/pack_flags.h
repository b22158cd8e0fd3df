/* The pack that a command's --data flags name. */
#ifndef ONCEMORE_COMMANDS_PACK_FLAGS_H
#define ONCEMORE_COMMANDS_PACK_FLAGS_H

#include "common/content/load.h"
#include "server/commands/flags.h"

#define DATA_FLAG(folders)                                                                         \
    {                                                                                              \
        "data", "DIR", "A pack to use; repeat to layer them. \"builtin\" is the built-in one",     \
            .list = (folders)                                                                      \
    }

/* As pack_load, and with its scripts compiled and attached. */
pack *load_playable_pack(const char *const *folders, size_t count, pack_report *report,
                         void *context);

/* Prints each error on stderr and then gives NULL. */
pack *load_pack_or_complain(const text_list *folders);

#endif
