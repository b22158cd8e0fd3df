#include "client/link/websocket.h"

#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "common/text/alloc.h"

enum { MAX_RESPONSE_BYTES = 16384, KEY_BYTES = 16, CLOSE_CODE_BYTES = 2, MAX_STATUS_CHARS = 80 };

enum { INFLATE_BYTES = 4096 };

static ssize_t on_send(const uint8_t *data, size_t length, int flags, void *context)
{
    (void)flags;
    buffer_add(((link_websocket *)context)->output, data, length);
    return (ssize_t)length;
}

static ssize_t on_receive(uint8_t *data, size_t size, int flags, void *context)
{
    (void)flags;
    span *input = ((link_websocket *)context)->input;
    size_t length = size < input->length ? size : input->length;
    if (!length)
        return -1;
    memcpy(data, input->data, length);
    *input = (span){input->data + length, input->length - length};
    return (ssize_t)length;
}

static int on_mask(uint8_t *mask, size_t length, void *context)
{
    (void)context;
    if (RAND_bytes(mask, (int)length) != 1)
        abort();
    return 0;
}

void link_websocket_init(link_websocket *socket, buffer *output)
{
    static const struct wslay_frame_callbacks callbacks = {on_send, on_receive, on_mask};
    *socket = (link_websocket){.output = output};
    if (wslay_frame_context_init(&socket->frames, &callbacks, socket) != 0)
        abort();
}

void link_websocket_free(link_websocket *socket)
{
    if (socket->frames)
        wslay_frame_context_free(socket->frames);
    buffer_free(&socket->message);
    buffer_free(&socket->control);
    buffer_free(&socket->location);
    if (socket->inflater)
        inflateEnd(socket->inflater);
    free(socket->inflater);
}

