#include "server/store/journal.h"

#include <assert.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/store/delta.h"

/* An entry is the sum of these, the room's code, and then each part that it has, in this order. */
enum {
    ENTRY_PADDING = 0,  /* followed by counted bytes alone */
    ENTRY_SNAPSHOT = 1, /* as a delta from the room's last one in the journal, if any */
    ENTRY_PACKS = 2,
    ENTRY_REPLAY = 4,
    ENTRY_REPLAY_ENDS = 8,
    ENTRY_DELETE = 16,
    ENTRY_PROGRESS = 32, /* times the store_progress of the snapshot */
    ENTRY_ALL = ENTRY_PROGRESS * (STORE_UNPLAYED + 1) - 1,
};

live_room *journal_find(const journal *self, const char *code)
{
    live_room *room;
    HASH_FIND_STR(self->rooms, code, room);
    return room;
}

live_room *journal_find_or_add(journal *self, const char *code)
{
    live_room *room = journal_find(self, code);
    if (room)
        return room;
    room = alloc_zeroed(1, sizeof *room);
    memcpy(room->code, code, strnlen(code, sizeof room->code - 1));
    HASH_ADD_STR(self->rooms, code, room);
    return room;
}

const replay_tail *journal_find_finished(const journal *self, const char *id)
{
    replay_tail *tail;
    HASH_FIND_STR(self->finished, id, tail);
    return tail;
}

void journal_forget_if_idle(journal *self, live_room *room)
{
    if (room->lease || room->dirty)
        return;
    assert(self->rooms);
    HASH_DEL(self->rooms, room);
    free(room);
}

void journal_touch(journal *self, live_room *room, int64_t now_ms)
{
    room->used_ms = now_ms;
    if (room->dirty)
        return;
    room->dirty = true;
    room->next_dirty = self->dirty;
    self->dirty = room;
    self->dirty_count++;
}

bool journal_same_pack(const pack_name *name, const store_pack *pack)
{
    if (!pack->text.length)
        return !name->present;
    return name->present && memcmp(name->hash, pack->hash, sizeof name->hash) == 0;
}

void journal_put_start(buffer *row, int64_t now_ms)
{
    row->length = 0;
    binary_put_int(row, now_ms);
}

static int entry_parts(const live_room *room, const store_job *job)
{
    if (job->kind == STORE_DELETE)
        return ENTRY_DELETE;
    int parts = ENTRY_SNAPSHOT + ENTRY_PROGRESS * (int)job->progress;
    if (job->replay_id[0])
        parts |= job->replay_ends ? ENTRY_REPLAY | ENTRY_REPLAY_ENDS : ENTRY_REPLAY;
    if (job->kind == STORE_CREATE || (job->replay_id[0] && !job->replay_offset) ||
        !journal_same_pack(&room->packs[0], &job->packs[0]) ||
        !journal_same_pack(&room->packs[1], &job->packs[1]))
        parts |= ENTRY_PACKS;
    return parts;
}

void journal_put_job(buffer *row, const live_room *room, const store_job *job)
{
    int parts = entry_parts(room, job);
    binary_put_int(row, parts);
    binary_put_text(row, job->code);
    if (parts & ENTRY_SNAPSHOT)
        delta_put(row, buffer_span(&room->snapshot), job->snapshot);
    for (size_t i = 0; (parts & ENTRY_PACKS) && i < STORE_ROOM_PACKS; i++) {
        const store_pack *pack = &job->packs[i];
        binary_put_span(
            row, (span){(const char *)pack->hash, pack->text.length ? sizeof pack->hash : 0});
    }
    if (parts & ENTRY_REPLAY) {
        binary_put_text(row, job->replay_id);
        binary_put_int(row, (int64_t)job->replay_offset);
        binary_put_span(row, job->replay_part);
    }
}

void journal_put_padding(buffer *row, size_t length)
{
    binary_put_int(row, ENTRY_PADDING);
    binary_put_int(row, (int64_t)length);
    memset(buffer_reserve(row, length), 0, length);
    row->length += length;
}

static void free_tail(replay_tail *tail)
{
    if (tail)
        buffer_free(&tail->bytes);
    free(tail);
}

static void drop_tail(live_room *room)
{
    free_tail(room->tail);
    room->tail = NULL;
}

