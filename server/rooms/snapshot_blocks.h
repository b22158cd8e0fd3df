/* What a snapshot has gained since release 1, as tagged blocks after its body. */
#ifndef ONCEMORE_ROOMS_SNAPSHOT_BLOCKS_H
#define ONCEMORE_ROOMS_SNAPSHOT_BLOCKS_H

#include "common/text/binary.h"
#include "server/rooms/state.h"

void snapshot_write_blocks(buffer *out, const room_state *state);

/* `state` holds the body. */
void snapshot_read_blocks(binary_reader *in, room_state *state);

#endif
