/* One step of a test: at most one action, then its checks. */
#ifndef ONCEMORE_SCENARIO_STEP_H
#define ONCEMORE_SCENARIO_STEP_H

#include "client/scenario/cast.h"

/* Runs a step that scenario_read has checked, as one client. On failure the cast's `problem` says
 * what differed. */
bool step_run(cast *all, const char *client, const cJSON *step);

#endif
