/* The store of `--db none`. Rooms that were left and finished replays stay while there is space. */
#include <assert.h>
#include <stdlib.h>
#include <uthash.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "server/store/backend.h"
#include "server/store/memory_records.h"

enum { MAX_RELEASED_ROOM_BYTES = 32 << 20, MAX_FINISHED_REPLAY_BYTES = 16 << 20 };

typedef struct kept_pack {
    uint8_t hash[STORE_PACK_HASH_BYTES];
    buffer text;
    size_t users;
    struct kept_pack *next;
} kept_pack;

typedef struct kept_replay {
    char id[STORE_REPLAY_ID_SIZE];
    buffer bytes;
    kept_pack *pack;
    int64_t ended_ms;
    UT_hash_handle hh;
} kept_replay;

typedef struct kept_room {
    char code[STORE_CODE_SIZE];
    uint64_t lease; /* 0 once released */
    buffer snapshot;
    kept_pack *packs[STORE_ROOM_PACKS];
    kept_replay *unfinished;
    int64_t released_ms;
    store_progress progress;
    record_name record; /* the last one that was to stay with it */
    struct kept_room *prev, *next;
    UT_hash_handle hh;
} kept_room;

typedef struct memory {
    backend base;
    store_options options;
    int64_t now_ms, sweep_at_ms;
    uint64_t last_lease;
    kept_pack *packs;
    kept_room *rooms;
    kept_room *released[STORE_UNPLAYED + 1]; /* by progress, oldest first */
    kept_replay *finished;                   /* by id, oldest first */
    size_t released_bytes, finished_bytes;
    record_table records;
} memory;

static kept_pack *find_pack(const memory *self, const uint8_t *hash)
{
    kept_pack *pack = self->packs;
    while (pack && memcmp(pack->hash, hash, sizeof pack->hash) != 0)
        pack = pack->next;
    return pack;
}

static kept_pack *use_pack(memory *self, const store_pack *wanted)
{
    if (!wanted->text.length)
        return NULL;
    kept_pack *pack = find_pack(self, wanted->hash);
    if (!pack) {
        pack = alloc_zeroed(1, sizeof *pack);
        memcpy(pack->hash, wanted->hash, sizeof pack->hash);
        buffer_add(&pack->text, wanted->text.data, wanted->text.length);
        LL_PREPEND(self->packs, pack);
    }
    pack->users++;
    return pack;
}

static void drop_pack(memory *self, kept_pack *pack)
{
    if (!pack || --pack->users)
        return;
    kept_pack **link = &self->packs;
    while (*link && *link != pack)
        link = &(*link)->next;
    *link = pack->next;
    buffer_free(&pack->text);
    free(pack);
}

static size_t replay_bytes(const kept_replay *replay)
{
    return replay ? sizeof *replay + replay->bytes.capacity : 0;
}

static size_t room_bytes(const kept_room *room)
{
    return sizeof *room + room->snapshot.capacity + replay_bytes(room->unfinished);
}

static void free_replay(memory *self, kept_replay *replay)
{
    if (!replay)
        return;
    drop_pack(self, replay->pack);
    buffer_free(&replay->bytes);
    free(replay);
}

static void remove_oldest_replay(memory *self)
{
    kept_replay *replay = self->finished;
    self->finished_bytes -= replay_bytes(replay);
    HASH_DEL(self->finished, replay);
    assert(self->finished != replay);
    free_replay(self, replay);
}

static void unlist_if_released(memory *self, kept_room *room)
{
    if (!room->prev)
        return;
    self->released_bytes -= room_bytes(room);
    DL_DELETE(self->released[room->progress], room);
    room->prev = NULL;
}

static void remove_room(memory *self, kept_room *room)
{
    unlist_if_released(self, room);
    assert(self->rooms);
    HASH_DEL(self->rooms, room);
    assert(self->rooms != room && self->released[room->progress] != room);
    records_forget_with_room(&self->records, &room->record, room->code);
    free_replay(self, room->unfinished);
    for (size_t i = 0; i < STORE_ROOM_PACKS; i++)
        drop_pack(self, room->packs[i]);
    buffer_free(&room->snapshot);
    free(room);
}

static void expire(memory *self)
{
    sweep_counts *swept = &self->base.swept;
    for (store_progress progress = backend_expiring_progress(&self->options);
         progress <= STORE_UNPLAYED; progress++)
        for (kept_room **oldest = &self->released[progress];
             *oldest && self->now_ms - (*oldest)->released_ms > self->options.keep_rooms_ms;
             swept->expired_rooms++)
            remove_room(self, *oldest);
    for (;
         self->finished && self->now_ms - self->finished->ended_ms > self->options.keep_replays_ms;
         swept->expired_replays++)
        remove_oldest_replay(self);
    if (self->now_ms < self->sweep_at_ms)
        return;
    self->sweep_at_ms = self->now_ms + backend_sweep_interval_ms(&self->options);
    swept->expired_records += records_forget_expired(&self->records, self->now_ms);
}

static void make_space(memory *self)
{
    sweep_counts *swept = &self->base.swept;
    for (store_progress progress = STORE_UNPLAYED; progress > STORE_HAS_WON; progress--)
        for (; self->released[progress] && self->released_bytes > MAX_RELEASED_ROOM_BYTES;
             swept->dropped_rooms++)
            remove_room(self, self->released[progress]);
    for (; self->finished && self->finished_bytes > MAX_FINISHED_REPLAY_BYTES;
         swept->dropped_replays++)
        remove_oldest_replay(self);
    backend_set_full(&self->base, self->released_bytes > MAX_RELEASED_ROOM_BYTES);
}

