/* SQLite's journal. A batch of jobs is stored as one row of entries. What the rows add up to is
 * kept in memory, and now and then folded into the tables, which empties the journal. */
#ifndef ONCEMORE_STORE_JOURNAL_H
#define ONCEMORE_STORE_JOURNAL_H

#include <uthash.h>

#include "server/store/job.h"

typedef struct pack_name {
    bool present;
    uint8_t hash[STORE_PACK_HASH_BYTES];
} pack_name;

/* The end of a replay that the tables lack. */
typedef struct replay_tail {
    char id[STORE_REPLAY_ID_SIZE];
    pack_name pack; /* known only if `start` is 0 */
    int64_t start, ended_ms;
    buffer bytes;
    UT_hash_handle hh;
} replay_tail;

/* A room that is leased, or newer than its row. */
typedef struct live_room {
    char code[STORE_CODE_SIZE];
    uint64_t lease; /* 0: none */
    pack_name packs[STORE_ROOM_PACKS];
    int64_t used_ms, row_used_ms;
    store_progress progress; /* known while it `has_snapshot` */
    bool in_batch;           /* it has an entry in the batch being written */

    /* What the tables lack. */
    bool dirty, deleted, has_snapshot, has_packs;
    bool drops_replays; /* every unfinished one but `tail` */
    buffer snapshot;
    replay_tail *tail;
    struct live_room *next_dirty;

    UT_hash_handle hh;
} live_room;

typedef struct journal {
    live_room *rooms, *dirty;
    replay_tail *finished;
    size_t dirty_count, bytes;
    int64_t last_row_ms;
    buffer scratch;
} journal;

live_room *journal_find(const journal *self, const char *code);
live_room *journal_find_or_add(journal *self, const char *code);
const replay_tail *journal_find_finished(const journal *self, const char *id);

/* Frees the room unless it is leased or dirty. */
void journal_forget_if_idle(journal *self, live_room *room);

/* Notes the time of a room's last use for the next fold, with no entry. */
void journal_touch(journal *self, live_room *room, int64_t now_ms);

bool journal_same_pack(const pack_name *name, const store_pack *pack);

/* A row is a start and then any entries: for a create, a save or a delete, or mere padding. */
void journal_put_start(buffer *row, int64_t now_ms);
void journal_put_job(buffer *row, const live_room *room, const store_job *job);
void journal_put_padding(buffer *row, size_t length);

/* Takes in a row that is stored. False if it is damaged. */
bool journal_apply(journal *self, span row);

/* The tables now hold everything. */
void journal_clear(journal *self);
void journal_free_all(journal *self);

#endif
