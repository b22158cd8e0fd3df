#include "server/net/seats_cookie.h"

#include <sodium.h>

#include "common/text/json_read.h"
#include "server/net/origins.h"
#include "server/net/spans.h"

/* The name, and the version of the encoding: JSON in base64url. */
#define COOKIE_START "oncemore_seats=1."
#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING

enum {
    MAX_JSON_BYTES = 2400, /* so that the response's head fits the 4 KiB that nginx allows it */
    MAX_JSON_DEPTH = 16,
    KEPT_SECONDS = 400 * 24 * 3600, /* the most that browsers grant */
};

static bool is_json(span text)
{
    json_problem problem;
    cJSON *parsed = json_parse(text, MAX_JSON_DEPTH, &problem);
    cJSON_Delete(parsed);
    return parsed != NULL;
}

static http_response read_cookie(const http_request *request, buffer *json)
{
    span cookies = http_request_header(request, HEADER_COOKIE);
    for (span cookie; span_take_part(&cookies, ';', &cookie);) {
        unsigned char *bytes = (unsigned char *)buffer_reserve(json, MAX_JSON_BYTES);
        size_t length;
        if (span_take_prefix(&cookie, COOKIE_START) &&
            sodium_base642bin(bytes, MAX_JSON_BYTES, cookie.data, cookie.length, NULL, &length,
                              NULL, BASE64) == 0 &&
            is_json((span){json->data, length}))
            return http_json(200, (span){json->data, length});
    }
    return http_json(200, span_of("null"));
}

static http_response set_cookie(const http_request *request, buffer *header)
{
    span json = buffer_span(&request->body), path = http_request_path(request);
    if (request->body_is_too_large || json.length > MAX_JSON_BYTES)
        return http_plain(413, "The seats may take 2,400 bytes.\n");
    if (!json.length || !is_json(json))
        return http_plain(400, "The seats must be JSON.\n");
    char encoded[sodium_base64_ENCODED_LEN(MAX_JSON_BYTES, BASE64)];
    sodium_bin2base64(encoded, sizeof encoded, (const unsigned char *)json.data, json.length,
                      BASE64);
    span origin = http_request_header(request, HEADER_ORIGIN);
    buffer_add_format(header,
                      "Set-Cookie: " COOKIE_START
                      "%s; Path=%.*s; Max-Age=%d; HttpOnly; SameSite=Strict%s\r\n",
                      encoded, (int)path.length, path.data, KEPT_SECONDS,
                      span_take_prefix(&origin, "https://") ? "; Secure" : "");
    return (http_response){.status = 204, .headers = buffer_text(header)};
}

http_response seats_cookie_answer(const http_request *request, buffer *scratch)
{
    if (!origin_is_own_page(request))
        return http_plain(403, "Only the game's own page may use its saved seats.\n");
    return request->parser.method == HTTP_PUT ? set_cookie(request, scratch)
                                              : read_cookie(request, scratch);
}
