#include "server/rooms/runtime/metrics.h"

#include <inttypes.h>

static const int64_t bounds_us[LATENCY_BOUNDS] = {
    100, 250, 500, 1000, 2500, 5000, 10000, 25000, 50000, 100000, 250000, 500000, 1000000, 5000000};

void histogram_add(latency_histogram *histogram, int64_t elapsed_us)
{
    int bucket = 0;
    while (bucket < LATENCY_BOUNDS && elapsed_us > bounds_us[bucket])
        bucket++;
    histogram->counts[bucket]++;
    histogram->sum_us += elapsed_us;
}

static void write_heading(buffer *out, const char *name, const char *type, const char *help)
{
    buffer_add_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_value(buffer *out, const char *name, const char *type, const char *help,
                        int64_t value)
{
    write_heading(out, name, type, help);
    buffer_add_format(out, "%s %" PRId64 "\n", name, value);
}

static void write_histogram(buffer *out, const char *name, const char *help,
                            const latency_histogram *histogram)
{
    write_heading(out, name, "histogram", help);
    int64_t total = 0;
    for (int bucket = 0; bucket < LATENCY_BOUNDS; bucket++) {
        total += histogram->counts[bucket];
        buffer_add_format(out, "%s_bucket{le=\"%g\"} %" PRId64 "\n", name,
                          (double)bounds_us[bucket] / 1e6, total);
    }
    total += histogram->counts[LATENCY_BOUNDS];
    buffer_add_format(out, "%s_bucket{le=\"+Inf\"} %" PRId64 "\n", name, total);
    buffer_add_format(out, "%s_sum %.6f\n", name, (double)histogram->sum_us / 1e6);
    buffer_add_format(out, "%s_count %" PRId64 "\n", name, total);
}

void metrics_write(const rooms_metrics *metrics, int64_t rooms, buffer *out)
{
    write_value(out, "oncemore_rooms", "gauge", "Rooms in memory.", rooms);
    write_value(out, "oncemore_requests_total", "counter", "Requests received.", metrics->requests);
    write_value(out, "oncemore_actions_total", "counter", "Players' actions stored.",
                metrics->actions);
    write_value(out, "oncemore_battles_total", "counter", "Battles started.", metrics->battles);
    write_heading(out, "oncemore_errors_total", "counter", "Requests refused, by code.");
    for (error_code code = ERROR_NONE + 1; code < ERROR_CODE_COUNT; code++)
        buffer_add_format(out, "oncemore_errors_total{code=\"%s\"} %" PRId64 "\n", error_name(code),
                          metrics->errors[code]);
    write_histogram(out, "oncemore_action_latency_seconds",
                    "From reading a player's action to sending its state.",
                    &metrics->action_latency);
    write_histogram(out, "oncemore_commit_latency_seconds",
                    "From handing a change to the store to its being durable.",
                    &metrics->commit_latency);
}
