/* The server that one test runs against, with the pack and the flags that the test asks for. */
#ifndef ONCEMORE_SCENARIO_SERVER_H
#define ONCEMORE_SCENARIO_SERVER_H

#include "client/link/child.h"
#include "client/scenario/suite.h"
#include "common/text/json_read.h"

typedef struct scenario_server {
    link_address address;
    child_server child;
    cJSON *arguments;
    char *folder; /* for inline packs, the store and the log */
} scenario_server;

/* These add a line to `problem` when they give false. `pack` and `flags` may be NULL; a pack's path
 * is taken from the folder of `scenario_path`. scenario_server_close is due even if
 * scenario_server_open fails. */
bool scenario_server_open(scenario_server *server, const suite_options *options,
                          const char *scenario_path, const cJSON *pack, const cJSON *flags,
                          buffer *problem);
bool scenario_server_restart(scenario_server *server, bool crash, buffer *problem);
bool scenario_server_fill_disk(scenario_server *server, bool full, buffer *problem);
bool scenario_server_close(scenario_server *server, buffer *problem);

#endif
