/* Results as plain text, TAP version 13 or JUnit XML. */
#ifndef ONCEMORE_SCENARIO_REPORT_H
#define ONCEMORE_SCENARIO_REPORT_H

#include "client/scenario/suite.h"
#include "common/text/buffer.h"

typedef enum verdict { VERDICT_PASSED, VERDICT_FAILED, VERDICT_SKIPPED } verdict;

typedef struct test_result {
    const char *path, *name;
    verdict verdict;
    const char *detail; /* lines that say why it failed, or a phrase for why it was skipped */
    int64_t elapsed_ms;
} test_result;

typedef struct report {
    report_format format;
    FILE *out;
    suite_totals totals;
    buffer pending;   /* JUnit's counts come first, so it is printed at the end */
    buffer last_path; /* plain text names each file once */
} report;

void report_begin(report *results, report_format format, FILE *out);
void report_add(report *results, const test_result *result);
void report_end(report *results);

#endif
