#include "server/rooms/runtime/commit.h"

#include <assert.h>
#include <utlist.h>

#include "server/log/log.h"
#include "server/rooms/directory/listing.h"
#include "server/rooms/runtime/audience.h"
#include "server/rooms/runtime/broadcast.h"
#include "server/rooms/runtime/match.h"
#include "server/rooms/runtime/members.h"
#include "server/rooms/state/battle_log.h"
#include "server/rooms/state/snapshot.h"

enum {
    SEQ_RESERVE = 10000, /* more than the messages that one commit's events can fill */
    RETRY_MS = 1000,
};

bool room_restore(room *room)
{
    if (!snapshot_read(buffer_span(&room->stored.snapshot), room->stored.packs, &room->state))
        return false;
    if (room->state.battles)
        hash_seed(room->state.battle.rng.seed, room->output.seed_hash);
    if (!room->hub->config.test_mode)
        room->state.manual_clock = room->state.seeded = false;
    return true;
}

static void keep_written(room *room)
{
    room_changes *changes = &room->changes;
    if (!changes->copy.battle_log.length) {
        changes->copy.battle_log = room->stored.battle_log;
        room->stored.battle_log = (buffer){0};
    }
    room_copy_free(room->hub, &room->stored);
    room->stored = changes->copy;
    changes->copy = (room_copy){0};
    changes->replay_part.length = 0;
    changes->unstored = false;
    room->schedule.retry_at_ms = 0;
}

/* What was learned of the players since the last write still holds. */
static void keep_presence(room *room, const seat known[PARTY_SEATS])
{
    for (int index = 0; index < PARTY_SEATS; index++) {
        seat *seat = &room->state.seats[index];
        if (room_player(room, index))
            seat->address = room_player(room, index)->identity.address;
        if (!hashes_match(&seat->token, &known[index].token))
            continue;
        seat->address = known[index].address;
        if (known[index].away_or_paused_ms < seat->away_or_paused_ms) {
            seat->away_ms = known[index].away_ms;
            seat->away_or_paused_ms = known[index].away_or_paused_ms;
        }
    }
}

static void fall_back(room *room)
{
    room_changes *changes = &room->changes;
    seat known[PARTY_SEATS];
    memcpy(known, room->state.seats, sizeof known);
    room_drop_draft(room);
    bool restored = room_restore(room);
    assert(restored);
    (void)restored;
    keep_presence(room, known);
    room_copy_free(room->hub, &changes->copy);
    changes->replay_part.length = changes->events.length = changes->news.length = 0;
    changes->script_work = 0;
    changes->unstored = changes->closing = false;
    memset(room->history.told_covered, 0, sizeof room->history.told_covered);
    room->audience.voided = NULL;
    room->schedule.ticked_ms = hub_running_ms(room->hub);
    room->schedule.retry_at_ms = room->schedule.ticked_ms + RETRY_MS;
}

static void add_replay_part(const room *room, store_job *job)
{
    const room_state *state = &room->state;
    const buffer *part = &room->changes.replay_part;
    if (!part->length)
        return;
    memcpy(job->replay_id, state->replay_id, sizeof job->replay_id);
    job->replay_part = buffer_span(part);
    job->replay_offset = (uint64_t)state->replay_bytes - part->length;
    job->replay_ends = state->battle.outcome != OUTCOME_NONE;
}

static void add_battle_log(const room *room, store_job *job)
{
    if (!room->changes.copy.battle_log.length)
        return;
    job->record = battle_log_record(room->code);
    job->record.version = room->state.battles;
    job->record.keep_ms = room->hub->config.keep_replays_ms;
    job->record.bytes = buffer_span(&room->changes.copy.battle_log);
}

static void add_snapshot(room *room, store_job *job)
{
    room_copy *copy = &room->changes.copy;
    buffer *scratch = &room->hub->message;
    scratch->length = copy->snapshot.length = 0;
    audience_store_passes(room);
    snapshot_write(scratch, &room->state);
    buffer_add(&copy->snapshot, scratch->data, scratch->length); /* takes no spare space */
    job->snapshot = buffer_span(&copy->snapshot);
    job->progress = state_progress(&room->state);

    pack_pair packs = state_packs(&room->state);
    for (int i = 0; i < STORE_ROOM_PACKS; i++) {
        if (!copy->packs.of[i])
            copy->packs.of[i] = shelf_hold(&room->hub->packs, packs.of[i]);
        memcpy(job->packs[i].hash, packs.of[i]->hash, PACK_HASH_BYTES);
        job->packs[i].text = (span){packs.of[i]->bundle, packs.of[i]->bundle_length};
    }
}

static void write_room(room *room, job_sequel *sequel)
{
    room_state *state = &room->state;
    store_job *job = room_begin_job(room, room->stored.snapshot.length ? STORE_SAVE : STORE_CREATE);
    add_replay_part(room, job);
    add_battle_log(room, job);
    match_join_job(room, job);
    add_snapshot(room, job);
    if (state->is_public && !state->put_away) {
        listing listing = listing_of(room->code, state);
        room->changes.listing.length = 0;
        listing_write(&room->changes.listing, &listing);
        job->listing = buffer_span(&room->changes.listing);
    }
    room->changes.submitted_us = hub_now_us(room->hub);
    room_submit(room, sequel);
}