static void get_name(binary_reader *in, char *name, size_t size)
{
    span text = binary_get_span(in);
    if (text.length >= size) {
        in->failed = true;
        text.length = 0;
    }
    memcpy(name, text.data, text.length);
    name[text.length] = '\0';
}

static void apply_packs(live_room *room, binary_reader *in)
{
    room->has_packs = true;
    for (size_t i = 0; i < STORE_ROOM_PACKS; i++) {
        span hash = binary_get_span(in);
        room->packs[i].present = hash.length == STORE_PACK_HASH_BYTES;
        if (room->packs[i].present)
            memcpy(room->packs[i].hash, hash.data, hash.length);
        else if (hash.length)
            in->failed = true;
    }
}

static void apply_replay(journal *self, live_room *room, binary_reader *in, bool ends)
{
    char id[STORE_REPLAY_ID_SIZE] = "";
    get_name(in, id, sizeof id);
    int64_t offset = binary_get_int(in, 0, INT64_MAX);
    span part = binary_get_span(in);
    if (room->tail && strcmp(room->tail->id, id) != 0)
        drop_tail(room);
    if (!room->tail) {
        room->tail = alloc_zeroed(1, sizeof *room->tail);
        memcpy(room->tail->id, id, sizeof id);
        room->tail->start = offset;
        room->tail->pack = room->packs[1];
        room->drops_replays |= offset == 0;
    }
    replay_tail *tail = room->tail;
    buffer_add(&tail->bytes, part.data, part.length);
    if (!ends)
        return;
    room->tail = NULL;
    tail->ended_ms = room->used_ms;
    HASH_ADD_STR(self->finished, id, tail);
}

static void apply_entry(journal *self, binary_reader *in, int64_t parts, int64_t now_ms)
{
    char code[STORE_CODE_SIZE] = "";
    get_name(in, code, sizeof code);
    live_room *room = journal_find_or_add(self, code);
    journal_touch(self, room, now_ms);
    room->deleted = parts & ENTRY_DELETE;
    if (room->deleted) {
        room->drops_replays = true;
        memset(room->packs, 0, sizeof room->packs);
        drop_tail(room);
    }
    if (parts & ENTRY_SNAPSHOT) {
        delta_get(in, buffer_span(&room->snapshot), &self->scratch);
        room->has_snapshot = true;
        room->progress = (store_progress)(parts / ENTRY_PROGRESS);
        room->snapshot.length = 0;
        buffer_add(&room->snapshot, self->scratch.data, self->scratch.length);
    }
    if (parts & ENTRY_PACKS)
        apply_packs(room, in);
    if (parts & ENTRY_REPLAY)
        apply_replay(self, room, in, parts & ENTRY_REPLAY_ENDS);
}

bool journal_apply(journal *self, span row)
{
    binary_reader in = {.rest = row};
    int64_t now_ms = binary_get_int(&in, 0, INT64_MAX);
    while (in.rest.length && !in.failed) {
        int64_t parts = binary_get_int(&in, 0, ENTRY_ALL);
        if (parts == ENTRY_PADDING)
            binary_get_span(&in);
        else
            apply_entry(self, &in, parts, now_ms);
    }
    self->bytes += row.length;
    self->last_row_ms = now_ms;
    return !in.failed;
}

void journal_clear(journal *self)
{
    while (self->dirty) {
        live_room *room = self->dirty;
        self->dirty = room->next_dirty;
        room->dirty = room->deleted = room->has_snapshot = room->has_packs = false;
        room->drops_replays = false;
        buffer_free(&room->snapshot);
        drop_tail(room);
        journal_forget_if_idle(self, room);
    }
    replay_tail *tail = self->finished;
    HASH_CLEAR(hh, self->finished);
    for (replay_tail *next; tail; tail = next) {
        next = tail->hh.next;
        free_tail(tail);
    }
    self->dirty_count = self->bytes = 0;
}

void journal_free_all(journal *self)
{
    journal_clear(self);
    buffer_free(&self->scratch);
    live_room *room = self->rooms;
    HASH_CLEAR(hh, self->rooms);
    for (live_room *next; room; room = next) {
        next = room->hh.next;
        free(room);
    }
}
