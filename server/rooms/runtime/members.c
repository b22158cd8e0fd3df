#include "server/rooms/runtime/members.h"

#include <utlist.h>

#include "server/log/log.h"
#include "server/rooms/runtime/audience.h"
#include "server/rooms/runtime/clock.h"
#include "server/rooms/runtime/spending.h"

const char *members_name_of(const session *member)
{
    const room *room = member->room;
    return member->seat == SPECTATOR ? room->audience.passes[member->pass].pass.name
                                     : room->state.seats[member->seat].name;
}

session *members_displaced_by(const room *room, const session *session)
{
    const grant *grant = &session->grant;
    return grant->seat == SPECTATOR ? room->audience.passes[grant->pass].holder
                                    : room_player(room, grant->seat);
}

static session **place_of(room *room, const session *member)
{
    return member->seat == SPECTATOR ? &room->audience.passes[member->pass].holder
                                     : &room->members.players[member->seat];
}

static void note_presence(room *room, const session *member, int change)
{
    clock_tick(room);
    if (member->seat == SPECTATOR) {
        room->audience.changed = true;
        room->audience.watching += change;
    } else {
        room->members.players_changed = true;
        seat *seat = &room->state.seats[member->seat];
        seat->away_ms = seat->away_or_paused_ms = 0;
    }
}

static void admit(room *room, session *session)
{
    session->seat = session->grant.seat;
    if (session->seat == SPECTATOR) {
        session->pass = audience_take_pass(room, session);
    } else {
        room->state.seats[session->seat].address = session->identity.address;
        room->history.told_covered[session->seat] = false;
        if (!room_online_seats(room))
            spending_name_payer(room, session);
    }
    if (*place_of(room, session))
        members_dismiss(*place_of(room, session), BYE_REPLACED);
    note_presence(room, session, 1);
    session->room = room;
    session->held_seq = NO_SEQ;
    *place_of(room, session) = session;
    DL_APPEND2(room->members.list, session, previous_member, next_member);
    room->hub->world.drop_alarm(room->hub->world.context, &session->idle_alarm);
    index_place(&room->hub->index, &room->entry, room_attendance(room));
    const char *role = session->seat == SPECTATOR ? "spectator" : "player";
    bool is_one_of_a_flood = session->seat == SPECTATOR && audience_until_shown(room);
    LOG(is_one_of_a_flood ? LOG_DEBUG : LOG_INFO, session->grant.token[0] ? "joined" : "resumed",
        "room", room->code, "name", members_name_of(session), "as", role, "address",
        session->address);
}

void members_remove(room *room, session *member)
{
    note_presence(room, member, -1);
    *place_of(room, member) = NULL;
    DL_DELETE2(room->members.list, member, previous_member, next_member);
    member->room = NULL;
    index_place(&room->hub->index, &room->entry, room_attendance(room));
}

void members_withdraw(session *session)
{
    session->ended = true;
    if (session->awaited)
        room_forget_request(session->awaited, session);
    if (session->awaited_job)
        *session->awaited_job = NULL;
    session->awaited_job = NULL;
    if (session->room)
        members_remove(session->room, session);
}

void members_dismiss(session *session, bye_reason reason)
{
    members_withdraw(session);
    if (session->errand)
        session_finish_errand(session, NULL, ERROR_MOVED, "");
    else
        session->hub->world.bye(session->peer, bye_row_of(reason)->word);
}

static void void_pass(held_pass *held)
{
    if (held->holder)
        members_dismiss(held->holder, BYE_KICKED);
    *held = (held_pass){0};
}

void members_follow_seats(room *room, session *requester)
{
    session_move move = requester ? requester->grant.move : MOVE_NOWHERE;
    if (move && requester->room) {
        members_remove(room, requester);
        if (requester->seat == SPECTATOR)
            void_pass(&room->audience.passes[requester->pass]);
    } else if (move) {
        requester->blurbs_before = room->history.log.total;
    }
    if (move == MOVE_IN)
        admit(room, requester);
    if (room->audience.voided)
        void_pass(room->audience.voided);
    room->audience.voided = NULL;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (room_player(room, seat) && room->state.seats[seat].holder != SEAT_PLAYER)
            members_dismiss(room_player(room, seat), BYE_KICKED);
}
