/* permessage-deflate for broadcasts: one compressor for each channel that is in use.
 *
 * A compressed message may point back into the channel's earlier ones, so a client can read it only
 * if it was sent the one before. Whoever was not gets plain text, and the compressor starts afresh.
 * That covers newcomers and every other gap, and rooms need know nothing of it. */
#ifndef ONCEMORE_NET_COMPRESSORS_H
#define ONCEMORE_NET_COMPRESSORS_H

#include "protocol/shared_message.h"

enum { COMPRESSOR_WINDOW_BITS = 15, COMPRESSOR_IDLE_MS = 10000 };

typedef struct compressors compressors;

compressors *compressors_new(void);
void compressors_free(compressors *all);

/* The message compressed, until the next call; or nothing, if this client must get its text.
 * `last_sent` is the client's own, and 0 at first. */
span compressors_pack(compressors *all, shared_message *message, uint64_t *last_sent,
                      uint64_t now_ms);

void compressors_release_idle(compressors *all, uint64_t now_ms);
size_t compressors_count(const compressors *all);

#endif
