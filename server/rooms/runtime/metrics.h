/* What the rooms count, and its Prometheus text. */
#ifndef ONCEMORE_ROOMS_METRICS_H
#define ONCEMORE_ROOMS_METRICS_H

#include "common/text/buffer.h"
#include "protocol/error.h"

enum { LATENCY_BOUNDS = 14 };

typedef struct latency_histogram {
    int64_t counts[LATENCY_BOUNDS + 1];
    int64_t sum_us;
} latency_histogram;

typedef struct rooms_metrics {
    int64_t requests, actions, battles;
    int64_t errors[ERROR_CODE_COUNT];
    latency_histogram action_latency, commit_latency;
} rooms_metrics;

void histogram_add(latency_histogram *histogram, int64_t elapsed_us);
void metrics_write(const rooms_metrics *metrics, int64_t rooms, buffer *out);

#endif
