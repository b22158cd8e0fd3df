/* The records of `--db none`. A zeroed table is an empty one. */
#ifndef ONCEMORE_STORE_MEMORY_RECORDS_H
#define ONCEMORE_STORE_MEMORY_RECORDS_H

#include "server/store/job.h"

typedef struct record_name {
    char kind[STORE_RECORD_KIND_SIZE], key[STORE_RECORD_KEY_SIZE];
} record_name;

record_name record_name_of(const store_record *record);

typedef struct record_table {
    struct kept_record *by_name; /* least recently written first */
    struct kept_record *by_number;
    int64_t last_number;
    size_t bytes;
} record_table;

/* STORE_OK if records_write may follow. */
store_status records_judge(record_table *table, const store_record *record, int64_t now_ms);
void records_write(record_table *table, const store_job *job, int64_t now_ms);

/* Returns how many there were. */
int64_t records_forget_expired(record_table *table, int64_t now_ms);

/* Unless the record has since been written to outlast the room. */
void records_forget_with_room(record_table *table, const record_name *name, const char *code);

store_status records_read(record_table *table, store_job *job, int64_t now_ms);
void records_list(const record_table *table, store_job *job, int64_t now_ms);
void records_free(record_table *table);

#endif
