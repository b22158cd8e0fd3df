#include "server/rooms/runtime/scheduler.h"

#include <utlist.h>

#include "server/rooms/runtime/audience.h"
#include "server/rooms/runtime/autoplay.h"
#include "server/rooms/runtime/clock.h"
#include "server/rooms/runtime/commit.h"
#include "server/rooms/runtime/fight.h"
#include "server/rooms/runtime/load.h"
#include "server/rooms/runtime/members.h"
#include "server/rooms/runtime/serve.h"
#include "server/rooms/runtime/spending.h"

enum {
    /* The others wait this long for slow readers, and earn it back in ten times as long. */
    PATIENCE_MS = 5000,
    PATIENCE_RECOVERY = 10,
    STALL_CHECK_MS = 250,
};

/* Bots play faster than anyone reads, so they wait for a player who has fallen far behind: for as
 * long as it takes only if that keeps nobody else waiting. */
static bool waits_for_readers(room *room)
{
    bool a_player_is_behind = false, someone_keeps_up = false;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        a_player_is_behind |= room_player(room, seat) && session_is_behind(room_player(room, seat));
    for (const session *member = a_player_is_behind ? room->members.list : NULL; member;
         member = member->next_member)
        someone_keeps_up |= !session_is_behind(member);

    room_schedule *schedule = &room->schedule;
    int64_t now_ms = schedule->ticked_ms;
    if (schedule->waiting_since_ms)
        schedule->patient_at_ms += (now_ms - schedule->waiting_since_ms) * (PATIENCE_RECOVERY + 1);
    if (schedule->patient_at_ms < now_ms)
        schedule->patient_at_ms = now_ms;
    bool has_patience = schedule->patient_at_ms - now_ms < (int64_t)PATIENCE_MS * PATIENCE_RECOVERY;
    schedule->waiting_since_ms = someone_keeps_up && has_patience ? now_ms : 0;
    return a_player_is_behind && !room->state.unattended && (!someone_keeps_up || has_patience);
}

/* An alarm that rings early does no harm, so one is only ever moved forward. */
static void wake_in(room *room, int64_t delay_ms)
{
    room_schedule *schedule = &room->schedule;
    if (delay_ms == NEVER || schedule->ticked_ms + delay_ms >= schedule->alarm_at_ms)
        return;
    schedule->alarm_at_ms = schedule->ticked_ms + delay_ms;
    room->hub->world.set_alarm(room->hub->world.context, &schedule->alarm, delay_ms);
}

static bool next_request_must_wait(room *room)
{
    const rooms_world *world = &room->hub->world;
    return world->doubts_leases(world->context) ||
           (room->schedule.queue->repeats && waits_for_readers(room));
}

static bool serve_next_request(room *room)
{
    if (!room->schedule.queue || (!room->hub->stopping && next_request_must_wait(room)))
        return false;
    session *session = room_dequeue(room);
    if (session->route->suits && !session->route->suits(room, session))
        scheduler_dispatch(session);
    else
        serve_in_room(room, session);
    return true;
}

static void set_next_alarm(room *room, bool may_store, bool is_due)
{
    if (room->audience.changed && !room->members.players_changed)
        wake_in(room, audience_until_shown(room));
    if (!may_store)
        wake_in(room, room->schedule.retry_at_ms - room->schedule.ticked_ms);
    else if (is_due || room->schedule.queue)
        wake_in(room, STALL_CHECK_MS);
    else if (!room->state.manual_clock)
        wake_in(room, clock_until_next_timer(room));
}

