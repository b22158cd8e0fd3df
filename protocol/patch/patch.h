/* The `patch` message. The JSON writer outlines a state as it is written, and that state is
 * compared with the one before. A new field needs nothing here. */
#ifndef ONCEMORE_PROTOCOL_PATCH_PATCH_H
#define ONCEMORE_PROTOCOL_PATCH_PATCH_H

#include "common/text/json_outline.h"

/* What a room with a subscriber keeps of its last broadcast: one block, for free(). */
typedef struct kept_state kept_state;

/* Scratch space, for any number of rooms. Zero it before its first use. */
typedef struct patch_writer {
    json_outline outline;
    buffer path, message;
} patch_writer;

/* Call this before a `state` message is written to `state`, and patch_finish after. */
void patch_start(patch_writer *writer, buffer *state, const kept_state *kept);

/* Keeps the state in place of `*kept`, and returns the patch from that one. The patch is empty if
 * there was none or if it would be no shorter, and lasts until the next call. */
span patch_finish(patch_writer *writer, buffer *state, int64_t seq, kept_state **kept);

/* The `seq` that the next patch will apply to; -1 for NULL. */
int64_t kept_state_seq(const kept_state *kept);
span kept_state_message(const kept_state *kept);

void patch_writer_free(patch_writer *writer);

#endif
