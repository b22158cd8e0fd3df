/* Runs scenario files, as docs/scenarios.md describes them, and reports on each test. */
#ifndef ONCEMORE_SCENARIO_SUITE_H
#define ONCEMORE_SCENARIO_SUITE_H

#include <stdio.h>

#include "client/link/address.h"

typedef enum report_format { REPORT_TEXT, REPORT_TAP, REPORT_JUNIT } report_format;

typedef struct suite_options {
    const link_address *server; /* NULL to start one for each test */
    const char *const *packs;   /* for scenarios that name none */
    size_t pack_count;
    bool websocket;   /* for clients that do not say */
    const char *only; /* a part of the names of the tests to run; "" for all */
    int timeout_ms;
    report_format format;
    FILE *out;
    FILE *record; /* gets every message as a line; may be NULL */
} suite_options;

typedef struct suite_totals {
    int passed, failed, skipped;
} suite_totals;

/* Each path is a file or a folder of them. */
suite_totals suite_run(const suite_options *options, char *const *paths, size_t path_count);

#endif