static void append_replay(memory *self, kept_room *room, const store_job *job)
{
    kept_replay *replay = room->unfinished;
    if (!replay || strcmp(replay->id, job->replay_id) != 0) {
        replay = alloc_zeroed(1, sizeof *replay);
        memcpy(replay->id, job->replay_id, sizeof replay->id);
        replay->pack = use_pack(self, &job->packs[1]);
        free_replay(self, room->unfinished);
        room->unfinished = replay;
    }
    buffer_add(&replay->bytes, job->replay_part.data, job->replay_part.length);
    if (!job->replay_ends)
        return;
    room->unfinished = NULL;
    replay->ended_ms = self->now_ms;
    self->finished_bytes += replay_bytes(replay);
    HASH_ADD_STR(self->finished, id, replay);
}

static store_status save(memory *self, kept_room *room, const store_job *job)
{
    room->progress = job->progress;
    if (job->record.stays_with_room)
        room->record = record_name_of(&job->record);
    room->snapshot.length = 0;
    buffer_add(&room->snapshot, job->snapshot.data, job->snapshot.length);
    for (size_t i = 0; i < STORE_ROOM_PACKS; i++) {
        kept_pack *before = room->packs[i];
        room->packs[i] = use_pack(self, &job->packs[i]);
        drop_pack(self, before);
    }
    if (job->replay_id[0])
        append_replay(self, room, job);
    return STORE_OK;
}

static store_status create(memory *self, store_job *job)
{
    kept_room *room = alloc_zeroed(1, sizeof *room);
    memcpy(room->code, job->code, sizeof room->code);
    HASH_ADD_STR(self->rooms, code, room);
    job->lease = room->lease = ++self->last_lease;
    return save(self, room, job);
}

static store_status give(store_job *job, const buffer *bytes)
{
    if (!bytes)
        return STORE_NOT_FOUND;
    buffer_add(&job->found, bytes->data, bytes->length);
    return STORE_OK;
}

static store_status load(memory *self, kept_room *room, store_job *job)
{
    unlist_if_released(self, room);
    job->lease = room->lease = ++self->last_lease;
    return give(job, &room->snapshot);
}

static store_status answer_for_room(memory *self, store_job *job)
{
    kept_room *room;
    HASH_FIND_STR(self->rooms, job->code, room);
    if (job->kind == STORE_CREATE)
        return room ? STORE_EXISTS : create(self, job);
    if (job->kind == STORE_LOAD)
        return room ? load(self, room, job) : STORE_NOT_FOUND;
    if (!room || !room->lease || room->lease != job->lease)
        return STORE_LOST;
    if (job->kind == STORE_SAVE)
        return save(self, room, job);
    if (job->kind == STORE_DELETE) {
        remove_room(self, room);
        return STORE_OK;
    }
    room->lease = 0;
    room->released_ms = self->now_ms;
    self->released_bytes += room_bytes(room);
    DL_APPEND(self->released[room->progress], room);
    return STORE_OK;
}

static store_status write_with_record(memory *self, store_job *job)
{
    store_status status = records_judge(&self->records, &job->record, self->now_ms);
    if (status == STORE_OK && job_writes_room(job))
        status = answer_for_room(self, job);
    if (status == STORE_OK)
        records_write(&self->records, job, self->now_ms);
    return status;
}

/* All at once, since they are in no order and their size is bounded. */
static store_status list_rooms(const memory *self, store_job *job)
{
    for (const kept_room *room = self->rooms; room; room = room->hh.next) {
        if (strcmp(room->code, job->code) <= 0)
            continue;
        binary_put_text(&job->found, room->code);
        binary_put_span(&job->found, buffer_span(&room->snapshot));
    }
    return STORE_OK;
}

static store_status answer(memory *self, store_job *job)
{
    if (job->kind == STORE_LIST)
        return STORE_OK;
    if (job->kind == STORE_LIST_ROOMS)
        return list_rooms(self, job);
    if (job->kind == STORE_READ_RECORD)
        return records_read(&self->records, job, self->now_ms);
    if (job->kind == STORE_LIST_RECORDS) {
        records_list(&self->records, job, self->now_ms);
        return STORE_OK;
    }
    if (job_writes_record(job))
        return write_with_record(self, job);
    if (job->kind == STORE_READ_PACK) {
        const kept_pack *pack = find_pack(self, job->packs[0].hash);
        return give(job, pack ? &pack->text : NULL);
    }
    if (job->kind == STORE_READ_REPLAY) {
        kept_replay *replay;
        HASH_FIND_STR(self->finished, job->replay_id, replay);
        return give(job, replay ? &replay->bytes : NULL);
    }
    return answer_for_room(self, job);
}

static store_job *run(backend *base, store_job *job)
{
    memory *self = (memory *)base;
    self->now_ms = backend_steady_ms();
    expire(self);
    job->status = answer(self, job);
    make_space(self);
    backend_log_sweep(base);
    return job->next;
}

static void close_memory(backend *base)
{
    memory *self = (memory *)base;
    while (self->rooms)
        remove_room(self, self->rooms);
    while (self->finished)
        remove_oldest_replay(self);
    records_free(&self->records);
    free(self);
}

backend *memory_open(const store_options *options)
{
    memory *self = alloc_zeroed(1, sizeof *self);
    self->base = (backend){.run = run, .close = close_memory, .healthy = true};
    self->options = *options;
    return &self->base;
}
