/* What a client's bytes mean: JSON lines, HTTP requests or WebSocket frames. No sockets here. */
#ifndef ONCEMORE_NET_WIRE_H
#define ONCEMORE_NET_WIRE_H

#include <stdbool.h>

#include "common/text/buffer.h"

typedef enum wire_mode { WIRE_UNKNOWN, WIRE_LINES, WIRE_HTTP, WIRE_WEBSOCKET } wire_mode;

/* The last four end the stream: ask for nothing after them. */
typedef enum wire_event_kind {
    WIRE_NEEDS_MORE, /* all of the input was taken */
    WIRE_SNIFFED,    /* `mode` is now known */
    WIRE_MESSAGE,
    WIRE_REQUEST, /* in the wire's `request` */
    WIRE_PING,
    WIRE_PONG,
    WIRE_CLOSE, /* `code` is the peer's, or 0 */
    WIRE_TOO_LARGE,
    WIRE_BAD_REQUEST, /* `code` is an HTTP status */
    WIRE_BAD_FRAME,   /* `code` is a close code */
} wire_event_kind;

typedef struct wire_event {
    wire_event_kind kind;
    int code;
    span data; /* of a message or a ping; valid until the next call, if the input is */
} wire_event;

/* A frame reader takes over 4 KiB and holds nothing between messages, so wires pass one around. */
typedef struct wire_commons {
    size_t max_message_bytes;
    struct frame_reader *spare_frames;
    struct inflater *inflater;
} wire_commons;

/* Starts zeroed but for `commons`. */
typedef struct wire {
    wire_commons *commons;
    wire_mode mode;
    buffer partial; /* the start of a line or method */
    bool partial_was_given;
    bool inflates; /* permessage-deflate was agreed on */
    struct http_request *request;
    struct frame_reader *frames;
} wire;

/* Takes from the front of `input` until something is complete. */
wire_event wire_next(wire *wire, span *input);

/* At the end of the input: a last line that has no newline, once. */
wire_event wire_finish(wire *wire);

/* Gives up the memory that only the last event needed. */
void wire_rest(wire *wire);

/* After a request: frames follow, and the HTTP state is freed. */
void wire_upgrade(wire *wire, bool inflates);

/* It has taken bytes that are not yet part of an event. */
bool wire_is_midway(const wire *wire);

void wire_free(wire *wire);
void wire_commons_free(wire_commons *commons);

#endif
