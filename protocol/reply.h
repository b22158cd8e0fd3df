/* The server's messages other than the state. */
#ifndef ONCEMORE_PROTOCOL_REPLY_H
#define ONCEMORE_PROTOCOL_REPLY_H

#include "protocol/request.h"

/* These two leave the object open for more fields; json_end_document closes it. */
void reply_begin_ok(buffer *out, const request *request);
/* `message` may be NULL, for the code's own. */
void reply_begin_error(buffer *out, const request *request, error_code code, const char *message);

void reply_add_hello(buffer *out, const pack *pack, bool needs_password);

void write_chat(buffer *out, int seat, const char *name, const char *text);

#endif
