/* A WebSocket client as a filter between buffers: the opening handshake, then wslay's frames. */
#ifndef ONCEMORE_LINK_WEBSOCKET_H
#define ONCEMORE_LINK_WEBSOCKET_H

#include <wslay/wslay.h>

#include "client/link/link.h"

typedef struct link_websocket {
    wslay_frame_context_ptr frames;
    span *input;    /* what wslay is reading from */
    buffer *output; /* where requests, frames and pongs go */
    buffer message, control;
    uint64_t frame_bytes; /* of the current frame, so far */
    bool fragmented, delivered;
    bool offered_deflate, deflated; /* the second is about the current message */
    struct z_stream_s *inflater;    /* NULL unless the server compresses */
    buffer location;                /* where a refusal of the upgrade points */
    char accept[32];                /* the proof that the server must give */
} link_websocket;

/* `socket` must stay where it is until link_websocket_free, which also takes a zeroed one. */
void link_websocket_init(link_websocket *socket, buffer *output);
void link_websocket_free(link_websocket *socket);

void link_websocket_request(link_websocket *socket, const link_address *address,
                            bool offers_deflate);
void link_websocket_send(link_websocket *socket, uint8_t opcode, span payload);

/* These two take what they use off `input`, and say in `problem` why they give LINK_CLOSED. For
 * the first, LINK_MESSAGE means that the server agreed to the upgrade. */
link_status link_websocket_response(link_websocket *socket, span *input, buffer *problem);
link_status link_websocket_next(link_websocket *socket, span *input, span *message,
                                buffer *problem);

#endif
