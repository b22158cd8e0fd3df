/* The records of `--db none`. A zeroed table is an empty one. */
#ifndef ONCEMORE_STORE_MEMORY_RECORDS_H
#define ONCEMORE_STORE_MEMORY_RECORDS_H

#include "server/store/job.h"

typedef struct record_table {
    struct kept_record *by_name; /* least recently written first */
    size_t bytes;
} record_table;

/* STORE_OK if records_write may follow. */
store_status records_judge(record_table *table, const store_record *record, int64_t now_ms);
void records_write(record_table *table, const store_record *record, int64_t now_ms);

store_status records_read(record_table *table, store_job *job, int64_t now_ms);
void records_list(const record_table *table, store_job *job, int64_t now_ms);
void records_free(record_table *table);

#endif
