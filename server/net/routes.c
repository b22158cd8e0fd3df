#include "server/net/routes.h"

#include <sodium.h>

#include "server/net/handshake.h"
#include "server/net/origins.h"
#include "server/net/spans.h"

#define ALPHANUMERIC "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define PAGE_METHODS "GET, HEAD, OPTIONS"

static route answer(http_response response)
{
    return (route){.kind = ROUTE_RESPONSE, .budget = BUDGET_HTTP, .response = response};
}

static route not_found(bool shared)
{
    route found = answer(http_plain(404, "There is nothing at this address.\n"));
    found.response.shared = shared;
    return found;
}

static route file(const embedded_file *table, span path, budget_kind budget)
{
    route found = {.kind = ROUTE_FILE,
                   .budget = budget,
                   .response = {.status = 200, .shared = table == schema_files},
                   .file = file_find(table, path)};
    return found.file ? found : not_found(false);
}

static route find(document_kind kind, span name)
{
    if (name.length >= ROUTE_NAME_SIZE)
        return not_found(true);
    route found = {.kind = ROUTE_DOCUMENT,
                   .budget = kind == DOCUMENT_ART || kind == DOCUMENT_LOCALE ? BUDGET_HTTP
                                                                             : BUDGET_DOWNLOADS,
                   .response = {.status = 200, .shared = kind != DOCUMENT_PAGE},
                   .document = kind};
    memcpy(found.name, name.data, name.length);
    return found;
}

static bool is_made_of(span name, const char *alphabet)
{
    for (size_t i = 0; i < name.length; i++)
        if (!name.data[i] || !strchr(alphabet, name.data[i]))
            return false;
    return name.length > 0;
}

/* A link that was copied out of a sentence brings its punctuation along. */
static span without_punctuation(span link)
{
    while (link.length && is_made_of((span){link.data + link.length - 1, 1}, ".,;:!)'"))
        link.length--;
    return link;
}

static route replay(span name)
{
    name = without_punctuation(name);
    bool valid = span_take_suffix(&name, ".json") && is_made_of(name, ALPHANUMERIC);
    return valid ? find(DOCUMENT_REPLAY, name) : not_found(true);
}

static route stored_pack(span name)
{
    bool is_catalog = span_take_suffix(&name, "/catalog.json");
    if (!(is_catalog || span_take_suffix(&name, ".json")) || !is_made_of(name, "0123456789abcdef"))
        return not_found(true);
    route found = find(is_catalog ? DOCUMENT_CATALOG : DOCUMENT_PACK, name);
    found.response.immutable = !is_catalog; /* a later release may say more in a catalog */
    return found;
}

static route locale(span name)
{
    bool valid = span_take_suffix(&name, ".json") && is_made_of(name, ALPHANUMERIC "-_");
    return valid ? find(DOCUMENT_LOCALE, name) : not_found(true);
}

static route art(span path)
{
    buffer name = {0};
    route found = span_decode_percents(path, &name) ? find(DOCUMENT_ART, buffer_span(&name))
                                                    : not_found(true);
    buffer_free(&name);
    return found;
}

static bool bears_token(const http_request *request, const char *token)
{
    span scheme = span_of("bearer "), given = http_request_header(request, HEADER_AUTHORIZATION);
    return token && *token && given.length == scheme.length + strlen(token) &&
           span_same_without_case((span){given.data, scheme.length}, scheme) &&
           sodium_memcmp(given.data + scheme.length, token, strlen(token)) == 0;
}

/* Loopback opens nothing: a relay on this machine comes from there too, on behalf of anyone. */
static route metrics(const http_request *request, const net_options *options)
{
    if (bears_token(request, options->metrics_token))
        return (route){.kind = ROUTE_METRICS, .budget = BUDGET_COUNT};
    if (options->public_metrics || options->test_mode)
        return (route){.kind = ROUTE_METRICS, .budget = BUDGET_DOWNLOADS};
    return answer(
        http_plain(403, "Metrics are private; see --metrics-token and --public-metrics.\n"));
}

static route websocket(const http_request *request, const net_options *options)
{
    http_response verdict = handshake_check(request, options);
    return verdict.status == 101 ? (route){.kind = ROUTE_WEBSOCKET, .budget = BUDGET_HTTP}
                                 : answer(verdict);
}

static bool only_reads(const http_request *request)
{
    return request->parser.method == HTTP_GET || request->parser.method == HTTP_HEAD;
}

