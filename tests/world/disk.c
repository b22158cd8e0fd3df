#include "tests/world/disk.h"

#include <assert.h>
#include <stdio.h>

#include "common/text/alloc.h"

disk_record *disk_find(disk_table *table, const void *key, size_t length)
{
    for (size_t i = 0; i < table->count; i++)
        if (memcmp(table->records[i].key, key, length) == 0)
            return &table->records[i];
    return NULL;
}

static disk_record *find_or_add(disk_table *table, const void *key, size_t length)
{
    disk_record *record = disk_find(table, key, length);
    if (record)
        return record;
    assert(table->count < DISK_MAX_RECORDS);
    record = &table->records[table->count++];
    *record = (disk_record){0};
    memcpy(record->key, key, length);
    return record;
}

disk_record *disk_put(disk_table *table, const void *key, size_t length, span bytes)
{
    disk_record *record = find_or_add(table, key, length);
    record->bytes.length = 0;
    buffer_add(&record->bytes, bytes.data, bytes.length);
    return record;
}

static void write_room(fake_disk *disk, const store_job *job)
{
    disk_put(&disk->rooms, job->code, STORE_CODE_SIZE, job->snapshot)->progress = job->progress;
    for (const store_pack *pack = job->packs; pack < job->packs + STORE_ROOM_PACKS; pack++)
        if (!disk_find(&disk->packs, pack->hash, sizeof pack->hash))
            disk_put(&disk->packs, pack->hash, sizeof pack->hash, pack->text);
    if (!job->replay_id[0] || disk->drops_replays)
        return;
    disk_record *replay = find_or_add(&disk->replays, job->replay_id, STORE_REPLAY_ID_SIZE);
    assert(!replay->finished && replay->bytes.length == job->replay_offset);
    buffer_add(&replay->bytes, job->replay_part.data, job->replay_part.length);
    replay->finished = job->replay_ends;
}

static void answer_with(store_job *job, const disk_record *record)
{
    if (record)
        buffer_add(&job->found, record->bytes.data, record->bytes.length);
    else
        job->status = STORE_NOT_FOUND;
}

static void erase(disk_table *table, disk_record *record)
{
    buffer_free(&record->bytes);
    *record = table->records[--table->count];
}

/* False if the job goes no further. */
static bool apply_record(disk_table *table, store_job *job)
{
    store_record *wanted = &job->record;
    char key[DISK_KEY_BYTES] = "";
    snprintf(key, sizeof key, "%s/%s", wanted->kind, wanted->key);
    disk_record *record = disk_find(table, key, sizeof key);
    int64_t version = record ? record->version : 0;
    if (job->kind == STORE_READ_RECORD) {
        answer_with(job, record);
        wanted->version = version;
        wanted->status = record ? record->status : 0;
        return false;
    }
    if (wanted->expected_version != STORE_ANY_VERSION && wanted->expected_version != version) {
        job->status = STORE_CONFLICT;
        return false;
    }
    if (wanted->version) {
        record = disk_put(table, key, sizeof key, wanted->bytes);
        record->version = wanted->version;
        record->status = wanted->status;
    } else if (record) {
        erase(table, record);
    }
    return true;
}

void disk_apply(fake_disk *disk, store_job *job)
{
    disk_record *room = disk_find(&disk->rooms, job->code, STORE_CODE_SIZE);
    job->status = STORE_OK;
    if (job->kind == STORE_CREATE && room) {
        job->status = STORE_EXISTS;
        return;
    }
    if (job->kind == STORE_LIST_RECORDS ||
        (job->record.kind[0] && !apply_record(&disk->records, job)))
        return;
    if (job->kind == STORE_CREATE || job->kind == STORE_SAVE) {
        write_room(disk, job);
    } else if (job->kind == STORE_LOAD) {
        answer_with(job, room);
    } else if (job->kind == STORE_READ_PACK) {
        answer_with(job, disk_find(&disk->packs, job->packs[0].hash, STORE_PACK_HASH_BYTES));
    } else if (job->kind == STORE_DELETE && room) {
        erase(&disk->rooms, room);
    }
}

void disk_free(fake_disk *disk)
{
    disk_table *tables[] = {&disk->rooms, &disk->replays, &disk->packs, &disk->records};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        while (tables[i]->count)
            buffer_free(&tables[i]->records[--tables[i]->count].bytes);
}
