#include "client/load/load.h"

#include <inttypes.h>

#include "common/text/json_write.h"

enum { REPORT_FORMAT = 1 };

static const char *const update_words[] = {
    [UPDATES_FULL] = "full", [UPDATES_PATCHES] = "patches", [UPDATES_COMPRESSED] = "compressed"};

static double per_second(int64_t count, int64_t us)
{
    return us > 0 ? (double)count * 1e6 / (double)us : 0;
}

static const char *transport(const load_options *options)
{
    return options->addresses->websocket ? "websocket" : "tcp";
}

static void print_codes(FILE *out, const char *label, const code_counts *counts)
{
    for (size_t i = 0; i < counts->count; i++)
        fprintf(out, "%-13s%" PRId64 " %s\n", i ? "" : label, counts->entries[i].count,
                counts->entries[i].code);
}

void load_print_text(FILE *out, const load_options *options, const load_result *result)
{
    const load_tally *tally = &result->tally;
    int64_t actions = result->timed_actions;
    fprintf(out, "rooms        %" PRId64 " of %" PRId64 " players over %s, for %.1f s\n",
            result->rooms, options->players, transport(options), (double)result->elapsed_us / 1e6);
    fprintf(out, "actions      %" PRId64 " in %" PRId64 " battles, %.0f a second\n", actions,
            tally->battles, per_second(actions, result->elapsed_us));
    fprintf(out, "latency      p50 %.2f ms, p99 %.2f ms, max %.2f ms\n",
            (double)latency_percentile_us(&tally->latency, 50) / 1000,
            (double)latency_percentile_us(&tally->latency, 99) / 1000,
            (double)tally->latency.max_us / 1000);
    fprintf(out,
            "received     %" PRId64 " bytes an action, %" PRId64 " on the wire (updates: %s)\n",
            actions ? result->timed_bytes / actions : 0,
            actions ? result->timed_wire_bytes / actions : 0, update_words[result->updates]);
    if (options->server)
        fprintf(out, "server CPU   %.2f s, %.0f actions a CPU-second\n",
                (double)result->server_cpu_us / 1e6, per_second(actions, result->server_cpu_us));
    fprintf(out, "bots' CPU    %.2f s\n", (double)result->cpu_us / 1e6);
    fprintf(out, "recovery     %" PRId64 " reconnects, %" PRId64 " choices sent again\n",
            tally->reconnects, tally->resends);
    print_codes(out, "errors", &tally->errors);
    print_codes(out, "byes", &tally->byes);
    fprintf(out, "integrity    %" PRId64 " actions lost, %" PRId64 " applied twice\n", tally->lost,
            tally->duplicated);
}

static void add_codes(buffer *out, const char *key, const code_counts *counts)
{
    json_object(out, key);
    for (size_t i = 0; i < counts->count; i++) {
        json_begin_string(out, NULL);
        json_add_escaped(out, counts->entries[i].code, strlen(counts->entries[i].code));
        buffer_add_text(out, "\":");
        json_int(out, NULL, counts->entries[i].count);
    }
    json_end_object(out);
}

static void add_speed(buffer *out, const load_options *options, const load_result *result)
{
    const latency_histogram *latency = &result->tally.latency;
    json_milli(out, "seconds", result->elapsed_us / 1000);
    json_int(out, "actions", result->timed_actions);
    json_int(out, "battles", result->tally.battles);
    json_milli(out, "actions_per_second",
               (int64_t)per_second(1000 * result->timed_actions, result->elapsed_us));
    json_milli(out, "p50_ms", latency_percentile_us(latency, 50));
    json_milli(out, "p99_ms", latency_percentile_us(latency, 99));
    json_milli(out, "max_ms", latency->max_us);
    json_int(out, "received_bytes", result->timed_bytes);
    json_int(out, "wire_bytes", result->timed_wire_bytes);
    json_milli(out, "cpu_seconds", result->cpu_us / 1000);
    if (options->server)
        json_milli(out, "server_cpu_seconds", result->server_cpu_us / 1000);
}

void load_print_json(FILE *out, const load_options *options, const load_result *result)
{
    const load_tally *tally = &result->tally;
    buffer text = {0};
    json_object(&text, NULL);
    json_int(&text, "format", REPORT_FORMAT);
    json_string(&text, "transport", transport(options));
    json_string(&text, "updates", update_words[result->updates]);
    json_int(&text, "rooms", result->rooms);
    json_int(&text, "players", options->players);
    json_int(&text, "think_ms", options->think_ms);
    add_speed(&text, options, result);
    json_int(&text, "reconnects", tally->reconnects);
    json_int(&text, "resends", tally->resends);
    add_codes(&text, "errors", &tally->errors);
    add_codes(&text, "byes", &tally->byes);
    json_int(&text, "lost", tally->lost);
    json_int(&text, "duplicated", tally->duplicated);
    json_int(&text, "stalled_rooms", result->stalled_rooms);
    json_string(&text, "failure", result->failure);
    json_end_document(&text);
    fprintf(out, "%s\n", buffer_text(&text));
    buffer_free(&text);
}
