/* A batch of jobs as PostgreSQL statements, and their results as the jobs' answers. */
#ifndef ONCEMORE_STORE_POSTGRES_BATCH_H
#define ONCEMORE_STORE_POSTGRES_BATCH_H

#include "server/store/postgres_link.h"

enum { PG_KNOWN_PACKS = 16 };

typedef struct pg_batch {
    store_job *first, *end;
    int64_t node;
    bool may_adopt;
    uint64_t last_lease;
    /* Packs that need not be sent. A foreign key objects if one has been swept since. */
    uint8_t known_packs[PG_KNOWN_PACKS][STORE_PACK_HASH_BYTES];
    size_t packs_learned, packs_sent;
} pg_batch;

/* Takes as many jobs as one transaction should hold. */
void pg_batch_choose(pg_batch *batch, store_job *jobs);

void pg_batch_send(pg_batch *batch, pg_link *link);

void pg_batch_read(pg_batch *batch, pg_link *link);

#endif
