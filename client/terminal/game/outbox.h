/* The requests that have no answer yet, oldest first. */
#ifndef ONCEMORE_TERMINAL_OUTBOX_H
#define ONCEMORE_TERMINAL_OUTBOX_H

#include "client/link/link.h"

typedef struct pending {
    const char *type;
    int64_t id, sent_at_ms;
    buffer text;
    bool sent, repeated;
    bool greeting; /* the session's own, which each connection makes anew */
    struct pending *prev, *next;
} pending;

typedef struct outbox {
    pending *requests;
    int64_t last_id;
    int count;
} outbox;

/* `type` is a literal, and `fields` (consumed; may be NULL) are written with json_write.h. */
pending *outbox_add(outbox *outbox, const char *type, buffer *fields);
void outbox_remove(outbox *outbox, pending *request);
bool outbox_has(const outbox *outbox, const char *type);

/* What a reply answers, or NULL. Replies come in order, so -1 stands for the oldest. */
pending *outbox_find(const outbox *outbox, int64_t id);

void outbox_flush(outbox *outbox, server_link *link, bool greetings_only);

/* Keeps what a new connection may safely carry, and gives how many requests are in doubt. */
int outbox_rewind(outbox *outbox);

#endif
