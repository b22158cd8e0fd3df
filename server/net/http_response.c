#include "server/net/http_response.h"

#include "common/text/alloc.h"
#include "server/net/spans.h"

static const struct {
    int status;
    const char *phrase, *headers;
} statuses[] = {
    {200, "OK", ""},
    {201, "Created", ""},
    {202, "Accepted", ""},
    {204, "No Content", ""},
    {304, "Not Modified", ""},
    {400, "Bad Request", ""},
    {401, "Unauthorized", "WWW-Authenticate: Bearer\r\n"},
    {403, "Forbidden", ""},
    {404, "Not Found", ""},
    {405, "Method Not Allowed", ""},
    {408, "Request Timeout", ""},
    {409, "Conflict", ""},
    {413, "Content Too Large", ""},
    {426, "Upgrade Required", "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"},
    {429, "Too Many Requests", "Retry-After: 6\r\n"},
    {431, "Request Header Fields Too Large", ""},
    {503, "Service Unavailable", "Retry-After: 2\r\n"},
};

http_response http_plain(int status, const char *text)
{
    return (http_response){
        .status = status, .type = "text/plain; charset=utf-8", .body = span_of(text)};
}

http_response http_json(int status, span json)
{
    return (http_response){
        .status = status, .type = json.length ? "application/json" : NULL, .body = json};
}

static bool client_has(const http_request *request, const document *document)
{
    span known = http_request_header(request, HEADER_IF_NONE_MATCH);
    for (span item; span_take_item(&known, &item);) {
        span_take_prefix(&item, "W/");
        if (span_is(item, "*") || (span_take_prefix(&item, "\"") && span_take_suffix(&item, "\"") &&
                                   span_is(item, document->tag)))
            return true;
    }
    return false;
}

static bool accepts_gzip(const http_request *request)
{
    span codings = http_request_header(request, HEADER_ACCEPT_ENCODING);
    for (span item, coding, weight; span_take_item(&codings, &item);) {
        if (!span_take_part(&item, ';', &coding) ||
            !span_same_without_case(coding, span_of("gzip")))
            continue;
        if (!span_take_part(&item, ';', &weight) || !span_take_prefix(&weight, "q=0"))
            return true;
        while (span_take_prefix(&weight, ".") || span_take_prefix(&weight, "0")) {
        }
        return weight.length > 0;
    }
    return false;
}

static void write_status(buffer *out, int status)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(statuses) && statuses[i].status != status)
        i++;
    buffer_add_format(out, "HTTP/1.1 %d %s\r\n%s", statuses[i].status, statuses[i].phrase,
                      statuses[i].headers);
}

/* Not strftime, whose names follow the locale. */
static void write_date(buffer *out, time_t now)
{
    struct tm at;
    gmtime_r(&now, &at);
    buffer_add_format(out, "Date: %.3s, %02d %.3s %d %02d:%02d:%02d GMT\r\n",
                      &"SunMonTueWedThuFriSat"[(size_t)at.tm_wday * 3], at.tm_mday,
                      &"JanFebMarAprMayJunJulAugSepOctNovDec"[(size_t)at.tm_mon * 3],
                      at.tm_year + 1900, at.tm_hour, at.tm_min, at.tm_sec);
}

span http_write_head(buffer *out, const http_response *response, const http_request *request,
                     bool clustered, time_t now)
{
    const document *document = response->document;
    bool unchanged = document && client_has(request, document);
    bool gzipped = document && document->gzipped.length && accepts_gzip(request);
    const char *type = document ? document->type : response->type;
    span body = gzipped    ? buffer_span(&document->gzipped)
                : document ? document->body
                           : response->body;
    write_status(out, unchanged ? 304 : response->status);
    write_date(out, now);
    if (type && !unchanged)
        buffer_add_format(out, "Content-Type: %s\r\nContent-Length: %zu\r\n%s", type, body.length,
                          gzipped ? "Content-Encoding: gzip\r\n" : "");
    if (document)
        buffer_add_format(out, "ETag: %s\"%s\"\r\nVary: Accept-Encoding\r\nCache-Control: %s\r\n",
                          gzipped ? "W/" : "", document->tag,
                          response->immutable ? "max-age=31536000, immutable" : "no-cache");
    else
        buffer_add_text(out, "Cache-Control: no-store\r\n");
    if (response->headers)
        buffer_add_text(out, response->headers);
    if (response->shared)
        buffer_add_text(out, "Access-Control-Allow-Origin: *\r\n");
    if (response->closes)
        buffer_add_text(out, "Connection: close\r\n");
    buffer_add_format(out,
                      "X-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n"
                      "Content-Security-Policy: default-src 'none'; script-src 'self'; "
                      "style-src 'self'; img-src 'self' data:; connect-src 'self'%s; "
                      "frame-ancestors 'none'; base-uri 'none'; form-action 'none'\r\n\r\n",
                      clustered ? " ws: wss:" : "");
    return unchanged || request->parser.method == HTTP_HEAD ? (span){0} : body;
}
