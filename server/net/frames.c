#include "server/net/frames.h"

#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"
#include "server/net/inflater.h"
#include "server/net/spans.h"

enum { MASK_BYTES = 4, MASKED_HEADER_BYTES = FRAME_HEADER_BYTES + MASK_BYTES };

struct frame_reader {
    wslay_frame_context_ptr wslay;
    span *input;
    wire_commons *commons;
    bool inflates, is_compressed; /* the wire may send such messages; this is one */
    size_t unread;                /* given to wslay, and not part of a finished frame */
    size_t frame_bytes;           /* of the present frame's payload, so far */
    uint8_t message_opcode;       /* 0 between messages */
    buffer message;               /* only for one that comes in pieces */
    char control[FRAME_CONTROL_BYTES];
    uint8_t latest[MASKED_HEADER_BYTES]; /* the last bytes given to wslay */
};

static ssize_t give_input(uint8_t *to, size_t room, int flags, void *data)
{
    (void)flags;
    frame_reader *reader = data;
    size_t length = reader->input->length < room ? reader->input->length : room;
    if (!length)
        return -1;
    memcpy(to, reader->input->data, length);
    span_skip(reader->input, length);
    reader->unread += length;
    size_t fresh = length < sizeof reader->latest ? length : sizeof reader->latest;
    size_t kept = sizeof reader->latest - fresh;
    memmove(reader->latest, reader->latest + fresh, kept);
    memcpy(reader->latest + kept, to + length - fresh, fresh);
    return (ssize_t)length;
}

frame_reader *frames_new(wire_commons *commons)
{
    static const struct wslay_frame_callbacks callbacks = {.recv_callback = give_input};
    frame_reader *reader = alloc_zeroed(1, sizeof *reader);
    reader->commons = commons;
    if (wslay_frame_context_init(&reader->wslay, &callbacks, reader) != 0)
        abort();
    return reader;
}

void frames_free(frame_reader *reader)
{
    if (!reader)
        return;
    wslay_frame_context_free(reader->wslay);
    buffer_free(&reader->message);
    free(reader);
}

bool frames_are_midway(const frame_reader *reader)
{
    return reader->unread || reader->message_opcode;
}

static size_t length_bytes(uint64_t length)
{
    return length < 126 ? 0 : length < 65536 ? 2 : 8;
}

size_t frame_write_header(char header[FRAME_HEADER_BYTES], enum wslay_opcode opcode, size_t length)
{
    size_t extra = length_bytes(length);
    header[0] = (char)(0x80 | opcode);
    header[1] = (char)(extra == 0 ? length : extra == 2 ? 126 : 127);
    for (size_t i = extra; i > 0; i--, length >>= 8)
        header[1 + i] = (char)length;
    return 2 + extra;
}

static bool is_utf8(span text)
{
    for (size_t at = 0, step; at < text.length; at += step) {
        uint32_t code;
        step = text.data[at] & 0x80 ? utf8_decode(text.data + at, text.length - at, &code) : 1;
        if (!step)
            return false;
    }
    return true;
}

static wire_event bad_frame(int code)
{
    return (wire_event){.kind = WIRE_BAD_FRAME, .code = code};
}

static wire_event read_close(span payload)
{
    if (!payload.length)
        return (wire_event){.kind = WIRE_CLOSE};
    int code = payload.length < 2 ? 0 : (uint8_t)payload.data[0] << 8 | (uint8_t)payload.data[1];
    if (!((code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) ||
          (code >= 3000 && code <= 4999)))
        return bad_frame(WSLAY_CODE_PROTOCOL_ERROR);
    span_skip(&payload, 2);
    if (!is_utf8(payload))
        return bad_frame(WSLAY_CODE_INVALID_FRAME_PAYLOAD_DATA);
    return (wire_event){.kind = WIRE_CLOSE, .code = code};
}

static bool may_start(const frame_reader *reader, const struct wslay_frame_iocb *frame)
{
    bool begins_message = frame->opcode == WSLAY_TEXT_FRAME || frame->opcode == WSLAY_BINARY_FRAME;
    if (!frame->mask ||
        (frame->rsv && (frame->rsv != WSLAY_RSV1_BIT || !reader->inflates || !begins_message)))
        return false;
    if (begins_message)
        return !reader->message_opcode;
    if (frame->opcode == WSLAY_CONTINUATION_FRAME)
        return reader->message_opcode;
    return frame->opcode >= WSLAY_CONNECTION_CLOSE && frame->opcode <= WSLAY_PONG;
}

