/* A room that holds a match: it starts its one battle by itself, and keeps the match's record in
 * step with its snapshot, in the same write. So a crash leaves a match whole or absent. */
#ifndef ONCEMORE_ROOMS_MATCH_H
#define ONCEMORE_ROOMS_MATCH_H

#include "server/rooms/room.h"

void match_furnish(room *room, const match_terms *terms, const match_body *body,
                   const uint8_t key[MATCH_KEY_BYTES]);

/* Gives each player the token that the terms and this key yield. */
void match_issue_tokens(room *room, const uint8_t key[MATCH_KEY_BYTES]);

match_stage match_stage_of(const room_state *state);

/* A player has entered, and the others' time runs out even if nobody stays. */
bool match_is_counting_down(const room *room);

/* As the clock's other timers; when it is due, match_step has something to do. */
int64_t match_until_step(const room *room);
void match_step(room *room);

void match_write_record(buffer *out, const room *room);

/* Adds the record to a job of the room, if it must go with it. */
void match_join_job(room *room, store_job *job);
void match_job_stored(room *room);

void match_write_block(buffer *out, const room_state *state);
void match_read_block(binary_reader *in, room_state *state);

#endif
