#include "server/net/qr.h"

#include <qrencode.h>

#include "server/net/spans.h"

enum { MAX_LINK_BYTES = 512, QUIET_MODULES = 4 };

static QRcode *encode_link(span query)
{
    buffer link = {0};
    bool is_text = span_take_prefix(&query, "link=") && span_decode_percents(query, &link);
    span rest = buffer_span(&link);
    bool is_link = is_text && link.length <= MAX_LINK_BYTES &&
                   (span_take_prefix(&rest, "http://") || span_take_prefix(&rest, "https://"));
    QRcode *code = is_link ? QRcode_encodeString8bit(buffer_text(&link), 0, QR_ECLEVEL_M) : NULL;
    buffer_free(&link);
    return code;
}

http_response qr_answer(span query, buffer *scratch)
{
    QRcode *code = encode_link(query);
    if (!code)
        return http_plain(400, "`link` must be an http or https URL of up to 512 bytes.\n");
    int side = code->width + 2 * QUIET_MODULES;
    buffer_add_format(scratch,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
                      "shape-rendering=\"crispEdges\"><rect width=\"100%%\" height=\"100%%\" "
                      "fill=\"#fff\"/><path d=\"",
                      side, side);
    for (int i = 0; i < code->width * code->width; i++)
        if (code->data[i] & 1)
            buffer_add_format(scratch, "M%d %dh1v1h-1z", i % code->width + QUIET_MODULES,
                              i / code->width + QUIET_MODULES);
    buffer_add_text(scratch, "\"/></svg>\n");
    QRcode_free(code);
    return (http_response){.status = 200, .type = "image/svg+xml", .body = buffer_span(scratch)};
}
