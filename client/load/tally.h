/* What a load run counts. */
#ifndef ONCEMORE_LOAD_TALLY_H
#define ONCEMORE_LOAD_TALLY_H

#include "common/text/buffer.h"

enum {
    LATENCY_STEPS = 128, /* to each doubling, so a figure is at most 1 % too high */
    LATENCY_BUCKETS = LATENCY_STEPS * 32,
    TALLY_MAX_CODES = 48,
};

typedef struct latency_histogram {
    int64_t buckets[LATENCY_BUCKETS], count, max_us;
} latency_histogram;

void latency_add(latency_histogram *histogram, int64_t us);

/* The time that this share of the samples did not pass; 0 without any. */
int64_t latency_percentile_us(const latency_histogram *histogram, int percent);

typedef struct code_counts {
    struct {
        char code[32];
        int64_t count;
    } entries[TALLY_MAX_CODES];
    size_t count;
} code_counts;

void code_counts_add(code_counts *counts, const char *code);
int64_t code_counts_get(const code_counts *counts, const char *code);

typedef struct load_tally {
    int64_t actions, battles, received_bytes, wire_bytes;
    int64_t reconnects, resends, lost, duplicated;
    latency_histogram latency;
    code_counts errors, byes;
} load_tally;

#endif
