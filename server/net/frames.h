/* WebSocket frames (RFC 6455): read through wslay, written as a header beside the payload. */
#ifndef ONCEMORE_NET_FRAMES_H
#define ONCEMORE_NET_FRAMES_H

#include <wslay/wslay.h>

#include "server/net/wire.h"

enum { FRAME_HEADER_BYTES = 10, FRAME_CONTROL_BYTES = 125, FRAME_COMPRESSED = 0x40 };

typedef struct frame_reader frame_reader;

frame_reader *frames_new(wire_commons *commons);
void frames_free(frame_reader *reader);
wire_event frames_next(frame_reader *reader, span *input, bool inflates);
bool frames_are_midway(const frame_reader *reader);

/* Returns the header's length. */
size_t frame_write_header(char header[FRAME_HEADER_BYTES], enum wslay_opcode opcode, size_t length);

#endif
