/* OpenSSL 3's newer digest calls load providers: megabytes of memory for one small hash. */
#define OPENSSL_API_COMPAT 10101

#include "server/net/handshake.h"

#include <ctype.h>
#include <openssl/sha.h>
#include <sodium.h>

#include "server/net/spans.h"

static span without_default_port(span site)
{
    if (!span_take_suffix(&site, ":80"))
        span_take_suffix(&site, ":443");
    return site;
}

static bool same_site(span left, span right)
{
    span_take_suffix(&right, "/");
    return span_same_without_case(without_default_port(left), without_default_port(right));
}

static bool origin_is_allowed(const http_request *request, const net_options *options)
{
    span origin = http_request_header(request, HEADER_ORIGIN), host = origin;
    if (!options->allowed_origin_count || !origin.length)
        return true;
    bool is_page = span_take_prefix(&host, "https://") || span_take_prefix(&host, "http://");
    if (is_page && same_site(host, http_request_header(request, HEADER_HOST)))
        return true;
    for (size_t i = 0; i < options->allowed_origin_count; i++) {
        span allowed = span_of(options->allowed_origins[i]);
        if (span_is(allowed, "*") || same_site(origin, allowed) || same_site(host, allowed))
            return true;
    }
    return false;
}

static bool is_key(span key)
{
    unsigned char nonce[16];
    size_t length = 0;
    return key.length &&
           sodium_base642bin(nonce, sizeof nonce, key.data, key.length, NULL, &length, NULL,
                             sodium_base64_VARIANT_ORIGINAL) == 0 &&
           length == sizeof nonce;
}

http_response handshake_check(const http_request *request, const net_options *options)
{
    if (request->parser.method != HTTP_GET || !request->wants_upgrade ||
        !span_lists(http_request_header(request, HEADER_UPGRADE), "websocket") ||
        !span_is(http_request_header(request, HEADER_WEBSOCKET_VERSION), "13"))
        return http_plain(426, "This address speaks WebSocket, version 13.\n");
    if (!is_key(http_request_header(request, HEADER_WEBSOCKET_KEY)))
        return http_plain(400, "Sec-WebSocket-Key must be 16 bytes in base64.\n");
    if (!origin_is_allowed(request, options))
        return http_plain(403, "Pages from this origin may not connect; see --allow-origin.\n");
    return (http_response){.status = 101};
}

static bool is_token(span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] & 0x80 || !isgraph((unsigned char)text.data[i]))
            return false;
    return true;
}

void handshake_write(buffer *out, const http_request *request)
{
    static const char guid[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    span key = http_request_header(request, HEADER_WEBSOCKET_KEY);
    unsigned char digest[SHA_DIGEST_LENGTH];
    SHA_CTX sha;
    SHA1_Init(&sha);
    SHA1_Update(&sha, key.data, key.length);
    SHA1_Update(&sha, guid, sizeof guid - 1);
    SHA1_Final(digest, &sha);
    char accept[32];
    sodium_bin2base64(accept, sizeof accept, digest, sizeof digest, sodium_base64_VARIANT_ORIGINAL);
    buffer_add_format(out,
                      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                      "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n",
                      accept);
    span offered = http_request_header(request, HEADER_WEBSOCKET_PROTOCOL), first;
    if (span_take_item(&offered, &first) && is_token(first))
        buffer_add_format(out, "Sec-WebSocket-Protocol: %.*s\r\n", (int)first.length, first.data);
    buffer_add_text(out, "\r\n");
}
