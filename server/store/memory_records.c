#include "server/store/memory_records.h"

#include <assert.h>
#include <stdlib.h>
#include <uthash.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "server/store/backend.h"

/* Past this a new record is refused, since dropping an old one could lose a result. */
enum { MAX_RECORD_BYTES = 32 << 20 };

typedef struct record_name {
    char kind[STORE_RECORD_KIND_SIZE], key[STORE_RECORD_KEY_SIZE];
} record_name;

typedef struct kept_record {
    record_name name;
    int64_t version, expires_ms;
    int stage;
    size_t length;
    UT_hash_handle hh;
    char bytes[];
} kept_record;

static record_name name_of(const store_record *record)
{
    record_name name = {0};
    memcpy(name.kind, record->kind, strlen(record->kind));
    memcpy(name.key, record->key, strlen(record->key));
    return name;
}

static void forget(record_table *table, kept_record *kept)
{
    table->bytes -= sizeof *kept + kept->length;
    assert(table->by_name);
    HASH_DEL(table->by_name, kept);
    assert(table->by_name != kept);
    free(kept);
}

static void forget_expired(record_table *table, int64_t now_ms)
{
    for (kept_record *kept = table->by_name, *next; kept; kept = next) {
        next = kept->hh.next;
        if (kept->expires_ms <= now_ms)
            forget(table, kept);
    }
}

static kept_record *find(record_table *table, const store_record *record, int64_t now_ms)
{
    record_name name = name_of(record);
    kept_record *kept;
    HASH_FIND(hh, table->by_name, &name, sizeof name, kept);
    if (!kept || kept->expires_ms > now_ms)
        return kept;
    forget(table, kept);
    return NULL;
}

store_status records_judge(record_table *table, const store_record *record, int64_t now_ms)
{
    const kept_record *kept = find(table, record, now_ms);
    if (!record_expects(record, kept ? kept->version : 0))
        return STORE_CONFLICT;
    if (kept || !record->version || table->bytes <= MAX_RECORD_BYTES)
        return STORE_OK;
    forget_expired(table, now_ms);
    return table->bytes <= MAX_RECORD_BYTES ? STORE_OK : STORE_FAILED;
}

void records_write(record_table *table, const store_record *record, int64_t now_ms)
{
    kept_record *kept = find(table, record, now_ms);
    if (kept)
        forget(table, kept);
    if (!record->version)
        return;
    kept = alloc_zeroed(1, sizeof *kept + record->bytes.length);
    kept->name = name_of(record);
    kept->version = record->version;
    kept->expires_ms = record->keep_ms ? now_ms + record->keep_ms : INT64_MAX;
    kept->stage = record->stage;
    kept->length = record->bytes.length;
    if (kept->length)
        memcpy(kept->bytes, record->bytes.data, kept->length);
    table->bytes += sizeof *kept + kept->length;
    HASH_ADD(hh, table->by_name, name, sizeof kept->name, kept);
}

store_status records_read(record_table *table, store_job *job, int64_t now_ms)
{
    const kept_record *kept = find(table, &job->record, now_ms);
    if (!kept)
        return STORE_NOT_FOUND;
    job->record.version = kept->version;
    job->record.stage = kept->stage;
    buffer_add(&job->found, kept->bytes, kept->length);
    return STORE_OK;
}

void records_list(const record_table *table, store_job *job, int64_t now_ms)
{
    int64_t place = 0, end = job->page_start + job_page_size(job);
    for (const kept_record *kept = table->by_name; kept && place < end; kept = kept->hh.next) {
        if (kept->stage != job->record.stage || kept->expires_ms <= now_ms ||
            strcmp(kept->name.kind, job->record.kind) != 0 || place++ < job->page_start)
            continue;
        binary_put_text(&job->found, kept->name.key);
        binary_put_span(&job->found, (span){kept->bytes, kept->length});
    }
}

void records_free(record_table *table)
{
    while (table->by_name)
        forget(table, table->by_name);
}
