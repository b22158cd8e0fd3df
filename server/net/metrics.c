/* The port's share of /metrics, as Prometheus text. */
#include <inttypes.h>
#include <utlist.h>

#include "server/net/compressors.h"
#include "server/net/internal.h"

static void describe(buffer *out, const char *name, const char *help)
{
    const char *type = strstr(name, "_total") ? "counter" : "gauge";
    buffer_add_format(out, "# HELP oncemore_%s %s\n# TYPE oncemore_%s %s\n", name, help, name,
                      type);
}

static void write_one(buffer *out, const char *name, uint64_t value, const char *help)
{
    describe(out, name, help);
    buffer_add_format(out, "oncemore_%s %" PRIu64 "\n", name, value);
}

static void write_dropped(buffer *out, const char *reason, uint64_t value)
{
    buffer_add_format(out, "oncemore_connections_dropped_total{reason=\"%s\"} %" PRIu64 "\n",
                      reason, value);
}

void net_write_metrics(const net *net, buffer *out)
{
    uint64_t sessions = 0, websockets = 0, unsent = 0;
    const connection *each;
    DL_FOREACH (net->connections, each) {
        sessions += each->has_session;
        websockets += each->has_session && each->wire.mode == WIRE_WEBSOCKET;
        unsent += each->unsent_bytes;
    }
    const net_counters *counted = &net->counters;
    write_one(out, "connections", sessions, "Game clients, raw and WebSocket.");
    write_one(out, "websockets", websockets, "Game clients that use WebSocket.");
    write_one(out, "connections_limit", (uint64_t)net->max_places, "Game clients allowed.");
    write_one(out, "sockets", (uint64_t)net->sockets, "Open sockets, HTTP included.");
    write_one(out, "unsent_bytes", unsent, "Bytes that wait for slow readers.");
    write_one(out, "compressors", compressors_count(net->compressors),
              "Rooms that hold a compressor.");
    write_one(out, "accepted_total", counted->accepted, "Sockets accepted.");
    write_one(out, "http_requests_total", counted->http_requests, "HTTP requests.");
    write_one(out, "received_bytes_total", counted->bytes_in, "Bytes read from clients.");
    write_one(out, "sent_bytes_total", counted->bytes_out, "Bytes written to clients.");
    describe(out, "connections_dropped_total", "Clients that broke a limit of the transport.");
    write_dropped(out, "server_full", counted->refused);
    write_dropped(out, "too_large", counted->too_large);
    write_dropped(out, "too_slow", counted->too_slow);
    write_dropped(out, "idle", counted->silent);
    write_dropped(out, "bad_frame", counted->bad_frames);
}
