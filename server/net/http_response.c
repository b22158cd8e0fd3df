#include "server/net/http_response.h"

#include <sodium.h>
#include <stdio.h>

#include "common/text/alloc.h"
#include "server/net/spans.h"

enum { ETAG_HASH_BYTES = 16, ETAG_BYTES = 2 * ETAG_HASH_BYTES + 3 };

static const struct {
    int status;
    const char *phrase, *headers;
} statuses[] = {
    {200, "OK", ""},
    {304, "Not Modified", ""},
    {400, "Bad Request", ""},
    {403, "Forbidden", ""},
    {404, "Not Found", ""},
    {405, "Method Not Allowed", "Allow: GET, HEAD\r\n"},
    {408, "Request Timeout", ""},
    {426, "Upgrade Required", "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"},
    {431, "Request Header Fields Too Large", ""},
    {503, "Service Unavailable", "Retry-After: 2\r\n"},
};

http_response http_plain(int status, const char *text)
{
    return (http_response){
        .status = status, .type = "text/plain; charset=utf-8", .body = span_of(text)};
}

http_response http_json(span json)
{
    return (http_response){
        .status = 200, .type = "application/json", .body = json, .cacheable = true, .shared = true};
}

static void make_etag(char etag[ETAG_BYTES], span body)
{
    unsigned char hash[ETAG_HASH_BYTES];
    char hex[2 * ETAG_HASH_BYTES + 1];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)body.data, body.length, NULL, 0);
    snprintf(etag, ETAG_BYTES, "\"%s\"", sodium_bin2hex(hex, sizeof hex, hash, sizeof hash));
}

static bool client_has(const http_request *request, const char *etag)
{
    span known = http_request_header(request, HEADER_IF_NONE_MATCH);
    for (span item; span_take_item(&known, &item);) {
        span_take_prefix(&item, "W/"); /* a proxy that compresses weakens the tag */
        if (span_is(item, etag) || span_is(item, "*"))
            return true;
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

span http_write_head(buffer *out, const http_response *response, const http_request *request,
                     bool clustered)
{
    char etag[ETAG_BYTES] = "";
    if (response->cacheable)
        make_etag(etag, response->body);
    bool unchanged = response->cacheable && client_has(request, etag);
    write_status(out, unchanged ? 304 : response->status);
    if (!unchanged)
        buffer_add_format(out, "Content-Type: %s\r\nContent-Length: %zu\r\n", response->type,
                          response->body.length);
    if (response->cacheable)
        buffer_add_format(out, "ETag: %s\r\nCache-Control: no-cache\r\n", etag);
    else
        buffer_add_text(out, "Cache-Control: no-store\r\n");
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
    return unchanged || request->parser.method == HTTP_HEAD ? (span){0} : response->body;
}
