/* What a room does next. */
#include "server/rooms/clock.h"
#include "server/rooms/commit.h"
#include "server/rooms/dispatch.h"
#include "server/rooms/match.h"
#include "server/rooms/members.h"
#include "server/rooms/play.h"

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
        a_player_is_behind |= room->players[seat] && session_is_behind(room->players[seat]);
    for (const session *member = a_player_is_behind ? room->members : NULL; member;
         member = member->next_member)
        someone_keeps_up |= !session_is_behind(member);

    int64_t now_ms = room->ticked_ms;
    if (room->waiting_since_ms)
        room->patient_at_ms += (now_ms - room->waiting_since_ms) * (PATIENCE_RECOVERY + 1);
    if (room->patient_at_ms < now_ms)
        room->patient_at_ms = now_ms;
    bool has_patience = room->patient_at_ms - now_ms < (int64_t)PATIENCE_MS * PATIENCE_RECOVERY;
    room->waiting_since_ms = someone_keeps_up && has_patience ? now_ms : 0;
    return a_player_is_behind && !room->state.unattended && (!someone_keeps_up || has_patience);
}

/* An alarm that rings early does no harm, so one is only ever moved forward. */
static void wake_in(room *room, int64_t delay_ms)
{
    if (delay_ms == NEVER || room->ticked_ms + delay_ms >= room->alarm_at_ms)
        return;
    room->alarm_at_ms = room->ticked_ms + delay_ms;
    room->hub->world.set_alarm(room->hub->world.context, &room->alarm, delay_ms);
}

static bool next_request_must_wait(room *room)
{
    const rooms_world *world = &room->hub->world;
    return world->doubts_leases(world->context) ||
           (room->queue->request.ms && waits_for_readers(room));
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

    bool is_due = play_is_due(room);
    if (!is_due && !room->queue)
        room->waiting_since_ms = 0;
    bool is_needed = room->members || room->queue || is_due || match_is_counting_down(room);
    if (room->hub->stopping || !is_needed) {
        if (!room->state.put_away)
            room_put_away(room);
        else if (!room->hub->stopping)
            room_release(room);
        return false;
    }
    if (is_due && may_store && !waits_for_readers(room))
        play_automatically(room);
    if (room->audience_changed && !room->presence_changed)
        room->presence_changed = members_show_audience(room);
    if (room->changed ||
        (room->presence_changed && (may_store || room->seq < room->state.seq_reserve))) {
        room_commit(room, NULL);
        return true;
    }
    if (room->audience_changed && !room->presence_changed)
        wake_in(room, members_until_audience_is_shown(room));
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
