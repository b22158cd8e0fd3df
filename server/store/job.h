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
    STORE_MAX_LISTED = 1000,
};

typedef enum store_job_kind {
    STORE_CREATE,  /* writes a new room and leases it */
    STORE_SAVE,    /* replaces the snapshot and appends to the replay, both or neither */
    STORE_LOAD,    /* reads a room and leases it */
    STORE_RELEASE, /* gives the lease up; the room stays as last saved, and may now expire */
    STORE_DELETE,  /* removes the room and an unfinished replay of it */
    STORE_LIST,    /* the public rooms that other live nodes hold */
    STORE_READ_REPLAY,
    STORE_READ_PACK, /* by packs[0].hash */
} store_job_kind;

typedef enum store_status {
    STORE_OK,
    STORE_FAILED,    /* certainly not stored */
    STORE_NOT_FOUND, /* also an unfinished replay */
    STORE_EXISTS,    /* STORE_CREATE: the code is taken */
    STORE_MOVED,     /* STORE_LOAD: another live node holds it, at `address` */
    STORE_LOST,      /* fenced, or the outcome could not be settled: forget the room unanswered */
} store_status;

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
    store_pack packs[STORE_ROOM_PACKS];
    span listing;                         /* empty unless the room is public */
    char replay_id[STORE_REPLAY_ID_SIZE]; /* "" when nothing is appended; its pack is packs[1] */
    span replay_part;
    uint64_t replay_offset; /* the bytes stored before this part */
    bool replay_ends;

    /* The answer. `found` is the submitter's to free: the snapshot, the replay's parts joined, the
     * pack's text, or for STORE_LIST the binary_put_span of each room's address and listing. */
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
