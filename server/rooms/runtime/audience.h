/* A room's spectators and their passes, and the names that everyone in the room goes by. */
#ifndef ONCEMORE_ROOMS_RUNTIME_AUDIENCE_H
#define ONCEMORE_ROOMS_RUNTIME_AUDIENCE_H

#include "server/rooms/runtime/room.h"

/* `wanted`, with a number after it if it looks like that of someone in the room other than `own`,
 * which may be NULL. */
void audience_unique_name(const room *room, const char *wanted, const session *own,
                          char name[PLAYER_NAME_SIZE]);

/* Each is the index of a pass, or NO_PASS. */
int audience_find_token(const room *room, const token_hash *token);
int audience_find_key(const room *room, const token_hash *key);

/* Puts the pass's token in the session's grant. */
void audience_issue_token(room *room, int pass, session *session);

/* Readies the granted pass for its holder, making one out if need be, and returns its index. */
int audience_take_pass(room *room, session *session);

/* Copies the passes of a locked room to its state, and back after that was read. */
void audience_store_passes(room *room);
void audience_restore_passes(room *room);

/* Spectators' comings and goings are broadcast at a bounded rate, so that they cannot flood the
 * players. The first is 0 if one may be now; the second takes that turn, or is false. */
int64_t audience_until_shown(const room *room);
bool audience_show(room *room);

#endif
