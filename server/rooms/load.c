/* Bringing a stored room into memory, with the packs that it was played with. */
#include "common/content/load.h"
#include "server/log/log.h"
#include "server/rooms/commit.h"
#include "server/rooms/past.h"
#include "server/rooms/spending.h"

static void refuse_as_unreadable(room *room)
{
    LOG(LOG_ERROR, "room_unreadable", "room", room->code);
    for (session *waiting = room_dequeue(room); waiting; waiting = room_dequeue(room))
        session_refuse(waiting, session_explain(waiting, ERROR_STORAGE_FAILED,
                                                "The server cannot read this room just now."));
    room_release(room);
}

static void open_doors(room *room)
{
    index_update(room);
    room_advance(room);
}

static void take_past(room *room)
{
    if (room->job.status != STORE_OK && room->job.status != STORE_NOT_FOUND) {
        refuse_as_unreadable(room);
        return;
    }
    room->past = room->job.found;
    room->job.found = (buffer){0};
    open_doors(room);
}

static void open_snapshot(room *room)
{
    room_state *state = &room->state;
    if (!room_restore(room)) {
        refuse_as_unreadable(room);
        return;
    }
    room->seq = state->seq_reserve;
    /* After a crash, who was away and for how long is not known, so all get their full time. */
    for (int seat = 0; seat < PARTY_SEATS && !state->put_away; seat++)
        state->seats[seat].away_ms = state->seats[seat].away_or_paused_ms = 0;
    room->stored_host_active_ms = state->host_active_ms;
    if (state->battles < 2) {
        open_doors(room);
        return;
    }
    room_begin_job(room, STORE_READ_RECORD)->record = past_record(room);
    room_submit(room, take_past);
}

static void gather_packs(room *room);

static void take_pack(room *room)
{
    const store_job *job = &room->job;
    pack *pack = job->status == STORE_OK
                     ? pack_load_bundle(job->found.data, job->found.length, NULL, NULL)
                     : NULL;
    if (!pack) {
        refuse_as_unreadable(room);
        return;
    }
    room->packs.of[room->packs.of[0] ? 1 : 0] = shelf_add(&room->hub->packs, pack);
    gather_packs(room);
}

static void gather_packs(room *room)
{
    uint8_t hashes[STORE_ROOM_PACKS][PACK_HASH_BYTES];
    if (!snapshot_pack_hashes(buffer_span(&room->snapshot), hashes)) {
        refuse_as_unreadable(room);
        return;
    }
    for (int i = 0; i < STORE_ROOM_PACKS; i++) {
        if (!room->packs.of[i])
            room->packs.of[i] = shelf_hold(&room->hub->packs, hashes[i]);
        if (!room->packs.of[i]) {
            memcpy(room_begin_job(room, STORE_READ_PACK)->packs[0].hash, hashes[i],
                   PACK_HASH_BYTES);
            room_submit(room, take_pack);
            return;
        }
    }
    open_snapshot(room);
}

static void take_snapshot(room *room)
{
    store_job *job = &room->job;
    if (job->status == STORE_OK) {
        room->snapshot = job->found;
        job->found = (buffer){0};
        gather_packs(room);
        return;
    }
    for (session *waiting = room_dequeue(room); waiting; waiting = room_dequeue(room)) {
        if (job->status == STORE_MOVED)
            session_redirect(waiting, job->address);
        else if (job->status == STORE_NOT_FOUND)
            session_refuse(waiting, spending_guessed_wrong(waiting, ERROR_NO_SUCH_ROOM));
        else
            session_refuse(waiting, ERROR_STORAGE_FAILED);
    }
    room_free(room);
}

void room_load(room *room)
{
    room_begin_job(room, STORE_LOAD);
    room_submit(room, take_snapshot);
}