/* wslay has checked that a control frame is final and fits. */
static wire_event take_control(frame_reader *reader, const struct wslay_frame_iocb *frame)
{
    memcpy(reader->control + reader->frame_bytes, frame->data, frame->data_length);
    span payload = {reader->control, reader->frame_bytes + frame->data_length};
    if (payload.length < frame->payload_length)
        return (wire_event){.kind = WIRE_NEEDS_MORE};
    if (frame->opcode == WSLAY_CONNECTION_CLOSE)
        return read_close(payload);
    return (wire_event){.kind = frame->opcode == WSLAY_PING ? WIRE_PING : WIRE_PONG,
                        .data = payload};
}

/* Deflate can make a message a little longer, which must not count against it. */
static size_t most_bytes(const frame_reader *reader, bool is_compressed)
{
    size_t plain = reader->commons->max_message_bytes;
    return is_compressed ? plain + plain / 8 + 64 : plain;
}

static wire_event take_data(frame_reader *reader, const struct wslay_frame_iocb *frame)
{
    uint64_t to_come = frame->payload_length - reader->frame_bytes;
    if (frame->opcode != WSLAY_CONTINUATION_FRAME) {
        reader->message_opcode = frame->opcode;
        reader->is_compressed = frame->rsv != 0;
    }
    if (to_come > most_bytes(reader, reader->is_compressed) - reader->message.length)
        return (wire_event){.kind = WIRE_TOO_LARGE};
    span message = {(const char *)frame->data, frame->data_length};
    bool is_last = frame->fin && frame->data_length == to_come;
    if (!is_last || reader->message.length) {
        buffer_add(&reader->message, message.data, message.length);
        message = buffer_span(&reader->message);
    }
    if (!is_last)
        return (wire_event){.kind = WIRE_NEEDS_MORE};
    bool is_text = reader->message_opcode == WSLAY_TEXT_FRAME;
    reader->message_opcode = 0;
    wire_event event = reader->is_compressed ? inflate_message(reader->commons, message)
                                             : (wire_event){.kind = WIRE_MESSAGE, .data = message};
    if (event.kind == WIRE_MESSAGE && is_text && !is_utf8(event.data))
        return bad_frame(WSLAY_CODE_INVALID_FRAME_PAYLOAD_DATA);
    return event;
}

/* wslay shows a header only with the first byte of its payload, which need never come. */
static bool announces_too_much(const frame_reader *reader)
{
    if (reader->unread < 2 || reader->unread > sizeof reader->latest)
        return false;
    const uint8_t *header = reader->latest + sizeof reader->latest - reader->unread;
    size_t extra = header[1] == 0xfe ? 2 : header[1] == 0xff ? 8 : 0;
    if (reader->unread != 2 + extra + MASK_BYTES)
        return false;
    uint64_t length = 0;
    for (size_t i = 0; i < extra; i++)
        length = length << 8 | header[2 + i];
    return length > most_bytes(reader, reader->inflates);
}

wire_event frames_next(frame_reader *reader, span *input, bool inflates)
{
    if (!reader->message_opcode && reader->message.data)
        buffer_free(&reader->message);
    reader->input = input;
    reader->inflates = inflates;
    wire_event event = {.kind = WIRE_NEEDS_MORE};
    while (event.kind == WIRE_NEEDS_MORE && (input->length || reader->unread)) {
        struct wslay_frame_iocb frame;
        ssize_t result = wslay_frame_recv(reader->wslay, &frame);
        if (result == WSLAY_ERR_WANT_READ)
            return announces_too_much(reader) ? (wire_event){.kind = WIRE_TOO_LARGE} : event;
        if (result < 0 || (!reader->frame_bytes && !may_start(reader, &frame)))
            return bad_frame(WSLAY_CODE_PROTOCOL_ERROR);
        event = wslay_is_ctrl_frame(frame.opcode) ? take_control(reader, &frame)
                                                  : take_data(reader, &frame);
        reader->frame_bytes += frame.data_length;
        if (reader->frame_bytes == frame.payload_length) {
            reader->unread -=
                2 + length_bytes(frame.payload_length) + MASK_BYTES + reader->frame_bytes;
            reader->frame_bytes = 0;
        }
    }
    return event;
}
