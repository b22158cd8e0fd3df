/* A finished simulation, for people or for programs. docs/balance.md describes both forms. */
#ifndef ONCEMORE_SIM_REPORT_H
#define ONCEMORE_SIM_REPORT_H

#include "server/sim/run.h"

typedef struct sim_report {
    const sim_match *matches;
    size_t match_count;
    bool is_table; /* a match for each powerlevel; else there is one */
    const char *seed;
    const char *pack_labels[SIM_MAX_PACKS];
} sim_report;

void sim_report_text(buffer *out, const sim_report *report);
void sim_report_json(buffer *out, const sim_report *report);

#endif