/* False when there is nothing to do for now. */
static bool take_step(room *room)
{
    room_schedule *schedule = &room->schedule;
    clock_tick(room);
    bool may_store = schedule->ticked_ms >= schedule->retry_at_ms;
    if (may_store && !room->hub->stopping && fight_follow_pack(room)) {
        room_commit(room, NULL);
        return true;
    }
    if (serve_next_request(room))
        return true;

    bool is_due = autoplay_is_due(room);
    if (!is_due && !schedule->queue)
        schedule->waiting_since_ms = 0;
    bool is_needed =
        room->members.list || schedule->queue || is_due || clock_match_is_counting_down(room);
    if (room->hub->stopping || !is_needed) {
        if (!room->state.put_away)
            room_put_away(room);
        else if (!room->hub->stopping)
            room_release(room);
        return false;
    }
    if (is_due && may_store && !waits_for_readers(room))
        autoplay(room);
    bool *shows_presence = &room->members.players_changed;
    if (room->audience.changed && !*shows_presence)
        *shows_presence = audience_show(room);
    if (room->changes.unstored ||
        (*shows_presence && (may_store || room->output.seq < room->state.seq_reserve))) {
        room_commit(room, NULL);
        return true;
    }
    set_next_alarm(room, may_store, is_due);
    return false;
}

void scheduler_advance(room *room)
{
    if (room->schedule.advancing)
        return;
    room->schedule.advancing = true;
    while (!room->schedule.has_job && take_step(room)) {
    }
    room->schedule.advancing = false;
}

void scheduler_enqueue(room *room, session *session)
{
    session->awaited = room;
    DL_APPEND2(room->schedule.queue, session, previous_queued, next_queued);
    scheduler_advance(room);
}

void scheduler_dispatch(session *session)
{
    error_code error = serve_check_outside(session);
    if (error)
        session_refuse(session, error);
    else if (session->route->begin)
        session->route->begin(session);
    else
        scheduler_enqueue(session->room, session);
}

/* The requests that waited for it start afresh. */
static void retire(room *room)
{
    room_unlist(room);
    for (session *waiting = room_dequeue(room); waiting; waiting = room_dequeue(room))
        scheduler_dispatch(waiting);
    room_free(room);
}

void scheduler_abandon(room *room)
{
    room->schedule.abandoned = true;
    if (room->schedule.requester)
        members_dismiss(room->schedule.requester, BYE_MOVED);
    while (room->members.list)
        members_dismiss(room->members.list, BYE_MOVED);
    if (!room->schedule.has_job)
        room_release(room);
}

static void finish_job(store_job *job)
{
    room *room = job->owner;
    room_prefetch_for_broadcast(room);
    rooms *hub = room->hub;
    room_schedule *schedule = &room->schedule;
    schedule->has_job = false;
    if (job->status == STORE_OK && (job->kind == STORE_CREATE || job->kind == STORE_LOAD))
        schedule->lease = job->lease;
    if (job->kind != STORE_RELEASE && (schedule->abandoned || job->status == STORE_LOST))
        scheduler_abandon(room);
    else if (schedule->sequel(room) == ROOM_LEAVES_MEMORY)
        retire(room);
    else
        scheduler_advance(room);
    hub_job_done(hub);
}

static void wake(void *owner)
{
    room *room = owner;
    room->schedule.alarm_at_ms = INT64_MAX;
    scheduler_advance(room);
}

static room *add_room(rooms *hub, const char *code)
{
    room *room = room_new(hub, code);
    room->schedule.alarm = (rooms_alarm){.ring = wake, .owner = room};
    room->schedule.job.done = finish_job;
    return room;
}

room *scheduler_fetch_room(rooms *hub, const char *code)
{
    room *room = room_find(hub, code);
    if (!room) {
        room = add_room(hub, code);
        room_load(room);
    }
    return room;
}

void scheduler_create_room(session *session, verdict (*furnish)(room *room, struct session *))
{
    rooms *hub = session->hub;
    if (HASH_COUNT(hub->by_code) >= hub->config.max_rooms) {
        session_refuse(session, ERROR_SERVER_FULL);
        return;
    }
    room *room = add_room(hub, NULL);
    state_init(&room->state, hub->pack);
    room->state.manual_clock = hub->config.manual_clock;
    if (hub->config.test_seed)
        state_set_seed(&room->state, hub->config.test_seed);
    error_code error = furnish(room, session).error;
    if (error) {
        retire(room);
        session_refuse(session, error);
        return;
    }
    spending_add_room(session);
    room->changes.unstored = true;
    room_update_index(room);
    room_commit(room, session);
}
