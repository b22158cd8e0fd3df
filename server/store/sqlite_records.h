/* Records, which go straight to their table, in the same transaction as a batch's journal row. */
#ifndef ONCEMORE_STORE_SQLITE_RECORDS_H
#define ONCEMORE_STORE_SQLITE_RECORDS_H

#include "server/store/sqlite_file.h"

/* 0 if there is none. */
int64_t sqlite_record_version(sqlite_file *file, const store_record *record);
void sqlite_write_record(sqlite_file *file, const store_job *job);

/* False if there is none. */
bool sqlite_read_record(sqlite_file *file, store_job *job);
void sqlite_list_records(sqlite_file *file, store_job *job);

#endif
