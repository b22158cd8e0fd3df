/* Replays, and a pack's bundle, catalog, page, art and locales, as the port sends them. Each is
 * made ready once, off the loop, and kept while there is space; all who ask for it meanwhile wait
 * for the same work. */
#ifndef ONCEMORE_HOST_DOCUMENTS_H
#define ONCEMORE_HOST_DOCUMENTS_H

#include "common/content/pack.h"
#include "server/net/net.h"
#include "server/store/store.h"

typedef struct documents documents;

documents *documents_open(uv_loop_t *loop, store *store);

void documents_find(documents *all, const pack *current, document_kind kind, const char *name,
                    exchange *exchange);

/* The current pack was replaced, and its art and locales with it. */
void documents_forget_current(documents *all);

/* It asks nothing more of the store. */
void documents_stop(documents *all);

/* Once the loop has ended. */
void documents_free(documents *all);

#endif
