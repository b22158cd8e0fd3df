#include "server/net/wire.h"

#include "common/text/alloc.h"
#include "server/net/frames.h"
#include "server/net/http_request.h"
#include "server/net/inflater.h"
#include "server/net/spans.h"

static const char *const methods[] = {"GET ",     "HEAD ",  "POST ",    "PUT ",   "DELETE ",
                                      "OPTIONS ", "PATCH ", "CONNECT ", "TRACE ", "PRI "};

static wire_mode mode_for(span start)
{
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        size_t length = strlen(methods[i]);
        if (start.length <= length && memcmp(start.data, methods[i], start.length) == 0)
            return start.length == length ? WIRE_HTTP : WIRE_UNKNOWN;
    }
    return WIRE_LINES;
}

static wire_event sniff(wire *wire, span *input)
{
    while (input->length) {
        buffer_add_char(&wire->partial, input->data[0]);
        wire->mode = mode_for(buffer_span(&wire->partial));
        if (wire->mode == WIRE_LINES) {
            wire->partial.length--; /* this byte may be the newline */
            return (wire_event){.kind = WIRE_SNIFFED};
        }
        span_skip(input, 1);
        if (wire->mode == WIRE_HTTP) {
            span method = buffer_span(&wire->partial);
            wire->request = http_request_new();
            http_request_read(wire->request, &method);
            buffer_free(&wire->partial);
            return (wire_event){.kind = WIRE_SNIFFED};
        }
    }
    return (wire_event){.kind = WIRE_NEEDS_MORE};
}

static bool is_blank(span line)
{
    for (size_t i = 0; i < line.length; i++)
        if (line.data[i] != ' ' && line.data[i] != '\t' && line.data[i] != '\r')
            return false;
    return true;
}

static wire_event next_line(wire *wire, span *input)
{
    while (input->length) {
        wire_rest(wire);
        const char *end = memchr(input->data, '\n', input->length);
        span line = {input->data, end ? (size_t)(end - input->data) : input->length};
        span_skip(input, line.length + (end != NULL));
        if (wire->partial.length + line.length > wire->commons->max_message_bytes + 1)
            return (wire_event){.kind = WIRE_TOO_LARGE};
        if (wire->partial.length || !end) {
            buffer_add(&wire->partial, line.data, line.length);
            line = buffer_span(&wire->partial);
            wire->partial_was_given = end != NULL;
        }
        span_take_suffix(&line, "\r");
        if (line.length > wire->commons->max_message_bytes)
            return (wire_event){.kind = WIRE_TOO_LARGE};
        if (end && !is_blank(line))
            return (wire_event){.kind = WIRE_MESSAGE, .data = line};
    }
    return (wire_event){.kind = WIRE_NEEDS_MORE};
}

static wire_event next_frame(wire *wire, span *input)
{
    wire_commons *commons = wire->commons;
    if (!wire->frames) {
        wire->frames = commons->spare_frames ? commons->spare_frames : frames_new(commons);
        commons->spare_frames = NULL;
    }
    wire_event event = frames_next(wire->frames, input, wire->inflates);
    if (event.kind >= WIRE_CLOSE) {
        frames_free(wire->frames); /* it may have stopped anywhere, so nobody else may have it */
        wire->frames = NULL;
    }
    return event;
}

void wire_rest(wire *wire)
{
    if (wire->partial_was_given) {
        buffer_free(&wire->partial);
        wire->partial_was_given = false;
    }
    if (wire->frames && !frames_are_midway(wire->frames)) {
        frames_free(wire->commons->spare_frames);
        wire->commons->spare_frames = wire->frames;
        wire->frames = NULL;
    }
}

wire_event wire_next(wire *wire, span *input)
{
    switch (wire->mode) {
    case WIRE_WEBSOCKET:
        return next_frame(wire, input);
    case WIRE_LINES:
        return next_line(wire, input);
    case WIRE_HTTP:
        return http_request_read(wire->request, input);
    default:
        return sniff(wire, input);
    }
}

wire_event wire_finish(wire *wire)
{
    span newline = span_of("\n");
    if (wire->mode == WIRE_HTTP || wire->mode == WIRE_WEBSOCKET || !wire_is_midway(wire))
        return (wire_event){.kind = WIRE_NEEDS_MORE};
    return wire_next(wire, &newline);
}

void wire_upgrade(wire *wire, bool inflates)
{
    wire->inflates = inflates;
    http_request_free(wire->request);
    wire->request = NULL;
    wire->mode = WIRE_WEBSOCKET;
}

bool wire_is_midway(const wire *wire)
{
    if (wire->frames)
        return frames_are_midway(wire->frames);
    if (wire->request)
        return wire->request->bytes && !wire->request->complete;
    return wire->partial.length && !wire->partial_was_given;
}

void wire_free(wire *wire)
{
    buffer_free(&wire->partial);
    http_request_free(wire->request);
    frames_free(wire->frames);
    wire->request = NULL;
    wire->frames = NULL;
}

void wire_commons_free(wire_commons *commons)
{
    frames_free(commons->spare_frames);
    inflater_free(commons->inflater);
    *commons = (wire_commons){0};
}
