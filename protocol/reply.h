/* The replies to requests. */
#ifndef ONCEMORE_PROTOCOL_REPLY_H
#define ONCEMORE_PROTOCOL_REPLY_H

#include "protocol/incoming.h"

/* These two leave the object open for more fields; json_end_document closes it. */
void reply_ok(buffer *out, const request_id *id);
/* `message` may be NULL, for the code's own. */
void reply_error(buffer *out, const request_id *id, error_code code, const char *message);

/* What a pack lets a party choose. It may fill the message, so add it last. */
void reply_add_offer(buffer *out, const pack *pack);

#endif