static session *take_requester(room *room)
{
    session *requester = room->schedule.requester;
    if (requester)
        room_forget_request(room, requester);
    return requester;
}

static void count_stored(room *room, const session *requester)
{
    rooms_metrics *metrics = &room->hub->metrics;
    const store_job *job = &room->schedule.job;
    int64_t now_us = hub_now_us(room->hub);
    histogram_add(&metrics->commit_latency, now_us - room->changes.submitted_us);
    if (requester && requester->request.kind == &request_kinds[REQUEST_BATTLE_ACT]) {
        metrics->actions++;
        histogram_add(&metrics->action_latency, now_us - requester->received_us);
    }
    metrics->battles += job->replay_part.length && !job->replay_offset;
    if (job->kind == STORE_CREATE && !room->state.is_match)
        LOG(LOG_INFO, "room_created", "room", room->code, "address",
            requester ? requester->address : "");
    if (job->replay_ends)
        LOG(LOG_DEBUG, "battle_ended", "room", room->code, "replay", room->state.replay_id);
}

static void publish(room *room, session *requester)
{
    if (requester && requester->repeats) {
        requester->awaited = room;
        DL_PREPEND2(room->schedule.queue, requester, previous_queued, next_queued);
        requester = NULL;
    }
    members_follow_seats(room, requester);
    if (requester && requester->errand) {
        room_broadcast(room, NULL);
        session_finish_errand(requester, room, ERROR_NONE, "");
    } else if (requester && requester->grant.move && requester->seat == SPECTATOR &&
               !audience_show(room)) {
        room_send_state(room, requester);
    } else {
        room_broadcast(room, requester);
    }
}

static job_sequel finish_write;

static room_fate fail_to_create(room *room)
{
    store_status status = room->schedule.job.status;
    if (status == STORE_EXISTS) {
        room_draw_code(room);
        write_room(room, finish_write);
        return ROOM_STAYS;
    }
    session *requester = take_requester(room);
    if (requester && status == STORE_FULL)
        session_explain(requester, ERROR_STORAGE_FAILED, "The server's store is full.");
    if (requester)
        session_refuse(requester,
                       status == STORE_CONFLICT ? ERROR_NOT_ALLOWED : ERROR_STORAGE_FAILED);
    return ROOM_LEAVES_MEMORY;
}

static room_fate finish_write(room *room)
{
    const store_job *job = &room->schedule.job;
    if (job->kind == STORE_CREATE && job->status != STORE_OK)
        return fail_to_create(room);
    session *requester = take_requester(room);
    if (job->status == STORE_OK) {
        count_stored(room, requester);
        keep_written(room);
        match_job_stored(room);
        room_update_index(room);
        publish(room, requester);
    } else {
        fall_back(room);
        if (requester)
            session_refuse(requester, ERROR_STORAGE_FAILED);
    }
    return ROOM_STAYS;
}

static room_fate finish_delete(room *room)
{
    if (room->schedule.job.status != STORE_OK)
        return finish_write(room);
    session *requester = take_requester(room);
    if (!requester || !requester->errand) /* the API logs its own */
        LOG(LOG_INFO, "room_closed", "room", room->code);
    match_job_stored(room);
    if (requester && requester->errand) {
        session_finish_errand(requester, NULL, ERROR_NONE, "");
    } else if (requester) {
        members_remove(room, requester);
        session_begin_ok(requester);
        session_send_reply(requester, NULL);
    }
    while (room->members.list)
        members_dismiss(room->members.list, BYE_ROOM_CLOSED);
    return ROOM_LEAVES_MEMORY;
}

static void delete_room(room *room)
{
    store_job *job = room_begin_job(room, STORE_DELETE);
    if (room->state.battles > 1)
        job->record = battle_log_record(room->code);
    match_join_job(room, job);
    room_submit(room, finish_delete);
}

void room_commit(room *room, session *requester)
{
    room_state *state = &room->state;
    if (requester && requester->errand && !room->changes.unstored) {
        session_finish_errand(requester, room, ERROR_NONE, "");
        return;
    }
    /* A node that is cut off from the store, or whose clock was frozen with it, may hold a room
     * that has gone on elsewhere. So in a cluster nobody is let in without a write. */
    bool needs_fence = room->hub->config.shared_store && requester && !requester->room;
    if (!room->changes.unstored && !needs_fence && room->output.seq < state->seq_reserve) {
        publish(room, requester);
        return;
    }
    room->schedule.requester = requester;
    if (requester)
        requester->awaited = room;
    if (room->changes.closing) {
        delete_room(room);
        return;
    }
    state->put_away = false;
    state->seq_reserve = room->output.seq + SEQ_RESERVE;
    room_draft_broadcast(room);
    write_room(room, finish_write);
}

static room_fate finish_putting_away(room *room)
{
    if (room->schedule.job.status == STORE_OK)
        keep_written(room);
    else
        fall_back(room);
    /* Only the clock is at stake, so a failure is not worth another try. */
    room->state.put_away = true;
    return ROOM_STAYS;
}

void room_put_away(room *room)
{
    room->state.put_away = true;
    room->state.seq_reserve = room->output.seq;
    write_room(room, finish_putting_away);
}