void link_websocket_request(link_websocket *socket, const link_address *address,
                            bool offers_deflate)
{
    uint8_t nonce[KEY_BYTES], key[2 * KEY_BYTES], digest[SHA_DIGEST_LENGTH];
    on_mask(nonce, sizeof nonce, NULL);
    EVP_EncodeBlock(key, nonce, sizeof nonce);

    char proof[80], authority[LINK_AUTHORITY_BYTES];
    snprintf(proof, sizeof proof, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    SHA1((const uint8_t *)proof, strlen(proof), digest);
    EVP_EncodeBlock((uint8_t *)socket->accept, digest, sizeof digest);

    socket->offered_deflate = offers_deflate;
    link_address_authority(address, authority);
    buffer_add_format(socket->output,
                      "GET %s/ws HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\n"
                      "Connection: Upgrade\r\nSec-WebSocket-Key: %s\r\n"
                      "Sec-WebSocket-Version: 13\r\n%s"
                      "User-Agent: oncemore/" ONCEMORE_VERSION "\r\n\r\n",
                      address->prefix, authority, key,
                      offers_deflate ? "Sec-WebSocket-Extensions: permessage-deflate\r\n" : "");
}

/* `name` has the line break before it and the colon after it. */
static span header_of(const char *head, const char *name)
{
    const char *value = strcasestr(head, name);
    value = value ? value + strlen(name) : "";
    value += strspn(value, " \t");
    return (span){value, strcspn(value, " \t\r;")};
}

static bool says(span value, const char *text)
{
    return value.length == strlen(text) && !memcmp(value.data, text, value.length);
}

/* The largest window reads whatever parameters the server chose, and requests go uncompressed. */
static bool agree(link_websocket *socket, const char *head)
{
    if (!says(header_of(head, "\r\nSec-WebSocket-Accept:"), socket->accept))
        return false;
    span extension = header_of(head, "\r\nSec-WebSocket-Extensions:");
    if (!extension.length)
        return true;
    if (!socket->offered_deflate || !says(extension, "permessage-deflate") || socket->inflater)
        return false;
    socket->inflater = alloc_zeroed(1, sizeof *socket->inflater);
    return inflateInit2(socket->inflater, -MAX_WBITS) == Z_OK;
}

link_status link_websocket_response(link_websocket *socket, span *input, buffer *problem)
{
    static const char version[] = "HTTP/1.1 ";
    if (input->length < strlen(version))
        return LINK_NONE;
    const char *end = memmem(input->data, input->length, "\r\n\r\n", 4);
    if (memcmp(input->data, version, strlen("HTTP/1.")) != 0 ||
        (!end && input->length > MAX_RESPONSE_BYTES)) {
        buffer_add_text(problem, "it did not answer in HTTP");
        return LINK_CLOSED;
    }
    if (!end)
        return LINK_NONE;

    size_t length = (size_t)(end - input->data) + 4;
    char *head = alloc_copy(input->data, length);
    const char *status = head + strlen(version);
    int shown = (int)strcspn(status, "\r");
    bool upgraded = !strncmp(status, "101", 3), proven = agree(socket, head);
    span location = header_of(head, "\r\nLocation:");
    if (*status == '3')
        buffer_add(&socket->location, location.data, location.length);
    if (!upgraded)
        buffer_add_format(problem, "it answered HTTP %.*s instead of opening a WebSocket",
                          shown < MAX_STATUS_CHARS ? shown : MAX_STATUS_CHARS, status);
    else if (!proven)
        buffer_add_text(problem, "its WebSocket handshake is wrong");
    free(head);
    *input = (span){input->data + length, input->length - length};
    return upgraded && proven ? LINK_MESSAGE : LINK_CLOSED;
}

void link_websocket_send(link_websocket *socket, uint8_t opcode, span payload)
{
    struct wslay_frame_iocb frame = {
        .fin = 1,
        .opcode = opcode,
        .mask = 1,
        .payload_length = payload.length,
        .data = (const uint8_t *)(payload.length ? payload.data : ""),
        .data_length = payload.length,
    };
    wslay_frame_send(socket->frames, &frame);
}

static bool is_allowed(const link_websocket *socket, const struct wslay_frame_iocb *frame)
{
    bool starts = frame->opcode == WSLAY_TEXT_FRAME || frame->opcode == WSLAY_BINARY_FRAME;
    if (frame->mask ||
        (frame->rsv && !(frame->rsv == WSLAY_RSV1_BIT && starts && socket->inflater)))
        return false;
    if (wslay_is_ctrl_frame(frame->opcode))
        return frame->opcode <= WSLAY_PONG;
    return frame->opcode <= WSLAY_BINARY_FRAME &&
           socket->fragmented == (frame->opcode == WSLAY_CONTINUATION_FRAME);
}

static link_status finish_control_frame(link_websocket *socket, uint8_t opcode, buffer *problem)
{
    span payload = buffer_span(&socket->control);
    socket->control.length = 0;
    if (opcode == WSLAY_PING)
        link_websocket_send(socket, WSLAY_PONG, payload);
    if (opcode != WSLAY_CONNECTION_CLOSE)
        return LINK_NONE;
    buffer_add_text(problem, "the server closed the connection");
    if (payload.length > CLOSE_CODE_BYTES)
        buffer_add_format(problem, " (%.*s)", (int)payload.length - CLOSE_CODE_BYTES,
                          payload.data + CLOSE_CODE_BYTES);
    return LINK_CLOSED;
}

static bool inflate_into(buffer *out, z_stream *stream, span packed)
{
    stream->next_in = (const Bytef *)packed.data;
    stream->avail_in = (uInt)packed.length;
    int result;
    do {
        stream->next_out = (Bytef *)buffer_reserve(out, INFLATE_BYTES);
        stream->avail_out = INFLATE_BYTES;
        result = inflate(stream, Z_SYNC_FLUSH);
        out->length += INFLATE_BYTES - stream->avail_out;
    } while (result == Z_OK && !stream->avail_out && out->length <= LINK_MAX_MESSAGE_BYTES);
    if (result == Z_STREAM_END)
        result = inflateReset(stream);
    return (result == Z_OK || result == Z_BUF_ERROR) && out->length <= LINK_MAX_MESSAGE_BYTES;
}

static link_status finish_message(link_websocket *socket, buffer *problem)
{
    if (!socket->deflated)
        return LINK_MESSAGE;
    buffer packed = socket->message;
    socket->message = (buffer){0};
    buffer_add(&packed, "\0\0\xff\xff", 4); /* the end of a flush, which the sender cut off */
    bool inflated = inflate_into(&socket->message, socket->inflater, buffer_span(&packed));
    buffer_free(&packed);
    if (!inflated)
        buffer_add_text(problem, "it sent a compressed message that is broken or more than 1 MiB");
    return inflated ? LINK_MESSAGE : LINK_CLOSED;
}

/* wslay gives a frame in as many pieces as it arrived in. */
static link_status take_piece(link_websocket *socket, const struct wslay_frame_iocb *frame,
                              buffer *problem)
{
    bool control = wslay_is_ctrl_frame(frame->opcode);
    buffer *payload = control ? &socket->control : &socket->message;
    if (frame->payload_length - socket->frame_bytes > LINK_MAX_MESSAGE_BYTES - payload->length) {
        buffer_add_text(problem, "it sent a message of more than 1 MiB");
        return LINK_CLOSED;
    }
    buffer_add(payload, frame->data, frame->data_length);
    socket->frame_bytes += frame->data_length;
    if (socket->frame_bytes < frame->payload_length)
        return LINK_NONE;
    socket->frame_bytes = 0;
    if (control)
        return finish_control_frame(socket, frame->opcode, problem);
    socket->fragmented = !frame->fin;
    if (frame->opcode != WSLAY_CONTINUATION_FRAME)
        socket->deflated = frame->rsv;
    return frame->fin ? finish_message(socket, problem) : LINK_NONE;
}

link_status link_websocket_next(link_websocket *socket, span *input, span *message, buffer *problem)
{
    if (socket->delivered)
        buffer_free(&socket->message);
    socket->input = input;
    link_status status = LINK_NONE;
    while (status == LINK_NONE) {
        struct wslay_frame_iocb frame = {0};
        ssize_t result = wslay_frame_recv(socket->frames, &frame);
        if (result == WSLAY_ERR_WANT_READ && input->length)
            continue;
        if (result == WSLAY_ERR_WANT_READ)
            break;
        if (result >= 0 && is_allowed(socket, &frame)) {
            status = take_piece(socket, &frame, problem);
        } else {
            buffer_add_text(problem, "it sent a broken WebSocket frame");
            status = LINK_CLOSED;
        }
    }
    socket->delivered = status == LINK_MESSAGE;
    if (socket->delivered)
        *message = (span){buffer_text(&socket->message), socket->message.length};
    return status;
}
