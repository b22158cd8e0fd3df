/* OpenSSL 3's newer digest calls load providers: megabytes of memory for one small hash. */
#define OPENSSL_API_COMPAT 10101

#include "server/net/handshake.h"

#include <ctype.h>
#include <openssl/sha.h>
#include <sodium.h>

#include "server/net/compressors.h"
#include "server/net/origins.h"
#include "server/net/spans.h"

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
    if (!origin_may_connect(request, options))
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

/* 0 unless it is a number from 8 to 15, perhaps in quotes. */
static int read_window_bits(span value)
{
    if (span_take_prefix(&value, "\"") && !span_take_suffix(&value, "\""))
        return 0;
    static const char *const sizes[] = {"8", "9", "10", "11", "12", "13", "14", "15"};
    for (int i = 0; i < 8; i++)
        if (span_is(value, sizes[i]))
            return 8 + i;
    return 0;
}

/* A room's members share one compressor, so an offer that needs another is declined, as is one with
 * a parameter that is unknown or repeated (RFC 7692, section 7). */
static bool accept_offer(buffer *out, span offer)
{
    enum { CLIENT_CONTEXT = 1, CLIENT_WINDOW = 2, SERVER_WINDOW = 4 };
    span part;
    if (!span_take_part(&offer, ';', &part) || !span_is(part, "permessage-deflate"))
        return false;
    unsigned seen = 0;
    while (span_take_part(&offer, ';', &part)) {
        span name = {0}, value = {0};
        span_take_part(&part, '=', &name);
        bool has_value = part.length > 0;
        span_take_prefix(&part, "=");
        span_take_part(&part, ';', &value);
        int bits = read_window_bits(value);
        unsigned known = 0;
        if (span_is(name, "client_no_context_takeover") && !has_value)
            known = CLIENT_CONTEXT;
        else if (span_is(name, "client_max_window_bits") && (bits || !has_value))
            known = CLIENT_WINDOW;
        else if (span_is(name, "server_max_window_bits") && bits >= COMPRESSOR_WINDOW_BITS)
            known = SERVER_WINDOW;
        if (!known || seen & known)
            return false;
        seen |= known;
    }
    buffer_add_text(out,
                    "Sec-WebSocket-Extensions: permessage-deflate; client_no_context_takeover");
    if (seen & SERVER_WINDOW)
        buffer_add_format(out, "; server_max_window_bits=%d", COMPRESSOR_WINDOW_BITS);
    buffer_add_text(out, "\r\n");
    return true;
}

/* Apple's WebSocket stack is reported to drop a connection that mixes compressed and plain
 * messages. Every browser on iOS uses it, and of all who say AppleWebKit only Chromium's also say
 * Chrome/. */
static bool uses_apples_stack(const http_request *request)
{
    span agent = http_request_header(request, HEADER_USER_AGENT);
    return span_contains(agent, "CFNetwork/") ||
           (span_contains(agent, "AppleWebKit/") && !span_contains(agent, "Chrome/"));
}

bool handshake_write(buffer *out, const http_request *request, const net_options *options)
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
    span offers = http_request_header(request, HEADER_WEBSOCKET_EXTENSIONS), offer;
    bool may_compress = !options->no_compression && !uses_apples_stack(request), compresses = false;
    while (may_compress && !compresses && span_take_item(&offers, &offer))
        compresses = accept_offer(out, offer);
    buffer_add_text(out, "\r\n");
    return compresses;
}
