/* One battle or journey told in full: every roll and modifier, and what came of them. */
#ifndef ONCEMORE_SIM_EXPLAIN_H
#define ONCEMORE_SIM_EXPLAIN_H

#include <stdio.h>

#include "server/sim/plan.h"

/* It is the same one that a run of the plan counts under this number. */
void sim_explain(FILE *to, const sim_plan *plan, int64_t number);

/* Adds the lines of a script's stack, indented. */
void sim_add_stack(buffer *out, const char *indent, const char *stack);

#endif
