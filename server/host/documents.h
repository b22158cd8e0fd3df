/* Replays, and a pack's bundle, catalog, page, art and locales, as the port sends them. Each is
 * made ready once, off the loop, and kept while there is space; all who ask for it meanwhile wait
 * for the same work. */
#ifndef ONCEMORE_HOST_DOCUMENTS_H
#define ONCEMORE_HOST_DOCUMENTS_H

#include "common/content/pack.h"
#include "server/net/net.h"
#include "server/store/store.h"

typedef struct documents documents;

documents *documents_open(uv_loop_t *loop, store *store, const pack *current);

void documents_find(documents *all, document_kind kind, const char *name, exchange *exchange);

/* Replaces the current pack. After this the old one may be freed. */
void documents_use_pack(documents *all, const pack *current);

/* It asks nothing more of the store or the pack, and must be asked for nothing more. */
void documents_stop(documents *all);

/* Once the loop has ended. */
void documents_free(documents *all);

#endif
