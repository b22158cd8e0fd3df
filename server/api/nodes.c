/* Calls in which every node takes part as a whole. */
#include "common/text/json_write.h"
#include "protocol/limits.h"
#include "protocol/player_name.h"
#include "server/api/parts.h"

static void answer_announcement(call *call)
{
    buffer out = {0};
    json_object(&out, NULL);
    json_string(&out, "text", call->detail);
    json_bool(&out, "partial", call->is_partial);
    call_answer_object(call, 200, &out);
}

void announce(call *call)
{
    static const char *const keys[] = {"text", NULL};
    char problem[BODY_PROBLEM_SIZE];
    body_object body = body_open(call->body, keys, problem);
    call->detail_name = "text";
    call->detail = body_text(&body, "text", CHAT_MAX_CHARACTERS);
    if (*problem || !call->detail || !player_name_is_visible(call->detail)) {
        body_reject(&body, "text", "must be given, with something to see.");
        call_refuse_body(call, problem);
        return;
    }
    buffer notice = {0};
    json_object(&notice, NULL);
    json_word(&notice, "type", "notice");
    json_string(&notice, "text", call->detail);
    json_int(&notice, "time", wall_clock_ms());
    json_end_document(&notice);
    rooms_announce(call->api->options.rooms, buffer_span(&notice));
    net_send_to_all(call->api->options.net, buffer_span(&notice));
    buffer_free(&notice);
    relay_gather(call, answer_announcement);
}

static void answer_status(call *call)
{
    buffer out = {0};
    json_object(&out, NULL);
    json_list(&out, "nodes");
    buffer_add(&out, call->bytes.data, call->bytes.length);
    json_end_list(&out);
    json_bool(&out, "partial", call->is_partial);
    call_answer_object(call, 200, &out);
}

void get_status(call *call)
{
    const api_options *node = &call->api->options;
    buffer *out = &call->bytes;
    json_object(out, NULL);
    json_string(out, "address", node->advertised);
    json_word(out, "version", ONCEMORE_VERSION);
    json_int(out, "uptime", (int64_t)(uv_now(node->loop) - call->api->opened_ms));
    json_string(out, "problem", store_problem(node->store));
    json_int(out, "connections", net_count_clients(node->net));
    operate_write_load(node->rooms, out);
    size_t memory_bytes = 0;
    uv_resident_set_memory(&memory_bytes);
    json_int(out, "memory", (int64_t)memory_bytes);
    json_int(out, "cpu", (int64_t)clock() * 1000 / CLOCKS_PER_SEC);
    json_end_object(out);
    relay_gather(call, answer_status);
}
