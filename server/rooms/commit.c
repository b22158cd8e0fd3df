#include "server/rooms/commit.h"

#include <assert.h>
#include <utlist.h>

#include "server/log/log.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/dispatch.h"
#include "server/rooms/entry.h"
#include "server/rooms/errand.h"
#include "server/rooms/match.h"
#include "server/rooms/members.h"
#include "server/rooms/past.h"

enum {
    SEQ_RESERVE = 10000, /* more than the messages that one commit's events can fill */
    RETRY_MS = 1000,
};

bool room_restore(room *room)
{
    if (!snapshot_read(buffer_span(&room->snapshot), room->packs, &room->state))
        return false;
    if (room->state.battles)
        hash_seed(room->state.battle.rng.seed, room->seed_hash);
    if (!room->hub->config.test_mode)
        room->state.manual_clock = room->state.seeded = false;
    return true;
}

static void release_packs(room *room, pack_pair *packs)
{
    for (int i = 0; i < STORE_ROOM_PACKS; i++)
        shelf_release(&room->hub->packs, packs->of[i]);
    *packs = (pack_pair){0};
}

static void keep_written(room *room)
{
    buffer_free(&room->snapshot);
    room->snapshot = room->next_snapshot;
    room->next_snapshot = (buffer){0};
    release_packs(room, &room->packs);
    room->packs = room->next_packs;
    room->next_packs = (pack_pair){0};
    if (room->next_past.length) {
        buffer_free(&room->past);
        room->past = room->next_past;
        room->next_past = (buffer){0};
    }
    room->stored_host_active_ms = room->state.host_active_ms;
    room->record = (store_record){0};
    room->replay_part.length = 0;
    room->changed = room->conflicted = false;
    room->retry_at_ms = 0;
}

static void fall_back(room *room)
{
    room_state *state = &room->state;
    seat known[PARTY_SEATS];
    memcpy(known, state->seats, sizeof known);
    room_drop_draft(room);
    bool restored = room_restore(room);
    assert(restored);
    (void)restored;
    /* What was learned of the players since the last write still holds. */
    for (int index = 0; index < PARTY_SEATS; index++) {
        seat *seat = &state->seats[index];
        if (room->players[index])
            seat->identity.address = room->players[index]->identity.address;
        if (!hashes_match(&seat->token, &known[index].token))
            continue;
        seat->identity.address = known[index].identity.address;
        if (known[index].away_or_paused_ms < seat->away_or_paused_ms) {
            seat->away_ms = known[index].away_ms;
            seat->away_or_paused_ms = known[index].away_or_paused_ms;
        }
    }
    state->host_active_ms = room->stored_host_active_ms;
    release_packs(room, &room->next_packs);
    room->replay_part.length = room->events.length = room->fresh_news.length = 0;
    memset(room->told_covered, 0, sizeof room->told_covered);
    buffer_free(&room->next_past);
    room->record = (store_record){0};
    room->voided_pass = NULL;
    room->conflicted = room->job.status == STORE_CONFLICT;
    room->changed = room->closing = false;
    room->ticked_ms = hub_now_us(room->hub) / 1000;
    room->retry_at_ms = room->ticked_ms + RETRY_MS;
}

static void write_room(room *room, void (*done)(struct room *room))
{
    room_state *state = &room->state;
    store_job *job = room_begin_job(room, room->snapshot.length ? STORE_SAVE : STORE_CREATE);
    if (room->replay_part.length) {
        memcpy(job->replay_id, state->replay_id, sizeof job->replay_id);
        job->replay_part = buffer_span(&room->replay_part);
        job->replay_offset = (uint64_t)state->replay_bytes - room->replay_part.length;
        job->replay_ends = state->battle.outcome != OUTCOME_NONE;
    }
    job->record = room->record;
    match_join_job(room, job);
    buffer *scratch = &room->hub->message;
    scratch->length = room->next_snapshot.length = 0;
    snapshot_write(scratch, state);
    buffer_add(&room->next_snapshot, scratch->data, scratch->length); /* takes no spare space */
    job->snapshot = buffer_span(&room->next_snapshot);

    pack_pair packs = packs_of_state(state);
    for (int i = 0; i < STORE_ROOM_PACKS; i++) {
        room->next_packs.of[i] = shelf_hold(&room->hub->packs, packs.of[i]->hash);
        memcpy(job->packs[i].hash, packs.of[i]->hash, PACK_HASH_BYTES);
        job->packs[i].text = (span){packs.of[i]->bundle, packs.of[i]->bundle_length};
    }
    if (state->is_public && !state->put_away) {
        listing listing = listing_of(room);
        room->next_listing.length = 0;
        listing_write(&room->next_listing, &listing);
        job->listing = buffer_span(&room->next_listing);
    }
    room->submitted_us = hub_now_us(room->hub);
    room_submit(room, done);
}

