/* A room's state as bytes. Each reader is false for a snapshot that is damaged or from a newer
 * release. */
#ifndef ONCEMORE_ROOMS_STATE_SNAPSHOT_H
#define ONCEMORE_ROOMS_STATE_SNAPSHOT_H

#include "server/rooms/state/state.h"

void snapshot_write(buffer *out, const room_state *state);

bool snapshot_pack_hashes(span snapshot, uint8_t hashes[STORE_ROOM_PACKS][PACK_HASH_BYTES]);
bool snapshot_read(span snapshot, pack_pair packs, room_state *state);

/* Reads only the settings, and each seat's holder and name, which need no pack. */
bool snapshot_read_seats(span snapshot, room_state *state);

#endif
