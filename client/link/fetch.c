#include "client/link/fetch.h"

#include <llhttp.h>
#include <stdio.h>

#include "client/link/link.h"
#include "common/text/utf8.h"

static int on_body(llhttp_t *parser, const char *bytes, size_t length)
{
    buffer *body = parser->data;
    buffer_add(body, bytes, length);
    return body->length > FETCH_MAX_BODY_BYTES ? HPE_USER : HPE_OK;
}

static int on_complete(llhttp_t *parser)
{
    return parser->status_code < 200 ? HPE_OK : HPE_PAUSED;
}

static void send_request(server_link *link, const link_address *address,
                         const fetch_request *request)
{
    char authority[LINK_AUTHORITY_BYTES];
    link_address_authority(address, authority);
    buffer text = {0};
    buffer_add_format(&text,
                      "%s %s%s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n"
                      "User-Agent: oncemore/" ONCEMORE_VERSION "\r\n",
                      request->method ? request->method : "GET", address->prefix, request->path,
                      authority);
    if (request->bearer)
        buffer_add_format(&text, "Authorization: Bearer %s\r\n", request->bearer);
    if (request->body.length)
        buffer_add_format(&text, "Content-Type: application/json\r\nContent-Length: %zu\r\n",
                          request->body.length);
    buffer_add_text(&text, "\r\n");
    buffer_add(&text, request->body.data, request->body.length);
    link_send(link, buffer_span(&text));
    buffer_free(&text);
}

/* Gives NULL once the answer is whole, and "" if the link says what went wrong. */
static const char *read_answer(server_link *link, llhttp_t *parser, int64_t deadline_ms)
{
    for (;;) {
        span bytes;
        int64_t left_ms = deadline_ms - link_now_ms();
        link_status status = left_ms > 0 ? link_receive(link, &bytes, (int)left_ms) : LINK_NONE;
        if (status == LINK_NONE)
            return "did not answer in time";
        if (status == LINK_CLOSED)
            return llhttp_finish(parser) == HPE_PAUSED ? NULL : "";
        llhttp_errno_t result = llhttp_execute(parser, bytes.data, bytes.length);
        if (result == HPE_PAUSED)
            return NULL;
        if (result != HPE_OK)
            return result == HPE_USER ? "sent more than 64 MiB" : "did not answer in HTTP";
    }
}

static bool fits_a_header(const char *text)
{
    return !text || utf8_is_printable(text, strlen(text));
}

int link_fetch(const link_address *address, const fetch_request *request, buffer *body,
               char error[LINK_ERROR_BYTES])
{
    if (!fits_a_header(request->path) || !fits_a_header(request->bearer)) {
        snprintf(error, LINK_ERROR_BYTES, "the path or the token has a control character");
        return 0;
    }
    static const llhttp_settings_t settings = {.on_body = on_body,
                                               .on_message_complete = on_complete};
    llhttp_t parser;
    llhttp_init(&parser, HTTP_RESPONSE, &settings);
    parser.data = body;
    server_link *link = link_open_as(address, LINK_UNFRAMED);
    send_request(link, address, request);
    const char *problem = read_answer(link, &parser, link_now_ms() + request->timeout_ms);
    char authority[LINK_AUTHORITY_BYTES];
    link_address_authority(address, authority);
    if (problem && *problem)
        snprintf(error, LINK_ERROR_BYTES, "%s %s", authority, problem);
    else if (problem)
        snprintf(error, LINK_ERROR_BYTES, "%s", link_error(link));
    link_close(link);
    buffer_text(body);
    return problem ? 0 : parser.status_code;
}
