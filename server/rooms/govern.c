#include "server/rooms/govern.h"

#include "common/text/json_write.h"
#include "server/rooms/clock.h"
#include "server/rooms/history.h"
#include "server/rooms/members.h"
#include "server/rooms/seats.h"

static void make_host(room *room, int seat)
{
    if (room->state.host != seat)
        news_add(room, NEWS_HOST, seat, room->state.seats[seat].name);
    room->state.host = seat;
    clock_renew_host(room);
}

void govern_pass_host_on(room *room)
{
    const room_state *state = &room->state;
    int heir = NOBODY;
    for (int step = 1; step < PARTY_SEATS; step++) {
        int seat = (state->host + step) % PARTY_SEATS;
        if (state->seats[seat].holder == SEAT_PLAYER &&
            (heir == NOBODY || (room->players[seat] && !room->players[heir])))
            heir = seat;
    }
    if (heir != NOBODY)
        make_host(room, heir);
}

void govern_note_victory(room *room)
{
    room_state *state = &room->state;
    unsigned online = members_online_seats(room);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder == SEAT_PLAYER &&
            combat_find_seat(&state->battle, seat) != NOBODY)
            state->seats[seat].won_before |= online & ~(1U << seat);
    state->has_won = true;
}

verdict name_host(room *room, session *session)
{
    const room_state *state = &room->state;
    int seat = session->request.seat;
    int64_t claim_at_ms = clock_claim_at(room);
    bool may_claim = seat == state->owner || (claim_at_ms >= 0 && state->clock_ms >= claim_at_ms);
    if (session->seat != state->host && !(seat == session->seat && may_claim))
        return refused(ERROR_NOT_HOST);
    if (!room->players[seat])
        return refuse_with(session, ERROR_NOT_ALLOWED, "Only a player who is online can be host.");
    make_host(room, seat);
    return changed();
}

static error_code check_owner(const room_state *state, session *host, int seat)
{
    if (seat != state->owner || !state->has_won || state->seats[host->seat].won_before >> seat & 1)
        return ERROR_NONE;
    return session_explain(host, ERROR_NOT_ALLOWED,
                           "That is the room's owner, and you have won no battle together.");
}

bool govern_has_banned(const room *room, const identity *who)
{
    const identity *bans = room->state.bans;
    for (const identity *ban = bans; ban < bans + room->state.ban_count; ban++)
        if (hashes_match(&ban->key, &who->key) || hashes_match(&ban->address, &who->address))
            return true;
    return false;
}

static void add_ban(room_state *state, const identity *who)
{
    if (state->ban_count == ROOM_MAX_BANS)
        memmove(state->bans, state->bans + 1, (size_t)--state->ban_count * sizeof *state->bans);
    state->bans[state->ban_count++] = *who;
}

/* One who has just dropped out can still be banned. */
static verdict kick_spectator(room *room, session *session)
{
    for (int i = 0; i < room->pass_count; i++) {
        spectator_pass *pass = &room->passes[i];
        if (!pass->id || pass->id != session->request.spectator)
            continue;
        room->voided_pass = pass;
        news_add(room, NEWS_REMOVED, SPECTATOR, pass->name);
        if (session->request.ban)
            add_ban(&room->state, &pass->identity);
        return changed();
    }
    return refuse_with(session, ERROR_BAD_REQUEST, "\"spectator\" must be a spectator's id.");
}

verdict kick(room *room, session *session)
{
    room_state *state = &room->state;
    int index = session->request.seat;
    if (index == NOBODY)
        return kick_spectator(room, session);
    const seat *seat = &state->seats[index];
    if (index == session->seat || seat->holder == SEAT_FREE)
        return refuse_with(session, ERROR_BAD_REQUEST,
                           "\"seat\" must be another player's or a bot's.");
    if (seat->holder == SEAT_BOT && seats_is_fighting(room, index))
        return refuse_with(session, ERROR_WRONG_PHASE, "A bot stays to the battle's end.");
    if (check_owner(state, session, index))
        return refused(ERROR_NOT_ALLOWED);
    if (session->request.ban && seat->holder == SEAT_PLAYER)
        add_ban(state, &seat->identity);
    news_add(room, NEWS_REMOVED, index, seat->name);
    seats_vacate(room, index);
    return changed();
}

verdict lift_bans(room *room, session *session)
{
    (void)session;
    room->state.ban_count = 0;
    return changed();
}

verdict reseat(room *room, session *session)
{
    int seat = session->request.seat;
    if (room->state.seats[seat].holder != SEAT_PLAYER || room->players[seat])
        return refuse_with(session, ERROR_NOT_ALLOWED,
                           "Only a player who is away can be reseated.");
    if (check_owner(&room->state, session, seat))
        return refused(ERROR_NOT_ALLOWED);
    /* Else a host could take a trusted seat, and remove the owner from there. */
    room->state.seats[seat].won_before = 0;
    seats_reissue(room, seat, session->token);
    session->granted_seat = seat;
    return changed();
}

verdict lock_room(room *room, session *session)
{
    room->state.locked = session->request.on;
    return changed();
}

verdict pause_room(room *room, session *session)
{
    if (session->seat != room->state.host && room->players[room->state.host])
        return refused(ERROR_NOT_HOST);
    room->state.paused = session->request.on;
    return changed();
}

verdict plan_battle(room *room, session *session)
{
    const pack *pack = room->state.party.pack;
    int32_t powerlevel = session->request.powerlevel;
    bool is_offered = powerlevel == NO_PLAN;
    for (uint32_t i = 0; i < pack->powerlevel_count; i++)
        is_offered |= pack->powerlevels[i] == powerlevel;
    if (!is_offered)
        return refused(ERROR_NO_SUCH_ENCOUNTER);
    room->state.planned = powerlevel;
    return changed();
}

void list_spectators(room *room, session *session)
{
    /* `--max-spectators` can be set higher than a message holds. */
    enum { ENTRY_MAX_BYTES = 2 * PLAYER_NAME_SIZE + 64 };
    buffer *reply = session_begin_ok(session);
    json_list(reply, "spectators");
    for (int i = 0; i < room->pass_count && reply->length + ENTRY_MAX_BYTES < MESSAGE_MAX_BYTES;
         i++) {
        if (!room->passes[i].holder)
            continue;
        json_object(reply, NULL);
        json_int(reply, "id", room->passes[i].id);
        json_string(reply, "name", room->passes[i].name);
        json_end_object(reply);
    }
    json_end_list(reply);
    session_send_reply(session, NULL);
}
