#include "client/load/tally.h"

#include <stdio.h>

static int bucket_of(int64_t us)
{
    int doublings = 0;
    for (; us >= 2 * LATENCY_STEPS; us >>= 1)
        doublings++;
    int bucket = doublings * LATENCY_STEPS + (int)us;
    return bucket < LATENCY_BUCKETS ? bucket : LATENCY_BUCKETS - 1;
}

static int64_t top_of(int bucket)
{
    int doublings = bucket < LATENCY_STEPS ? 0 : bucket / LATENCY_STEPS - 1;
    return (((int64_t)bucket - doublings * LATENCY_STEPS + 1) << doublings) - 1;
}

void latency_add(latency_histogram *histogram, int64_t us)
{
    histogram->buckets[bucket_of(us)]++;
    histogram->count++;
    if (us > histogram->max_us)
        histogram->max_us = us;
}

int64_t latency_percentile_us(const latency_histogram *histogram, int percent)
{
    int64_t rank = (histogram->count * percent + 99) / 100;
    for (int bucket = 0; bucket < LATENCY_BUCKETS; bucket++) {
        rank -= histogram->buckets[bucket];
        if (rank <= 0 && top_of(bucket) < histogram->max_us)
            return top_of(bucket);
        if (rank <= 0)
            break;
    }
    return histogram->max_us;
}

static size_t find_code(const code_counts *counts, const char *code)
{
    size_t index = 0;
    while (index < counts->count && strcmp(counts->entries[index].code, code) != 0)
        index++;
    return index;
}

void code_counts_add(code_counts *counts, const char *code)
{
    size_t index = find_code(counts, code);
    if (index == TALLY_MAX_CODES)
        return;
    if (index == counts->count)
        snprintf(counts->entries[counts->count++].code, sizeof counts->entries->code, "%s", code);
    counts->entries[index].count++;
}

int64_t code_counts_get(const code_counts *counts, const char *code)
{
    size_t index = find_code(counts, code);
    return index < counts->count ? counts->entries[index].count : 0;
}
