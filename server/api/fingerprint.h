/* Telling a repeated PUT of a match from one with another body. Spacing, the order of keys, a null
 * in place of a key that is left out, and {} in place of [] make no difference. */
#ifndef ONCEMORE_API_FINGERPRINT_H
#define ONCEMORE_API_FINGERPRINT_H

#include "common/text/json_read.h"
#include "server/rooms/operate.h"

void fingerprint_body(const cJSON *body, uint8_t fingerprint[MATCH_FINGERPRINT_BYTES]);
bool body_has_fingerprint(const cJSON *body, const uint8_t fingerprint[MATCH_FINGERPRINT_BYTES]);

#endif
