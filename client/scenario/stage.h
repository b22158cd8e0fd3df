/* The server that one test runs against, with the pack and the flags that the test asks for. */
#ifndef ONCEMORE_SCENARIO_STAGE_H
#define ONCEMORE_SCENARIO_STAGE_H

#include "client/link/child.h"
#include "client/scenario/suite.h"
#include "common/text/json_read.h"

typedef struct stage {
    link_address address;
    child_server child;
    cJSON *arguments;
    char *folder; /* for inline packs, the store and the log */
} stage;

/* These add a line to `problem` when they give false. `pack` and `flags` may be NULL; a pack's path
 * is taken from the folder of `scenario_path`. stage_close is due even if stage_open fails. */
bool stage_open(stage *server, const suite_options *options, const char *scenario_path,
                const cJSON *pack, const cJSON *flags, buffer *problem);
bool stage_restart(stage *server, bool crash, buffer *problem);
bool stage_fill_disk(stage *server, bool full, buffer *problem);
bool stage_close(stage *server, buffer *problem);

#endif
