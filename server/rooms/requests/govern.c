/* Who has the say in a room, and what they can decide. */
#include "common/text/json_write.h"
#include "server/rooms/requests/entry.h"
#include "server/rooms/requests/named.h"
#include "server/rooms/runtime/clock.h"
#include "server/rooms/runtime/leadership.h"
#include "server/rooms/runtime/news.h"
#include "server/rooms/runtime/seats.h"

static verdict name_host(room *room, session *session)
{
    const room_state *state = &room->state;
    const room_host_request *request = &session->request.as.room_host;
    int seat = request->seat;
    int64_t claim_at_ms = clock_claim_at(room);
    bool may_claim = seat == state->owner || (claim_at_ms >= 0 && state->clock_ms >= claim_at_ms);
    if (session->seat != state->host && !(seat == session->seat && may_claim))
        return refused(ERROR_NOT_HOST);
    if (check_occupant(room, session, seat, request->has_occupant, request->occupant))
        return refused(ERROR_STALE_TURN);
    if (!room_player(room, seat))
        return refuse_with(session, ERROR_NOT_ALLOWED, "Only a player who is online can be host.");
    leadership_make_host(room, seat);
    return changed();
}

const route room_host_route = {.change = name_host};

static error_code check_owner(const room_state *state, session *host, int seat)
{
    if (seat != state->owner || leadership_is_trusted(state, host->seat))
        return ERROR_NONE;
    return session_explain(host, ERROR_NOT_ALLOWED,
                           "That is the room's owner, and you have won no battle together since "
                           "you were given this seat.");
}

/* One who has just dropped out can still be banned. */
static verdict kick_spectator(room *room, session *session, const room_kick_request *request)
{
    for (int i = 0; i < room->audience.pass_count; i++) {
        held_pass *held = &room->audience.passes[i];
        if (!held->pass.id || held->pass.id != request->spectator)
            continue;
        room->audience.voided = held;
        news_add_named(room, NEWS_REMOVED, SPECTATOR, held->pass.name, "");
        if (request->ban)
            state_add_ban(&room->state, &held->pass.identity);
        return changed();
    }
    return refuse_with(session, ERROR_BAD_REQUEST, "\"spectator\" must be a spectator's id.");
}

static verdict kick(room *room, session *session)
{
    room_state *state = &room->state;
    const room_kick_request *request = &session->request.as.room_kick;
    int index = request->seat;
    if (index == NOBODY)
        return kick_spectator(room, session, request);
    const seat *seat = &state->seats[index];
    if (check_occupant(room, session, index, request->has_occupant, request->occupant))
        return refused(ERROR_STALE_TURN);
    if (index == session->seat || seat->holder == SEAT_FREE)
        return refuse_with(session, ERROR_BAD_REQUEST,
                           "\"seat\" must be another player's or a bot's.");
    if (seat->holder == SEAT_BOT && state_seat_is_fighting(state, index))
        return refuse_with(session, ERROR_WRONG_PHASE, "A bot stays to the battle's end.");
    if (check_owner(state, session, index))
        return refused(ERROR_NOT_ALLOWED);
    identity who = seat_identity(seat);
    if (request->ban && seat->holder == SEAT_PLAYER)
        state_add_ban(state, &who);
    news_add(room, NEWS_REMOVED, index);
    seats_vacate(room, index);
    return changed();
}

const route room_kick_route = {.change = kick};

static verdict lift_bans(room *room, session *session)
{
    (void)session;
    room->state.ban_count = 0;
    return changed();
}

const route room_unban_route = {.change = lift_bans};

static verdict reseat(room *room, session *session)
{
    room_state *state = &room->state;
    const room_reseat_request *request = &session->request.as.room_reseat;
    int seat = request->seat;
    if (check_occupant(room, session, seat, request->has_occupant, request->occupant))
        return refused(ERROR_STALE_TURN);
    if (state->seats[seat].holder != SEAT_PLAYER || room_player(room, seat))
        return refuse_with(session, ERROR_NOT_ALLOWED,
                           "Only a player who is away can be reseated.");
    if (check_owner(state, session, seat))
        return refused(ERROR_NOT_ALLOWED);
    /* Else a stranger could take a trusted seat, and remove the owner from there. */
    if (!leadership_is_trusted(state, session->seat))
        state->seats[seat].won_before = 0;
    seats_reissue(room, seat, session->grant.token);
    session->grant.seat = seat;
    return changed();
}

const route room_reseat_route = {.change = reseat, .reply = entry_reply};

static verdict lock_room(room *room, session *session)
{
    room->state.locked = session->request.as.room_lock.on;
    return changed();
}

const route room_lock_route = {.change = lock_room};

static verdict set_public(room *room, session *session)
{
    bool on = session->request.as.room_public.on;
    if (room->state.is_public != on)
        news_add(room, on ? NEWS_PUBLIC : NEWS_PRIVATE, session->seat);
    room->state.is_public = on;
    return changed();
}

const route room_public_route = {.change = set_public};

static verdict set_language(room *room, session *session)
{
    return changed_unless(take_language(room, session, session->request.as.room_language.language));
}

const route room_language_route = {.change = set_language};

static verdict pause_room(room *room, session *session)
{
    if (session->seat != room->state.host && room_player(room, room->state.host))
        return refused(ERROR_NOT_HOST);
    room->state.paused = session->request.as.room_pause.on;
    return changed();
}

const route room_pause_route = {.change = pause_room};

static void list_spectators(room *room, session *session)
{
    /* `--max-spectators` can be set higher than a message holds. */
    enum { MAX_LENGTH = MESSAGE_MAX_BYTES - 2 * PLAYER_NAME_SIZE - 64 };
    buffer *reply = session_begin_ok(session);
    json_list(reply, "spectators");
    for (int i = 0; i < room->audience.pass_count && reply->length < MAX_LENGTH; i++) {
        const held_pass *held = &room->audience.passes[i];
        if (!held->holder)
            continue;
        json_object(reply, NULL);
        json_int(reply, "id", held->pass.id);
        json_string(reply, "name", held->pass.name);
        json_end_object(reply);
    }
    json_end_list(reply);
    session_send_reply(session, NULL);
}

const route room_spectators_route = {.answer = list_spectators};
