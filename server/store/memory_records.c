#include "server/store/memory_records.h"

#include <assert.h>
#include <stdlib.h>
#include <uthash.h>

#include "common/text/alloc.h"
#include "server/store/backend.h"

/* Past this a new record is refused, since dropping an old one could lose a result. */
enum { MAX_RECORD_BYTES = 32 << 20 };

typedef struct kept_record {
    record_name name;
    char room[STORE_CODE_SIZE]; /* that it stays with, or "" */
    int64_t number, version, expires_ms;
    int status;
    size_t length;
    UT_hash_handle hh, number_hh;
    char bytes[];
} kept_record;

record_name record_name_of(const store_record *record)
{
    record_name name = {0};
    memcpy(name.kind, record->kind, strlen(record->kind));
    memcpy(name.key, record->key, strlen(record->key));
    return name;
}

static void forget(record_table *table, kept_record *kept)
{
    table->bytes -= sizeof *kept + kept->length;
    assert(table->by_name && table->by_number);
    HASH_DELETE(number_hh, table->by_number, kept);
    HASH_DEL(table->by_name, kept);
    assert(table->by_name != kept);
    free(kept);
}

int64_t records_forget_expired(record_table *table, int64_t now_ms)
{
    int64_t count = 0;
    for (kept_record *kept = table->by_name, *next; kept; kept = next) {
        next = kept->hh.next;
        if (kept->expires_ms <= now_ms) {
            forget(table, kept);
            count++;
        }
    }
    return count;
}

static kept_record *find_named(const record_table *table, const record_name *name)
{
    kept_record *kept;
    HASH_FIND(hh, table->by_name, name, sizeof *name, kept);
    return kept;
}

void records_forget_with_room(record_table *table, const record_name *name, const char *code)
{
    kept_record *kept = find_named(table, name);
    if (kept && strcmp(kept->room, code) == 0)
        forget(table, kept);
}

static kept_record *find(const record_table *table, const store_record *record, int64_t now_ms)
{
    record_name name = record_name_of(record);
    kept_record *kept = find_named(table, &name);
    return kept && kept->expires_ms > now_ms ? kept : NULL;
}

store_status records_judge(record_table *table, const store_record *record, int64_t now_ms)
{
    const kept_record *kept = find(table, record, now_ms);
    if (!record_expects(record, kept ? kept->version : 0))
        return STORE_CONFLICT;
    return kept || !record->version || table->bytes <= MAX_RECORD_BYTES ? STORE_OK : STORE_FULL;
}

void records_write(record_table *table, const store_job *job, int64_t now_ms)
{
    const store_record *record = &job->record;
    record_name name = record_name_of(record);
    kept_record *kept = find_named(table, &name);
    if (kept)
        forget(table, kept);
    if (!record->version)
        return;
    kept = alloc_zeroed(1, sizeof *kept + record->bytes.length);
    kept->name = name;
    kept->number = ++table->last_number;
    kept->version = record->version;
    kept->expires_ms = record_expiry_ms(record, now_ms);
    if (record->stays_with_room)
        memcpy(kept->room, job->code, sizeof kept->room);
    kept->status = record->status;
    kept->length = record->bytes.length;
    if (kept->length)
        memcpy(kept->bytes, record->bytes.data, kept->length);
    table->bytes += sizeof *kept + kept->length;
    HASH_ADD(hh, table->by_name, name, sizeof kept->name, kept);
    HASH_ADD(number_hh, table->by_number, number, sizeof kept->number, kept);
}

store_status records_read(record_table *table, store_job *job, int64_t now_ms)
{
    const kept_record *kept = find(table, &job->record, now_ms);
    if (!kept)
        return STORE_NOT_FOUND;
    job->record.version = kept->version;
    job->record.status = kept->status;
    buffer_add(&job->found, kept->bytes, kept->length);
    return STORE_OK;
}

void records_list(const record_table *table, store_job *job, int64_t now_ms)
{
    const kept_record *marked;
    HASH_FIND(number_hh, table->by_number, &job->bookmark, sizeof job->bookmark, marked);
    int64_t index = -job->page_start;
    for (const kept_record *kept = marked ? marked : table->by_name; kept && !job->has_more;
         kept = kept->hh.next) {
        if (kept->number <= job->bookmark || kept->status != job->record.status ||
            kept->expires_ms <= now_ms || strcmp(kept->name.kind, job->record.kind) != 0)
            continue;
        if (index >= 0)
            job_list_record(job, (int)index, kept->number,
                            (span){kept->name.key, strlen(kept->name.key)},
                            (span){kept->bytes, kept->length});
        index++;
    }
}

void records_free(record_table *table)
{
    while (table->by_name)
        forget(table, table->by_name);
}
