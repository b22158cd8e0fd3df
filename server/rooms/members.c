#include "server/rooms/members.h"

#include <stdio.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "protocol/player_name.h"
#include "server/log/log.h"
#include "server/rooms/clock.h"
#include "server/rooms/seats.h"
#include "server/rooms/spending.h"

enum { AUDIENCE_PACE_MS = 250, AUDIENCE_BURST = 8 };

unsigned members_online_seats(const room *room)
{
    unsigned seats = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (room->players[seat] && room->state.seats[seat].holder == SEAT_PLAYER)
            seats |= 1U << seat;
    return seats;
}

const char *members_name_of(const session *member)
{
    const room *room = member->room;
    return member->seat == SPECTATOR ? room->passes[member->pass].name
                                     : room->state.seats[member->seat].name;
}

session *members_holder_of(const room *room, int seat, int pass)
{
    return seat == SPECTATOR ? room->passes[pass].holder : room->players[seat];
}

token_hash issue_token(session *session)
{
    return hub_make_token(session->hub, session->token);
}

bool members_redeem_token(room *room, session *session)
{
    token_hash shown = hash_token(session->request.token);
    for (session->granted_seat = 0; session->granted_seat < PARTY_SEATS; session->granted_seat++)
        if (hashes_match(&shown, &room->state.seats[session->granted_seat].token))
            return true;
    session->granted_seat = SPECTATOR;
    for (session->pass = 0; session->pass < room->pass_count; session->pass++)
        if (hashes_match(&shown, &room->passes[session->pass].token))
            return true;
    return false;
}

bool members_redeem_key(room *room, session *session)
{
    const token_hash *shown = &session->identity.key;
    if (session->request.spectate) {
        session->granted_seat = SPECTATOR;
        for (session->pass = 0; session->pass < room->pass_count; session->pass++)
            if (hashes_match(shown, &room->passes[session->pass].identity.key))
                return true;
        return false;
    }
    for (session->granted_seat = 0; session->granted_seat < PARTY_SEATS; session->granted_seat++)
        if (hashes_match(shown, &room->state.seats[session->granted_seat].identity.key))
            return true;
    return false;
}

/* Once there are as many passes as may watch, those whose holders are gone are reused in turn. */
static int find_blank_pass(room *room)
{
    if (room->pass_count < room->hub->config.max_spectators) {
        room->passes =
            alloc_resize(room->passes, (size_t)++room->pass_count * sizeof *room->passes);
        return room->pass_count - 1;
    }
    int index;
    do {
        index = room->next_pass;
        room->next_pass = (index + 1) % room->pass_count;
    } while (room->passes[index].holder);
    return index;
}

static void make_out_pass(room *room, session *session)
{
    if (session->pass == NO_PASS) {
        session->pass = find_blank_pass(room);
        spectator_pass *blank = &room->passes[session->pass];
        *blank = (spectator_pass){.id = ++room->passes_issued, .identity = session->identity};
        snprintf(blank->name, sizeof blank->name, "%s", session->request.name);
    }
    spectator_pass *pass = &room->passes[session->pass];
    if (!session->request.token)
        pass->token = issue_token(session);
    pass->identity.address = session->identity.address;
    /* Someone may have taken the name while its holder was gone. */
    char wanted[PLAYER_NAME_SIZE];
    memcpy(wanted, pass->name, sizeof wanted);
    seats_unique_name(room, wanted, pass->holder, pass->name);
    pass->look = player_name_look(pass->name);
}

static session **place_of(room *room, const session *member)
{
    return member->seat == SPECTATOR ? &room->passes[member->pass].holder
                                     : &room->players[member->seat];
}

static void note_presence(room *room, const session *member, int change)
{
    clock_tick(room);
    if (member->seat == SPECTATOR) {
        room->audience_changed = true;
        room->spectators += change;
    } else {
        room->presence_changed = true;
        seat *seat = &room->state.seats[member->seat];
        seat->away_ms = seat->away_or_paused_ms = 0;
    }
}

int64_t members_until_audience_is_shown(const room *room)
{
    int64_t wait_ms = room->audience_paced_ms - (AUDIENCE_BURST - 1) * (int64_t)AUDIENCE_PACE_MS -
                      room->ticked_ms;
    return wait_ms > 0 && !room->hub->config.test_mode ? wait_ms : 0;
}

bool members_show_audience(room *room)
{
    if (members_until_audience_is_shown(room))
        return false;
    if (room->audience_paced_ms < room->ticked_ms)
        room->audience_paced_ms = room->ticked_ms;
    room->audience_paced_ms += AUDIENCE_PACE_MS;
    return true;
}

static void admit(room *room, session *session)
{
    session->seat = session->granted_seat;
    if (session->seat == SPECTATOR) {
        make_out_pass(room, session);
    } else {
        room->state.seats[session->seat].identity.address = session->identity.address;
        room->told_covered[session->seat] = false;
        if (!members_any_online(room))
            spending_name_payer(room, session);
    }
    if (*place_of(room, session))
        session_end(*place_of(room, session), BYE_REPLACED);
    note_presence(room, session, 1);
    session->room = room;
    session->held_seq = NO_SEQ;
    *place_of(room, session) = session;
    DL_APPEND2(room->members, session, previous_member, next_member);
    room->hub->world.drop_alarm(room->hub->world.context, &session->idle_alarm);
    index_place(room);
    const char *role = session->seat == SPECTATOR ? "spectator" : "player";
    bool is_one_of_a_flood = session->seat == SPECTATOR && members_until_audience_is_shown(room);
    LOG(is_one_of_a_flood ? LOG_DEBUG : LOG_INFO, session->token[0] ? "joined" : "resumed", "room",
        room->code, "name", members_name_of(session), "as", role, "address", session->address);
}

void members_remove(room *room, session *member)
{
    note_presence(room, member, -1);
    *place_of(room, member) = NULL;
    DL_DELETE2(room->members, member, previous_member, next_member);
    member->room = NULL;
    index_place(room);
}

static void void_pass(spectator_pass *pass)
{
    if (pass->holder)
        session_end(pass->holder, BYE_KICKED);
    *pass = (spectator_pass){0};
}

void members_follow_seats(room *room, session *requester)
{
    session_move move = requester ? requester->move : MOVE_NOWHERE;
    if (move && requester->room) {
        members_remove(room, requester);
        if (requester->seat == SPECTATOR)
            void_pass(&room->passes[requester->pass]);
    }
    if (move == MOVE_IN)
        admit(room, requester);
    if (room->voided_pass)
        void_pass(room->voided_pass);
    room->voided_pass = NULL;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (room->players[seat] && room->state.seats[seat].holder != SEAT_PLAYER)
            session_end(room->players[seat], BYE_KICKED);
}
