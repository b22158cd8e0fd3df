/* The state of a room that holds a match: its tokens, its record and its part of a snapshot. */
#ifndef ONCEMORE_ROOMS_STATE_MATCH_H
#define ONCEMORE_ROOMS_STATE_MATCH_H

#include "server/rooms/state/state.h"

/* Gives each player the token that the terms and this key yield. */
void match_issue_tokens(room_state *state, const uint8_t key[MATCH_KEY_BYTES]);

match_status match_status_of(const room_state *state);

/* The match's record, with the result once there is one. */
void match_write_record(buffer *out, const char *code, const room_state *state);

/* Two blocks of a snapshot. Both are empty for a room that holds no match. */
void match_write_block(buffer *out, const room_state *state);
void match_read_block(binary_reader *in, room_state *state);
void match_write_options(buffer *out, const room_state *state);
void match_read_options(binary_reader *in, room_state *state);

/* Of a match that was read: whether it has its heroes and its foes. */
bool match_can_be_fought(const room_state *state);

#endif
