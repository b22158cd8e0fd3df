/* A room's last battles. The latest is in the snapshot. Those before it are a record of their own,
 * written as each battle starts, so that they add nothing to what every action stores. */
#ifndef ONCEMORE_ROOMS_STATE_BATTLE_LOG_H
#define ONCEMORE_ROOMS_STATE_BATTLE_LOG_H

#include "server/rooms/state/state.h"

/* Names a room's record, in order to read, write or delete it. */
store_record battle_log_record(const char *code);

/* Replaces `out` with the `earlier` log, which may be empty, headed by the state's battle if that
 * has ended. */
void battle_log_extend(buffer *out, span earlier, const room_state *state);

/* The member "battles", as far as it fits within `max_length`. */
void battle_log_write_json(buffer *out, span log, size_t max_length);

#endif
