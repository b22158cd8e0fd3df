/* What a room does next. */
#include "server/rooms/clock.h"
#include "server/rooms/commit.h"
#include "server/rooms/dispatch.h"
#include "server/rooms/play.h"

enum {
    /* How long the others wait for a client that has stopped reading. */
    MAX_STALL_MS = 5000,
    STALL_CHECK_MS = 250,
};

/* Bots play faster than anyone reads, so they wait for those who have fallen far behind. */
static bool waits_for_readers(const room *room)
{
    const rooms *hub = room->hub;
    bool someone_is_behind = false, someone_keeps_up = false;
    for (const session *member = room->members; member; member = member->next_member) {
        peer_backlog backlog = hub->world.backlog(member->peer);
        if ((int64_t)backlog.bytes <= hub->config.max_unsent_bytes / 4)
            someone_keeps_up = true;
        else if (backlog.stalled_ms < MAX_STALL_MS)
            return true;
        else
            someone_is_behind = true;
    }
    return someone_is_behind && !someone_keeps_up;
}

/* An alarm that rings early does no harm, so one is only ever moved forward. */
static void wake_in(room *room, int64_t delay_ms)
{
    if (delay_ms == NEVER || room->ticked_ms + delay_ms >= room->alarm_at_ms)
        return;
    room->alarm_at_ms = room->ticked_ms + delay_ms;
    room->hub->world.set_alarm(room->hub->world.context, &room->alarm, delay_ms);
}

static bool next_request_must_wait(const room *room)
{
    const rooms_world *world = &room->hub->world;
    return world->doubts_leases(world->context) ||
           (room->queue->request.type == REQUEST_TEST_ADVANCE && waits_for_readers(room));
}

static bool serve_next_request(room *room)
{
    if (!room->queue || (!room->hub->stopping && next_request_must_wait(room)))
        return false;
    dispatch_in_room(room, room_dequeue(room));
    return true;
}

/* False when there is nothing to do for now. */
static bool take_step(room *room)
{
    clock_tick(room);
    bool may_store = room->ticked_ms >= room->retry_at_ms;
    if (may_store && !room->hub->stopping && play_follow_pack(room)) {
        room_commit(room, NULL);
        return true;
    }
    if (serve_next_request(room))
        return true;

    if (room->hub->stopping || (!room->members && !room->queue)) {
        if (!room->state.put_away)
            room_put_away(room);
        else if (!room->hub->stopping)
            room_release(room);
        return false;
    }
    bool is_due = play_is_due(room);
    if (is_due && may_store && !waits_for_readers(room))
        play_automatically(room);
    if (room->changed ||
        (room->presence_changed && (may_store || room->seq < room->state.seq_reserve))) {
        room_commit(room, NULL);
        return true;
    }
    if (!may_store)
        wake_in(room, room->retry_at_ms - room->ticked_ms);
    else if (is_due || room->queue)
        wake_in(room, STALL_CHECK_MS);
    else if (!room->state.manual_clock)
        wake_in(room, clock_until_next_timer(room));
    return false;
}

void room_advance(room *room)
{
    if (room->advancing)
        return;
    room->advancing = true;
    while (!room->has_job && take_step(room)) {
    }
    room->advancing = false;
}
