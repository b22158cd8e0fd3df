/* The server that one test runs against, with the pack and the flags that the test asks for. */
#ifndef ONCEMORE_SCENARIO_TEST_SERVER_H
#define ONCEMORE_SCENARIO_TEST_SERVER_H

#include "client/link/child.h"
#include "client/scenario/suite.h"
#include "common/text/json_read.h"

typedef struct test_server {
    link_address address;
    child_server child;
    cJSON *arguments;
    char *folder; /* for inline packs, the store and the log */
} test_server;

/* These add a line to `problem` when they give false. `pack` and `flags` may be NULL; a pack's path
 * is taken from the folder of `scenario_path`. test_server_close is due even if test_server_open
 * fails. */
bool test_server_open(test_server *server, const suite_options *options, const char *scenario_path,
                      const cJSON *pack, const cJSON *flags, buffer *problem);
bool test_server_restart(test_server *server, bool crash, buffer *problem);
bool test_server_fill_disk(test_server *server, bool full, buffer *problem);
bool test_server_close(test_server *server, buffer *problem);

#endif
