/* A body that is sent many times, with what would be slow to work out for each of them. */
#ifndef ONCEMORE_NET_DOCUMENT_H
#define ONCEMORE_NET_DOCUMENT_H

#include <stdbool.h>

#include "common/text/buffer.h"

enum { DOCUMENT_HASH_BYTES = 16 };

typedef struct document {
    const char *type;
    span body;      /* not the document's own */
    buffer gzipped; /* empty for a picture, or a body that does not shrink */
    char tag[2 * DOCUMENT_HASH_BYTES + 1];
} document;

/* Safe on any thread. */
document document_prepare(const char *type, span body);
void document_free(document *document);

#endif