/* The right token is never refused for others' wrong ones: the backend may share their address. */
static route api(const http_request *request, const net_options *options, span path)
{
    if (!options->api_token)
        return answer(API_ERROR(404, "not_found", "This server has no API; see --api-token."));
    if (request->parser.method == HTTP_OPTIONS)
        return answer((http_response){.status = 204,
                                      .headers = "Allow: " PAGE_METHODS ", PUT, POST, DELETE\r\n"});
    if (only_reads(request) && span_is(path, "openapi.json"))
        return file(schema_files, path, BUDGET_DOWNLOADS);
    if (!bears_token(request, options->api_token)) {
        route refusal =
            answer(API_ERROR(401, "unauthorized", "The bearer token is missing or wrong."));
        refusal.budget = BUDGET_API_GUESSES;
        return refusal;
    }
    if (request->body_is_too_large)
        return answer(API_ERROR(413, "too_large", "A body may have 64 KiB."));
    return (route){.kind = ROUTE_API, .budget = BUDGET_COUNT};
}

static route for_reading(const http_request *request, const net_options *options)
{
    span path = http_request_path(request);
    if (span_is(path, "/ws"))
        return websocket(request, options);
    if (span_is(path, "/healthz"))
        return (route){.kind = ROUTE_HEALTH, .budget = BUDGET_COUNT};
    if (span_is(path, "/readyz"))
        return (route){.kind = ROUTE_READINESS, .budget = BUDGET_COUNT};
    if (span_is(path, "/metrics"))
        return metrics(request, options);
    if (span_is(path, "/catalog.json"))
        return find(DOCUMENT_CATALOG, span_of(""));
    if (span_is(path, "/schema.json"))
        return file(schema_files, span_of("schema.json"), BUDGET_DOWNLOADS);
    if (span_is(path, "/site.json"))
        return (route){.kind = ROUTE_SITE, .budget = BUDGET_HTTP};
    if (span_is(path, "/qr.svg"))
        return (route){.kind = ROUTE_QR, .budget = BUDGET_DOWNLOADS};
    if (span_take_prefix(&path, "/replays/"))
        return replay(path);
    if (span_take_prefix(&path, "/packs/"))
        return stored_pack(path);
    if (span_take_prefix(&path, "/art/"))
        return art(path);
    if (span_take_prefix(&path, "/locales/"))
        return locale(path);
    if (span_take_prefix(&path, "/static/"))
        return file(web_files, path, BUDGET_HTTP);
    if (span_take_prefix(&path, "/js/src/"))
        return file(library_files, path, BUDGET_HTTP);
    if (options->api_token && (span_is(path, "/admin") || span_is(path, "/admin/")))
        return file(web_files, span_of("admin.html"), BUDGET_DOWNLOADS);
    if (!span_contains(path, "..") && (span_is(path, "/") || span_take_prefix(&path, "/r/")))
        return find(DOCUMENT_PAGE, span_of(""));
    return not_found(false);
}

/* The number is the page's port, which cookies would otherwise ignore. */
static bool is_for_seats(const http_request *request)
{
    span path = http_request_path(request);
    return span_take_prefix(&path, SEATS_PREFIX) && path.length <= sizeof "65535" - 1 &&
           is_made_of(path, "0123456789") &&
           (only_reads(request) || request->parser.method == HTTP_PUT);
}

static bool is_kept_out(const http_request *request, const net_options *options)
{
    return origin_is_intruder(request, options) &&
           (!options->test_mode || span_is(http_request_path(request), "/ws")) &&
           !bears_token(request, options->api_token) &&
           !bears_token(request, options->metrics_token);
}

route route_request(const http_request *request, const net_options *options)
{
    if (is_kept_out(request, options))
        return answer(http_plain(403, "This server is for its own machine. To reach it by another "
                                      "name or from another site's page, start it with "
                                      "--public-url or --allow-origin.\n"));
    if (is_for_seats(request))
        return (route){.kind = ROUTE_SEATS, .budget = BUDGET_HTTP};
    span path = http_request_path(request);
    if (span_take_prefix(&path, API_PREFIX)) {
        route found = api(request, options, path);
        found.is_api = true;
        return found;
    }
    if (request->parser.method == HTTP_OPTIONS)
        return answer((http_response){.status = 204,
                                      .shared = true,
                                      .headers =
                                          "Allow: " PAGE_METHODS "\r\n"
                                          "Access-Control-Allow-Methods: " PAGE_METHODS "\r\n"
                                          "Access-Control-Allow-Headers: *, Authorization\r\n"
                                          "Access-Control-Max-Age: 86400\r\n"});
    if (!only_reads(request)) {
        route refusal = answer(http_plain(405, "Only GET, HEAD and OPTIONS are served.\n"));
        refusal.response.headers = "Allow: " PAGE_METHODS "\r\n";
        return refusal;
    }
    if (request->has_body)
        return answer(http_plain(400, "A request may not have a body.\n"));
    return for_reading(request, options);
}
