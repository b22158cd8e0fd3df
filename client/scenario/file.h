/* A scenario file, read and checked. */
#ifndef ONCEMORE_SCENARIO_FILE_H
#define ONCEMORE_SCENARIO_FILE_H

#include "common/text/json_read.h"

enum {
    SCENARIO_FORMAT = 1,
    SCENARIO_MAX_BYTES = 4 << 20,
    SCENARIO_MAX_DEPTH = 48,
    SCENARIO_MAX_CLIENTS = 300,
    SCENARIO_MAX_REPEATS = 100000,
};

/* The file's tree; or NULL, with a "PATH:LINE: …" line in `problems` for each mistake. */
cJSON *scenario_read(const char *path, buffer *problems);

/* Where an object of that tree begins. */
int scenario_line(const cJSON *object);

/* The member of a step that does something, or NULL if it only checks. */
const cJSON *scenario_action(const cJSON *step);

#endif
