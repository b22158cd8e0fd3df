#include "server/rooms/runtime/load.h"

#include "common/content/load.h"
#include "server/log/log.h"
#include "server/rooms/runtime/audience.h"
#include "server/rooms/runtime/commit.h"
#include "server/rooms/runtime/history.h"
#include "server/rooms/runtime/spending.h"
#include "server/rooms/state/battle_log.h"
#include "server/rooms/state/snapshot.h"

static room_fate refuse_as_unreadable(room *room)
{
    LOG(LOG_ERROR, "room_unreadable", "room", room->code);
    for (session *waiting = room_dequeue(room); waiting; waiting = room_dequeue(room))
        session_refuse(waiting, session_explain(waiting, ERROR_STORAGE_FAILED,
                                                "The server cannot read this room just now."));
    room_release(room);
    return ROOM_STAYS;
}

static buffer take_found(room *room)
{
    buffer found = room->schedule.job.found;
    room->schedule.job.found = (buffer){0};
    return found;
}

static room_fate open_doors(room *room)
{
    room_update_index(room);
    return ROOM_STAYS;
}

static room_fate take_battle_log(room *room)
{
    store_status status = room->schedule.job.status;
    if (status != STORE_OK && status != STORE_NOT_FOUND)
        return refuse_as_unreadable(room);
    room->stored.battle_log = take_found(room);
    return open_doors(room);
}

static room_fate open_snapshot(room *room)
{
    room_state *state = &room->state;
    if (!room_restore(room))
        return refuse_as_unreadable(room);
    room->output.seq = state->seq_reserve;
    history_begin(room);
    audience_restore_passes(room);
    /* After a crash, who was away and for how long is not known, so all get their full time. */
    for (int seat = 0; seat < PARTY_SEATS && !state->put_away; seat++)
        state->seats[seat].away_ms = state->seats[seat].away_or_paused_ms = 0;
    if (state->battles < 2)
        return open_doors(room);
    room_begin_job(room, STORE_READ_RECORD)->record = battle_log_record(room->code);
    room_submit(room, take_battle_log);
    return ROOM_STAYS;
}

static room_fate gather_packs(room *room);

static room_fate take_pack(room *room)
{
    const store_job *job = &room->schedule.job;
    pack *pack = job->status == STORE_OK
                     ? pack_load_bundle(job->found.data, job->found.length, NULL, NULL)
                     : NULL;
    if (!pack)
        return refuse_as_unreadable(room);
    pack_pair *packs = &room->stored.packs;
    packs->of[packs->of[0] ? 1 : 0] = shelf_add_stored(&room->hub->packs, pack);
    return gather_packs(room);
}

static room_fate gather_packs(room *room)
{
    pack_pair *packs = &room->stored.packs;
    uint8_t hashes[STORE_ROOM_PACKS][PACK_HASH_BYTES];
    if (!snapshot_pack_hashes(buffer_span(&room->stored.snapshot), hashes))
        return refuse_as_unreadable(room);
    for (int i = 0; i < STORE_ROOM_PACKS; i++) {
        if (!packs->of[i])
            packs->of[i] = shelf_hold_by_hash(&room->hub->packs, hashes[i]);
        if (!packs->of[i]) {
            memcpy(room_begin_job(room, STORE_READ_PACK)->packs[0].hash, hashes[i],
                   PACK_HASH_BYTES);
            room_submit(room, take_pack);
            return ROOM_STAYS;
        }
    }
    return open_snapshot(room);
}

static room_fate take_snapshot(room *room)
{
    const store_job *job = &room->schedule.job;
    if (job->status == STORE_OK) {
        room->stored.snapshot = take_found(room);
        return gather_packs(room);
    }
    for (session *waiting = room_dequeue(room); waiting; waiting = room_dequeue(room)) {
        if (job->status == STORE_MOVED)
            session_redirect(waiting, job->address);
        else if (job->status == STORE_NOT_FOUND)
            session_refuse(waiting, spending_guessed_wrong(waiting, ERROR_NO_SUCH_ROOM));
        else
            session_refuse(waiting, ERROR_STORAGE_FAILED);
    }
    return ROOM_LEAVES_MEMORY;
}

void room_load(room *room)
{
    room_begin_job(room, STORE_LOAD);
    room_submit(room, take_snapshot);
}
