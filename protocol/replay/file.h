/* Reading a replay's JSON: to show it, or to play it again and compare. */
#ifndef ONCEMORE_PROTOCOL_REPLAY_FILE_H
#define ONCEMORE_PROTOCOL_REPLAY_FILE_H

#include "common/content/pack.h"
#include "common/text/json_read.h"

/* NULL, with the reason in `problem`, unless the text is a replay of a format that is known. */
cJSON *replay_parse(span text, buffer *problem);

/* The battle as lines of printable text. It needs neither the pack nor the rules. */
void replay_describe(const cJSON *replay, buffer *out);

bool replay_pack_hash(const cJSON *replay, uint8_t hash[PACK_HASH_BYTES]);

/* False, with the first difference in `problem`, unless the seed, set-up and inputs give the
 * outcomes of this replay. Wording, and members that only one of two releases has, do not count. */
bool replay_verify(const cJSON *replay, const pack *pack, buffer *problem);

#endif
