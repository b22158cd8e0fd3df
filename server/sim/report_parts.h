/* What the files of the report share. */
#ifndef ONCEMORE_SIM_REPORT_PARTS_H
#define ONCEMORE_SIM_REPORT_PARTS_H

#include "server/sim/estimate.h"
#include "server/sim/report.h"

/* report_text.c */

/* Padded to the width of a table's first column. */
void add_name(buffer *out, const char *name);
void add_outcome_heading(buffer *out, const char *first, const char *counted);
void add_outcome_row(buffer *out, const outcome_counts *counts);

/* report_json.c */

void write_decimal(buffer *out, const char *key, double value);
void write_named_outcomes(buffer *out, const char *name, const outcome_counts *counts);

/* report_journey.c */

void add_journey_stops(buffer *out, const sim_plan *plan, const sim_tally *tally);
void add_journey_boons(buffer *out, const sim_tally *tally);
void write_journey(buffer *out, const sim_plan *plan, const sim_tally *tally);

#endif
