/* A store's contents, in plain arrays that outlive any crash. */
#ifndef ONCEMORE_TESTS_DISK_H
#define ONCEMORE_TESTS_DISK_H

#include "server/store/job.h"

enum { DISK_MAX_RECORDS = 512, DISK_KEY_BYTES = STORE_RECORD_KIND_SIZE + STORE_RECORD_KEY_SIZE };

typedef struct disk_record {
    char key[DISK_KEY_BYTES];
    buffer bytes;
    bool finished;   /* a replay */
    int64_t version; /* of a generic record, as is the status */
    int status;
    store_progress progress; /* of a room */
} disk_record;

typedef struct disk_table {
    disk_record records[DISK_MAX_RECORDS];
    size_t count;
} disk_table;

typedef struct fake_disk {
    disk_table rooms, replays, packs, records;
    bool drops_replays; /* else it checks that their parts fit together */
} fake_disk;

/* Carries the job out and sets its answer. */
void disk_apply(fake_disk *disk, store_job *job);

disk_record *disk_find(disk_table *table, const void *key, size_t length);
disk_record *disk_put(disk_table *table, const void *key, size_t length, span bytes);
void disk_free(fake_disk *disk);

#endif
