#include "server/net/routes.h"

#include <ctype.h>
#include <sodium.h>

#include "common/text/embedded.h"
#include "server/net/handshake.h"
#include "server/net/spans.h"

extern const embedded_file web_files[], schema_files[];

static route answer(http_response response)
{
    return (route){.kind = ROUTE_RESPONSE, .response = response};
}

static http_response not_found(void)
{
    return http_plain(404, "There is nothing at this address.\n");
}

static const char *type_of(span path)
{
    if (span_take_suffix(&path, ".js"))
        return "text/javascript; charset=utf-8";
    if (span_take_suffix(&path, ".css"))
        return "text/css; charset=utf-8";
    return span_take_suffix(&path, ".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

static http_response web_file(span path)
{
    for (const embedded_file *file = web_files; file->path; file++)
        if (span_is(path, file->path))
            return (http_response){.status = 200,
                                   .type = type_of(path),
                                   .body = {file->data, file->length},
                                   .cacheable = true};
    return not_found();
}

static http_response schema(void)
{
    const embedded_file *file = schema_files;
    return file->path ? http_json((span){file->data, file->length}) : not_found();
}

http_response route_replay_response(int status, span json)
{
    http_response response = status == 200   ? http_json(json)
                             : status == 404 ? http_plain(404, "There is no such replay.\n")
                                             : http_plain(503, "Replays cannot be read now.\n");
    response.shared = true;
    return response;
}

static route replay(span name)
{
    bool valid = span_take_suffix(&name, ".json") && name.length && name.length < REPLAY_ID_BYTES;
    for (size_t i = 0; valid && i < name.length; i++)
        valid = !(name.data[i] & 0x80) && isalnum((unsigned char)name.data[i]);
    if (!valid)
        return answer(route_replay_response(404, (span){0}));
    route found = {.kind = ROUTE_REPLAY};
    memcpy(found.replay_id, name.data, name.length);
    return found;
}

static bool bears_token(const http_request *request, const char *token)
{
    span scheme = span_of("bearer "), given = http_request_header(request, HEADER_AUTHORIZATION);
    return token && *token && given.length == scheme.length + strlen(token) &&
           span_same_without_case((span){given.data, scheme.length}, scheme) &&
           sodium_memcmp(given.data + scheme.length, token, strlen(token)) == 0;
}

static route metrics(const http_request *request, const net_options *options, bool from_loopback)
{
    /* A proxy on this machine also comes from loopback, on behalf of anyone. */
    if (options->public_metrics || (from_loopback && !request->forwarded) ||
        bears_token(request, options->metrics_token))
        return (route){.kind = ROUTE_METRICS};
    return answer(http_plain(403, "Metrics are private; see --metrics-token.\n"));
}

static route websocket(const http_request *request, const net_options *options)
{
    http_response verdict = handshake_check(request, options);
    return verdict.status == 101 ? (route){.kind = ROUTE_WEBSOCKET} : answer(verdict);
}

route route_request(const http_request *request, const net_options *options, bool from_loopback)
{
    span path = http_request_path(request);
    if (request->parser.method != HTTP_GET && request->parser.method != HTTP_HEAD)
        return answer(http_plain(405, "Only GET and HEAD are served.\n"));
    if (request->has_body)
        return answer(http_plain(400, "A request may not have a body.\n"));
    if (span_is(path, "/ws"))
        return websocket(request, options);
    if (span_is(path, "/healthz"))
        return (route){.kind = ROUTE_HEALTH};
    if (span_is(path, "/metrics"))
        return metrics(request, options, from_loopback);
    if (span_is(path, "/catalog.json"))
        return (route){.kind = ROUTE_CATALOG};
    if (span_is(path, "/schema.json"))
        return answer(schema());
    if (span_take_prefix(&path, "/replays/"))
        return replay(path);
    if (span_take_prefix(&path, "/static/"))
        return answer(web_file(path));
    if (memmem(path.data, path.length, "..", 2))
        return answer(not_found());
    if (span_is(path, "/") || span_take_prefix(&path, "/r/"))
        return answer(web_file(span_of("index.html")));
    return answer(not_found());
}
