#include "server/rooms/members.h"

#include <sodium.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "server/rooms/clock.h"
#include "server/rooms/seats.h"

bool members_any_online(const room *room)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (room->players[seat] && room->state.seats[seat].holder == SEAT_PLAYER)
            return true;
    return false;
}

const char *members_name_of(const session *member)
{
    const room *room = member->room;
    return member->seat == SPECTATOR ? room->passes[member->pass].name
                                     : room->state.seats[member->seat].name;
}

static token_hash hash_token(const char *token)
{
    token_hash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, (const uint8_t *)token, strlen(token), NULL,
                       0);
    return hash;
}

token_hash issue_token(session *session)
{
    hub_random_text(session->hub, "0123456789abcdef", session->token, TOKEN_LENGTH);
    return hash_token(session->token);
}

bool members_redeem_token(room *room, session *session)
{
    token_hash shown = hash_token(session->request.token);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        session->granted_seat = seat;
        if (room->state.seats[seat].holder == SEAT_PLAYER &&
            sodium_memcmp(&shown, &room->state.seats[seat].token, sizeof shown) == 0)
            return true;
    }
    session->granted_seat = SPECTATOR;
    for (session->pass = 0; session->pass < room->pass_count; session->pass++)
        if (sodium_memcmp(&shown, &room->passes[session->pass].token, sizeof shown) == 0)
            return true;
    return false;
}

/* Once there are as many passes as may watch, those whose holders are gone are reused in turn. */
static int issue_pass(room *room, session *session)
{
    spectator_pass pass = {.token = issue_token(session)};
    seats_unique_name(room, session->request.name, pass.name);
    int index = room->pass_count;
    if (room->pass_count < room->hub->config.max_spectators) {
        room->passes = alloc_resize(room->passes, (size_t)++room->pass_count * sizeof pass);
    } else {
        do {
            index = room->next_pass;
            room->next_pass = (index + 1) % room->pass_count;
        } while (room->passes[index].holder);
    }
    room->passes[index] = pass;
    return index;
}

static session **place_of(room *room, const session *member)
{
    return member->seat == SPECTATOR ? &room->passes[member->pass].holder
                                     : &room->players[member->seat];
}

static void note_presence(room *room, const session *member, int change)
{
    clock_tick(room);
    room->presence_changed = true;
    if (member->seat == SPECTATOR) {
        room->spectators += change;
    } else {
        seat *seat = &room->state.seats[member->seat];
        seat->away_ms = seat->away_or_paused_ms = 0;
    }
}

static void admit(room *room, session *session)
{
    session->seat = session->granted_seat;
    if (session->seat == SPECTATOR && session->request.type != REQUEST_ROOM_RESUME)
        session->pass = issue_pass(room, session);
    if (*place_of(room, session))
        session_end(*place_of(room, session), "replaced");
    note_presence(room, session, 1);
    session->room = room;
    *place_of(room, session) = session;
    DL_APPEND2(room->members, session, previous_member, next_member);
    room->hub->world.drop_alarm(room->hub->world.context, &session->idle_alarm);
}

void members_remove(room *room, session *member)
{
    note_presence(room, member, -1);
    *place_of(room, member) = NULL;
    DL_DELETE2(room->members, member, previous_member, next_member);
    member->room = NULL;
}

void members_follow_seats(room *room, session *requester)
{
    if (requester && !requester->room) {
        admit(room, requester);
    } else if (requester && requester->request.type == REQUEST_ROOM_LEAVE) {
        if (requester->seat == SPECTATOR)
            room->passes[requester->pass] = (spectator_pass){0};
        members_remove(room, requester);
    }
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (room->players[seat] && room->state.seats[seat].holder != SEAT_PLAYER)
            session_end(room->players[seat], "kicked");
}