static session *take_requester(room *room)
{
    session *requester = room->requester;
    if (requester)
        room_forget_request(room, requester);
    return requester;
}

static void count_stored(room *room, const session *requester)
{
    rooms_metrics *metrics = &room->hub->metrics;
    int64_t now_us = hub_now_us(room->hub);
    histogram_add(&metrics->commit_latency, now_us - room->submitted_us);
    if (requester && (requester->route->flags & IS_ACTION)) {
        metrics->actions++;
        histogram_add(&metrics->action_latency, now_us - requester->received_us);
    }
    metrics->battles += room->job.replay_part.length && !room->job.replay_offset;
}

static void publish(room *room, session *requester)
{
    /* A test.advance that has more timers to fire goes on before any other request. */
    if (requester && requester->request.ms) {
        requester->awaited = room;
        DL_PREPEND2(room->queue, requester, previous_queued, next_queued);
        requester = NULL;
    }
    members_follow_seats(room, requester);
    if (requester && requester->errand) {
        room_broadcast(room, NULL);
        errand_finish(requester, room, ERROR_NONE, "");
    } else if (requester && requester->move && requester->seat == SPECTATOR &&
               !members_show_audience(room)) {
        room_send_state(room, requester);
    } else {
        room_broadcast(room, requester);
    }
}

static void finish_write(room *room);

static void fail_to_create(room *room)
{
    if (room->job.status == STORE_EXISTS) {
        char code[STORE_CODE_SIZE];
        new_room_code(room->hub, code);
        room_rename(room, code);
        pack_pair held = room->next_packs;
        write_room(room, finish_write);
        release_packs(room, &held);
        return;
    }
    if (room->requester)
        session_refuse(take_requester(room), room->job.status == STORE_CONFLICT
                                                 ? ERROR_NOT_ALLOWED
                                                 : ERROR_STORAGE_FAILED);
    room_retire(room);
}

static void finish_write(room *room)
{
    if (room->job.kind == STORE_CREATE && room->job.status != STORE_OK) {
        fail_to_create(room);
        return;
    }
    session *requester = take_requester(room);
    if (room->job.status == STORE_OK) {
        if (room->job.kind == STORE_CREATE && !room->state.is_match)
            LOG(LOG_INFO, "room_created", "room", room->code, "address",
                requester ? requester->address : "");
        if (room->job.replay_ends)
            LOG(LOG_DEBUG, "battle_ended", "room", room->code, "replay", room->state.replay_id);
        count_stored(room, requester);
        keep_written(room);
        match_job_stored(room);
        index_update(room);
        publish(room, requester);
    } else {
        fall_back(room);
        if (requester)
            session_refuse(requester, ERROR_STORAGE_FAILED);
    }
    room_advance(room);
}

static void finish_delete(room *room)
{
    if (room->job.status != STORE_OK) {
        finish_write(room);
        return;
    }
    if (!room->requester || !room->requester->errand) /* the API logs its own */
        LOG(LOG_INFO, "room_closed", "room", room->code);
    match_job_stored(room);
    session *requester = take_requester(room);
    if (requester && requester->errand) {
        errand_finish(requester, NULL, ERROR_NONE, "");
    } else if (requester) {
        members_remove(room, requester);
        session_begin_ok(requester);
        session_send_reply(requester, NULL);
    }
    while (room->members)
        session_end(room->members, BYE_ROOM_CLOSED);
    room_retire(room);
}

void room_commit(room *room, session *requester)
{
    room_state *state = &room->state;
    if (requester && requester->errand && !room->changed) {
        errand_finish(requester, room, ERROR_NONE, "");
        return;
    }
    /* A node that is cut off from the store, or whose clock was frozen with it, may hold a room
     * that has gone on elsewhere. So in a cluster nobody is let in without a write. */
    bool needs_fence = room->hub->config.shared_store && requester && !requester->room;
    if (!room->changed && !needs_fence && room->seq < state->seq_reserve) {
        publish(room, requester);
        return;
    }
    room->requester = requester;
    if (requester)
        requester->awaited = room;
    if (room->closing) {
        room_begin_job(room, STORE_DELETE)->record =
            state->battles > 1 ? past_record(room) : room->record;
        match_join_job(room, &room->job);
        room_submit(room, finish_delete);
        return;
    }
    state->put_away = false;
    state->seq_reserve = room->seq + SEQ_RESERVE;
    room_draft_broadcast(room);
    write_room(room, finish_write);
}

static void finish_putting_away(room *room)
{
    if (room->job.status == STORE_OK)
        keep_written(room);
    else
        fall_back(room);
    /* Only the clock is at stake, so a failure is not worth another try. */
    room->state.put_away = true;
    room_advance(room);
}

void room_put_away(room *room)
{
    room->state.put_away = true;
    room->state.seq_reserve = room->seq;
    write_room(room, finish_putting_away);
}
