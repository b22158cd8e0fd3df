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

/* Prints each error on stderr and then gives NULL. */
pack *load_pack_or_complain(const text_list *folders);

#endif
