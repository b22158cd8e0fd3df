/* The tagged blocks that follow a snapshot's body. */
#ifndef ONCEMORE_ROOMS_STATE_SNAPSHOT_BLOCKS_H
#define ONCEMORE_ROOMS_STATE_SNAPSHOT_BLOCKS_H

#include "common/text/binary.h"
#include "server/rooms/state/state.h"

void snapshot_write_blocks(buffer *out, const room_state *state);

/* `state` holds the body. */
void snapshot_read_blocks(binary_reader *in, room_state *state);

#endif
