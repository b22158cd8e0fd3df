/* Reading a replay's JSON: to show it, or to play it again and compare. */
#ifndef ONCEMORE_PROTOCOL_REPLAY_FILE_H
#define ONCEMORE_PROTOCOL_REPLAY_FILE_H

#include "common/content/pack.h"
#include "common/text/json_read.h"

/* NULL, with the reason in `problem`, unless the text is a replay of a format that is known. */
cJSON *replay_parse(span text, buffer *problem);

/* The battle as lines of printable text. It needs neither the pack nor the rules. */
void replay_describe(const cJSON *replay, buffer *out);

/* False, with the first difference in `problem`, unless the seed, set-up and inputs give exactly
 * this replay. */
bool replay_verify(const cJSON *replay, const pack *pack, buffer *problem);

#endif
