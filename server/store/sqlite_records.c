#include "server/store/sqlite_records.h"

#include "server/store/backend.h"

static bool read_record(sqlite_file *file, store_record *record, buffer *bytes)
{
    bool found = false;
    sqlite3_stmt *rows = sql_query(
        file, SQL_READ_RECORD,
        SQL_VALUES(sql_text(record->kind), sql_text(record->key), sql_int(sqlite_now_ms(file))));
    for (; sql_next(file, rows); found = true) {
        span column = sql_column(rows, 0);
        buffer_add(bytes, column.data, column.length);
        record->version = sqlite3_column_int64(rows, 1);
        record->status = sqlite3_column_int(rows, 2);
    }
    return found;
}

int64_t sqlite_record_version(sqlite_file *file, const store_record *record)
{
    store_record stored = *record;
    buffer unused = {0};
    bool found = read_record(file, &stored, &unused);
    buffer_free(&unused);
    return found ? stored.version : 0;
}

void sqlite_write_record(sqlite_file *file, const store_job *job)
{
    const store_record *record = &job->record;
    sql_value kind = sql_text(record->kind), key = sql_text(record->key);
    sql_begin(file);
    if (!record->version) {
        sql_run(file, SQL_DELETE_RECORD, SQL_VALUES(kind, key));
        return;
    }
    sql_value room =
        record->stays_with_room ? sql_text(job->code) : (sql_value){.type = SQLITE_NULL};
    sql_run(file, SQL_WRITE_RECORD,
            SQL_VALUES(kind, key, sql_int(record->version), sql_int(record->status),
                       sql_int(record_expiry_ms(record, sqlite_now_ms(file))),
                       sql_blob(record->bytes), room));
}

bool sqlite_read_record(sqlite_file *file, store_job *job)
{
    return read_record(file, &job->record, &job->found);
}

void sqlite_list_records(sqlite_file *file, store_job *job)
{
    sqlite3_stmt *rows =
        sql_query(file, SQL_LIST_RECORDS,
                  SQL_VALUES(sql_text(job->record.kind), sql_int(job->record.status),
                             sql_int(sqlite_now_ms(file)), sql_int(job_page_size(job) + 1),
                             sql_int(job->page_start), sql_int(job->bookmark)));
    for (int i = 0; sql_next(file, rows); i++)
        job_list_record(job, i, sqlite3_column_int64(rows, 2), sql_column(rows, 0),
                        sql_column(rows, 1));
}
