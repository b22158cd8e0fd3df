/* The table of calls, and what happens as time passes. */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/api/parts.h"
#include "server/net/spans.h"

enum { MAX_CALLS = 2000, QUICK_MS = 50, SLOW_MS = 1000, RELOAD_BANS_MS = 30000 };

static const api_route routes[] = {
    {"PUT", "matches/*", "", "match_created", "match", put_match},
    {"GET", "matches/*", "wait", NULL, NULL, get_match},
    {"DELETE", "matches/*", "", "match_deleted", "match", delete_match},
    {"POST", "matches/*/finish", "", "match_left_to_bots", "match", finish_match},
    {"GET", "matches", "status,page,wait", NULL, NULL, list_matches},
    {"GET", "rooms", "name,page,after", NULL, NULL, list_occupied_rooms},
    {"GET", "rooms/*", "", NULL, NULL, get_room},
    {"DELETE", "rooms/*", "", "room_closed_by_operator", "room", close_room},
    {"POST", "rooms/*/seats/#/token", "", "seat_reissued", "room", reissue_seat},
    {"POST", "announcements", "", "announced", NULL, announce},
    {"GET", "bans", "page", NULL, NULL, list_bans},
    {"PUT", "bans/*", "", "banned", "address", put_ban},
    {"DELETE", "bans/*", "", "unbanned", "address", delete_ban},
    {"PUT", "bans/*/*", "", "banned", "address", put_ban},
    {"DELETE", "bans/*/*", "", "unbanned", "address", delete_ban},
    {"GET", "status", "", NULL, NULL, get_status},
};

/* After a slash, if `text` holds a part already. */
static bool append_decoded(span part, char text[CALL_TEXT_SIZE])
{
    buffer decoded = {0};
    size_t length = strlen(text);
    bool fits = span_decode_percents(part, &decoded) &&
                snprintf(text + length, CALL_TEXT_SIZE - length, "%s%s", length ? "/" : "",
                         buffer_text(&decoded)) < (int)(CALL_TEXT_SIZE - length);
    buffer_free(&decoded);
    return fits;
}

static bool matches_path(call *call, span pattern, span path)
{
    span wanted, part;
    *call->subject = '\0';
    while (span_take_part(&pattern, '/', &wanted)) {
        if (!span_take_part(&path, '/', &part))
            return false;
        if (span_is(wanted, "#")) {
            call->seat = part.length == 1 ? part.data[0] - '0' : NOBODY;
            continue;
        }
        if (span_is(wanted, "*") ? !append_decoded(part, call->subject)
                                 : !span_same_without_case(wanted, part))
            return false;
    }
    return !span_take_part(&path, '/', &part);
}

static bool check_query(call *call)
{
    span rest = buffer_span(&call->query), pair, name;
    while (span_take_part(&rest, '&', &pair)) {
        char text[CALL_TEXT_SIZE] = "";
        if (!append_decoded(pair, text) || !span_take_part(&pair, '=', &name)) {
            call_refuse_body(call, "The query is too long, or is not percent-encoded text.");
            return false;
        }
        text[strcspn(text, "=")] = '\0';
        if (!span_lists(span_of(call->route->options), text)) {
            call_refuse(call, 400, "bad_request",
                        "\"%s\" is not an option of this call; it has %s.", text,
                        *call->route->options ? call->route->options : "none");
            return false;
        }
    }
    return true;
}

static bool parse_body(call *call, span text)
{
    span_take_prefix(&text, "\xef\xbb\xbf"); /* as Windows tools save a file */
    json_problem problem;
    call->body = json_parse(text.length ? text : span_of("{}"), BODY_MAX_DEPTH, &problem);
    if (call->body)
        return true;
    call_refuse(call, 400, "bad_json", "The body is not JSON: %s at byte %zu.", problem.what,
                problem.offset);
    return false;
}

/* False, with the call refused, if there is none. */
static bool find_route(call *call, const api_request *request)
{
    char allowed[32] = "";
    for (const api_route *route = routes; route < routes + COUNT_OF(routes); route++) {
        if (!matches_path(call, span_of(route->path), request->path))
            continue;
        if (strcmp(route->method, request->method) == 0) {
            call->route = route;
            return true;
        }
        size_t length = strlen(allowed);
        snprintf(allowed + length, sizeof allowed - length, "%s%s", length ? ", " : "",
                 route->method);
    }
    if (*allowed) {
        snprintf(call->headers, sizeof call->headers, "Allow: %s\r\n", allowed);
        call_refuse(call, 405, "wrong_method", "This path takes %s.", allowed);
    } else {
        call_refuse(call, 404, "not_found",
                    "There is no such call; /api/v1/openapi.json lists them.");
    }
    return false;
}

void api_route_call(call *call, const api_request *request)
{
    if (!find_route(call, request))
        return;
    const char *site = call->api->options.public_url;
    snprintf(call->site, sizeof call->site, "%s", site ? site : request->site);
    snprintf(call->address, sizeof call->address, "%s", request->address);
    buffer_add(&call->query, request->query.data, request->query.length);
    if (call->api->relay)
        relay_write_request(&call->request, request);
    if (check_query(call) && parse_body(call, request->body))
        call->route->serve(call);
}

void api_serve(api *api, const api_request *request, exchange *exchange)
{
    call *call = call_new(api, exchange);
    if (api->call_count > MAX_CALLS)
        call_refuse_as_busy(call, MAX_CALLS, "calls");
    else
        api_route_call(call, request);
}

static void tick_quickly(uv_timer_t *timer)
{
    api *api = timer->data;
    waits_tick(api);
    if (api->relay)
        relay_tick(api);
    else if (!api->waits)
        uv_timer_stop(timer);
}

void api_keep_ticking(api *api)
{
    if (!api->stopping && !uv_is_active((uv_handle_t *)&api->quick_timer))
        uv_timer_start(&api->quick_timer, tick_quickly, QUICK_MS, QUICK_MS);
}

static void tick_slowly(uv_timer_t *timer)
{
    api *api = timer->data;
    /* A node hears of each ban as it is made, unless it was cut off just then. */
    if (!api->bans_loaded_ms || uv_now(api->options.loop) - api->bans_loaded_ms >= RELOAD_BANS_MS)
        bans_load(api);
    sweep_matches(api);
    if (api->relay)
        relay_show_life(api);
}

api *api_open(const api_options *options)
{
    api *opened = alloc_zeroed(1, sizeof *opened);
    opened->options = *options;
    opened->opened_ms = uv_now(options->loop);
    const char *token = options->token ? options->token : "";
    crypto_generichash(opened->seat_key, sizeof opened->seat_key, (const uint8_t *)token,
                       strlen(token), NULL, 0);
    uv_timer_init(options->loop, &opened->quick_timer);
    uv_timer_init(options->loop, &opened->slow_timer);
    opened->quick_timer.data = opened->slow_timer.data = opened;
    if (options->shared_store) {
        opened->relay = relay_open();
        api_keep_ticking(opened);
    }
    uv_timer_start(&opened->slow_timer, tick_slowly, 0, SLOW_MS);
    return opened;
}

void api_stop(api *api)
{
    if (api->relay)
        relay_stop(api);
    api->stopping = true;
    waits_tick(api);
    uv_close((uv_handle_t *)&api->quick_timer, NULL);
    uv_close((uv_handle_t *)&api->slow_timer, NULL);
}

void api_free(api *api)
{
    bans_free(api);
    if (api->relay)
        relay_free(api->relay);
    free(api);
}
