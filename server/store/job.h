/* What the rooms ask of a store. A store never looks inside a snapshot, a pack or a replay.
 *
 * The submitter owns a job and all that it points to, and leaves both alone until `done`. A room
 * has one job at a time, and the jobs of one code take effect in the order of their submission. */
#ifndef ONCEMORE_STORE_JOB_H
#define ONCEMORE_STORE_JOB_H

#include <stdbool.h>

#include "common/text/buffer.h"

enum {
    STORE_CODE_SIZE = 7,       /* six characters and a NUL */
    STORE_REPLAY_ID_SIZE = 21, /* twenty characters and a NUL */
    STORE_PACK_HASH_BYTES = 32,
    STORE_ROOM_PACKS = 2, /* the party's, and that of the last battle */
    STORE_ADDRESS_SIZE = 256,
    STORE_MAX_LISTED = 1000, /* rooms or records in one answer */
    STORE_RECORD_KIND_SIZE = 16,
    STORE_RECORD_KEY_SIZE = 65,
};

typedef enum store_job_kind {
    STORE_CREATE,  /* writes a new room and leases it */
    STORE_SAVE,    /* replaces the snapshot and appends to the replay, both or neither */
    STORE_LOAD,    /* reads a room and leases it */
    STORE_RELEASE, /* gives the lease up; the room stays as last saved, and may now expire */
    STORE_DELETE,  /* removes the room and an unfinished replay of it */
    STORE_LIST,    /* a page of the public rooms that other live nodes hold, by code */
    STORE_READ_REPLAY,
    STORE_READ_PACK, /* by packs[0].hash */
    STORE_WRITE_RECORD,
    STORE_READ_RECORD,  /* by kind and key; sets the version and the status */
    STORE_LIST_RECORDS, /* a page of those of one kind and status, least recently written first */
    STORE_LIST_ROOMS,   /* some of the rooms whose code comes after `code`, which moves past them */
} store_job_kind;

typedef enum store_status {
    STORE_OK,
    STORE_FAILED,    /* certainly not stored */
    STORE_NOT_FOUND, /* also an unfinished replay */
    STORE_EXISTS,    /* STORE_CREATE: the code is taken */
    STORE_MOVED,     /* STORE_LOAD: another live node holds it, at `address` */
    STORE_LOST,      /* fenced, or the outcome could not be settled: forget the room unanswered */
    STORE_CONFLICT,  /* the record's version is not the expected one, so nothing was stored */
    STORE_FULL,      /* STORE_CREATE: the store is past its cap, with nothing left to drop */
} store_status;

/* What a room's loss would cost. The stores hold these numbers, and rooms from before there was
 * such a mark have the first. */
typedef enum store_progress {
    STORE_HAS_WON,    /* kept until it is deleted, unless the store `expires_winners` */
    STORE_HAS_PLAYED, /* expires, but is never dropped for space */
    STORE_UNPLAYED,   /* the first to go when space is short */
} store_progress;

#define STORE_ANY_VERSION INT64_C(-1)

/* Whatever else a feature stores, so that it needs no table of its own. Kind and key are ASCII.
 * The writer picks each version, and 0 stands for no record: expecting 0 creates one, and writing 0
 * deletes it. Random versions keep a stale writer off a key that was deleted and used again. */
typedef struct store_record {
    char kind[STORE_RECORD_KIND_SIZE]; /* "": the job has no record */
    char key[STORE_RECORD_KEY_SIZE];
    int64_t expected_version, version;
    int status;           /* the writer's own, to list by */
    int64_t keep_ms;      /* of running time from this write, then it is absent; 0 for ever */
    bool stays_with_room; /* in place of `keep_ms`: it lasts as long as the job's room */
    span bytes;
} store_record;

/* A pack's text is kept, once, for as long as a room or a replay names its hash. */
typedef struct store_pack {
    uint8_t hash[STORE_PACK_HASH_BYTES];
    span text; /* empty: no pack */
} store_pack;

typedef struct store_job store_job;
struct store_job {
    store_job_kind kind;
    char code[STORE_CODE_SIZE];
    uint64_t lease; /* set by STORE_CREATE and STORE_LOAD; later jobs of the room repeat it */

    /* What STORE_CREATE and STORE_SAVE write. */
    span snapshot;
    store_progress progress;
    store_pack packs[STORE_ROOM_PACKS];
    span listing;                         /* empty unless the room is public */
    char replay_id[STORE_REPLAY_ID_SIZE]; /* "" when nothing is appended; its pack is packs[1] */
    span replay_part;
    uint64_t replay_offset; /* the bytes stored before this part */
    bool replay_ends;

    /* With STORE_CREATE, STORE_SAVE or STORE_DELETE, both are stored or neither. */
    store_record record;

    int64_t page_start; /* how many to skip */
    int page_size;      /* at most STORE_MAX_LISTED, for which 0 also stands */
    /* A list of records begins after this bookmark, at no cost for the records before it, and moves
     * the bookmark to its own last record. 0 is the start. */
    int64_t bookmark;
    bool has_more; /* set by STORE_LIST_RECORDS and STORE_LIST_ROOMS */

    /* The answer. `found` is the submitter's to free: the snapshot, the replay's parts joined, the
     * pack's text or the record's bytes. A list has two binary_put_span for each entry: a room's
     * address and listing, its code and snapshot, or a record's key and bytes. */
    store_status status;
    buffer found;
    char address[STORE_ADDRESS_SIZE];

    /* Called on the loop's thread, and never from within the call that submitted the job. */
    void (*done)(store_job *job);
    void *owner;

    /* The store's own. */
    store_job *next;
    void *held;
    uint64_t submitted_ns;
};

#endif
