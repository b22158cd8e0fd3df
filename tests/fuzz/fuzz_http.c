/* A client's bytes through sniffing, lines, HTTP, routes, the handshake and frames, compressed ones
 * too. They are read twice, whole and in pieces, and must mean the same both times. */
#include <assert.h>

#include "protocol/body.h"
#include "server/net/address.h"
#include "server/net/handshake.h"
#include "server/net/qr.h"
#include "server/net/routes.h"
#include "server/net/seats_cookie.h"
#include "server/net/spans.h"

enum { MAX_MESSAGE_BYTES = 300 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* False if the connection would close. */
static bool answer(wire *wire, buffer *said)
{
    static const char *const origins[] = {"https://friend.test"};
    static const net_options options = {.allowed_origins = origins,
                                        .allowed_origin_count = 1,
                                        .loopback_only = true,
                                        .port = 7411,
                                        .metrics_token = "sesame",
                                        .api_token = "sesame"};
    bool goes_on = wire->request->keep_alive;
    client_address address;
    if (address_from_forwarded(http_request_header(wire->request, HEADER_FORWARDED_FOR), &address))
        buffer_add_text(said, address.text);
    route route = route_request(wire->request, &options);
    buffer_add_text(said, route.name);
    assert(wire->request->body.length <= BODY_MAX_BYTES);
    if (route.kind == ROUTE_API)
        buffer_add(said, wire->request->body.data, wire->request->body.length);
    if (route.kind == ROUTE_WEBSOCKET) {
        wire_upgrade(wire, handshake_write(said, wire->request, &options));
    } else if (route.kind == ROUTE_RESPONSE) {
        http_write_head(said, &route.response, wire->request, false, 0);
    } else if (route.kind == ROUTE_SEATS || route.kind == ROUTE_QR) {
        buffer scratch = {0};
        http_response response = route.kind == ROUTE_SEATS
                                     ? seats_cookie_answer(wire->request, &scratch)
                                     : qr_answer(http_request_query(wire->request), &scratch);
        http_write_head(said, &response, wire->request, false, 0);
        buffer_free(&scratch);
    } else if (route.kind == ROUTE_FILE) {
        route.response.document =
            &(document){"text/plain", {"text", 4}, {.data = "zip", .length = 3}, "tag"};
        http_write_head(said, &route.response, wire->request, false, 0);
    }
    return goes_on;
}

/* False when the stream has ended. */
static bool note(wire *wire, wire_event event, buffer *said)
{
    /* A frame that is both too large and malformed may show either fault first. */
    if (event.kind >= WIRE_TOO_LARGE)
        return false;
    assert(event.data.length <= MAX_MESSAGE_BYTES);
    buffer_add_format(said, "\n%d %d ", event.kind, event.code);
    buffer_add(said, event.data.data, event.data.length);
    if (event.kind == WIRE_REQUEST)
        return answer(wire, said);
    return event.kind != WIRE_CLOSE;
}

static buffer read_in_pieces(wire_commons *commons, span rest, size_t piece_bytes)
{
    wire wire = {.commons = commons};
    buffer said = {0};
    bool goes_on = true;
    while (goes_on && rest.length) {
        span piece = {rest.data, rest.length < piece_bytes ? rest.length : piece_bytes};
        span_skip(&rest, piece.length);
        wire_event event;
        while (goes_on && (event = wire_next(&wire, &piece)).kind != WIRE_NEEDS_MORE)
            goes_on = note(&wire, event, &said);
        assert(!goes_on || !piece.length);
        wire_rest(&wire);
    }
    while (goes_on) {
        wire_event event = wire_finish(&wire);
        goes_on = note(&wire, event, &said) && event.kind != WIRE_NEEDS_MORE;
    }
    wire_free(&wire);
    return said;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span input = {(const char *)data, size};
    wire_commons commons = {.max_message_bytes = MAX_MESSAGE_BYTES};
    buffer whole = read_in_pieces(&commons, input, size);
    buffer pieces = read_in_pieces(&commons, input, 1 + size % 13);
    wire_commons_free(&commons);
    assert(whole.length == pieces.length);
    assert(!whole.length || memcmp(whole.data, pieces.data, whole.length) == 0);
    buffer_free(&whole);
    buffer_free(&pieces);
    return 0;
}
