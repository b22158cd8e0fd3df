/* Coming into a room and leaving it. */
#include "server/rooms/requests/entry.h"

#include "common/text/json_write.h"
#include "server/rooms/requests/named.h"
#include "server/rooms/runtime/audience.h"
#include "server/rooms/runtime/clock.h"
#include "server/rooms/runtime/members.h"
#include "server/rooms/runtime/news.h"
#include "server/rooms/runtime/scheduler.h"
#include "server/rooms/runtime/seats.h"
#include "server/rooms/runtime/spending.h"

void entry_reply(buffer *reply, const room *room, const session *session)
{
    json_word(reply, "room", room->code);
    json_int(reply, "seat", session->grant.seat);
    if (session->grant.token[0])
        json_word(reply, "token", session->grant.token);
}

void entry_find_room(session *session, const char *code, bool has_secret)
{
    char read[STORE_CODE_SIZE];
    if (!has_secret && spending_check_guess(session))
        session_refuse(session, ERROR_RATE_LIMITED);
    else if (!room_read_code(code, read))
        session_refuse(session, spending_guessed_wrong(session, ERROR_NO_SUCH_ROOM));
    else
        scheduler_enqueue(scheduler_fetch_room(session->hub, read), session);
}

/* A key opens one seat of a room: the first that it came to. */
static bool remember_device(room *room, const session *session, int seat)
{
    const token_hash *key = &session->identity.key;
    if (!hash_is_set(key) || state_find_key(&room->state, key) != NOBODY)
        return false;
    seat_add_device(&room->state.seats[seat], key);
    return true;
}

verdict entry_seat_player(room *room, session *session, const char *name, const char *hero)
{
    room_state *state = &room->state;
    int seat = seats_choose(state);
    if (seat == NOBODY)
        return refused(ERROR_ROOM_FULL);
    pack_index creature = named_hero(room, session, hero);
    if (creature == PACK_NONE)
        return refused(ERROR_NO_SUCH_HERO);
    bool may_pick = !state_is_fighting(state) && !journey_is_running(&state->journey);
    if (state->seats[seat].holder == SEAT_FREE || (hero && may_pick)) {
        error_code error = seats_set_hero(room, seat, creature);
        if (error)
            return refused(error);
    }
    /* A player who was alone had no deadline, so theirs starts now. */
    if (state_count_players(state) == 1)
        state->deadline_ms = clock_next_deadline(room);
    seats_occupy(room, seat, SEAT_PLAYER, name, session);
    session->grant = (grant){.move = MOVE_IN, .seat = seat};
    seat_set_token(&state->seats[seat], session_issue_token(session, NULL));
    state->seats[seat].address = session->identity.address;
    remember_device(room, session, seat);
    news_add(room, NEWS_JOINED, seat);
    return changed();
}

static error_code check_password(session *session, const char *given)
{
    const char *expected = session->hub->config.password;
    if (!expected)
        return ERROR_NONE;
    if (spending_check_guess(session))
        return ERROR_RATE_LIMITED;
    /* Hashes are compared, so that the time taken says nothing of the length either. */
    token_hash right = hash_token(expected), shown = hash_token(given ? given : "");
    return hashes_match(&right, &shown) ? ERROR_NONE
                                        : spending_guessed_wrong(session, ERROR_WRONG_PASSWORD);
}

void entry_create_room(session *session, const char *password,
                       verdict (*furnish)(room *room, struct session *session))
{
    error_code error = check_password(session, password);
    if (!error)
        error = spending_check_room(session);
    if (error)
        session_refuse(session, error);
    else
        scheduler_create_room(session, furnish);
}

static verdict seat_founder(room *room, session *session)
{
    room_state *state = &room->state;
    const room_create_request *request = &session->request.as.room_create;
    state->is_public = request->public;
    state->turn_seconds = request->turnseconds;
    state->manual_clock |= request->has_clock;
    if (request->seed)
        state_set_seed(state, request->seed);
    if (take_language(room, session, request->language))
        return refused(ERROR_BAD_REQUEST);
    return entry_seat_player(room, session, request->name, request->hero);
}

static void create_room(session *session)
{
    const room_create_request *request = &session->request.as.room_create;
    session_identify(session, request->key);
    if ((request->seed || request->has_clock) && !session->hub->config.test_mode)
        session_refuse(session, ERROR_TEST_MODE_ONLY);
    else
        entry_create_room(session, request->password, seat_founder);
}

const route room_create_route = {.begin = create_room, .reply = entry_reply};

/* A stored room is loaded even on a full server, to tell a wrong code from a right one. */
static error_code check_space(const room *room)
{
    bool is_one_too_many =
        !room->members.list && HASH_COUNT(room->hub->by_code) > room->hub->config.max_rooms;
    return is_one_too_many ? ERROR_SERVER_FULL : ERROR_NONE;
}

static error_code check_newcomer(const room *room, const session *session)
{
    if (state_has_banned(&room->state, &session->identity))
        return ERROR_BANNED;
    return room->state.locked || room->state.is_match ? ERROR_ROOM_LOCKED : check_space(room);
}

/* To the seat or the pass that a token or a key has opened. */
static error_code come_back(const room *room, session *session, int seat, int pass, bool yields)
{
    session->grant = (grant){.move = MOVE_IN, .seat = seat, .pass = pass};
    const struct session *holder = members_displaced_by(room, session);
    if (seat == SPECTATOR && state_has_banned(&room->state, &session->identity))
        return ERROR_BANNED;
    if (holder && yields && !hashes_match(&holder->instance, &session->instance))
        return ERROR_SEAT_IN_USE;
    return check_space(room);
}

verdict entry_join(room *room, session *session, const char *name, const char *hero, bool yields)
{
    int index = state_find_key(&room->state, &session->identity.key);
    error_code error = index == NOBODY ? check_newcomer(room, session)
                                       : come_back(room, session, index, NO_PASS, yields);
    if (error)
        return refused(error);
    if (index == NOBODY)
        return entry_seat_player(room, session, name, hero);
    seat *seat = &room->state.seats[index];
    seat->devices[seat_find_device(seat, &session->identity.key)].token =
        session_issue_token(session, &seat->token);
    return changed();
}

static error_code watch(room *room, session *session, const room_join_request *request, int pass)
{
    error_code error = pass == NO_PASS ? check_newcomer(room, session)
                                       : come_back(room, session, SPECTATOR, pass, request->yield);
    if (error)
        return error;
    if (pass != NO_PASS) {
        audience_issue_token(room, pass, session);
        return ERROR_NONE;
    }
    if (room->audience.watching >= room->hub->config.max_spectators)
        return session_explain(session, ERROR_ROOM_FULL, "No more spectators fit in the room.");
    session->grant = (grant){MOVE_IN, SPECTATOR, NO_PASS, request->name, ""};
    return ERROR_NONE;
}

static void find_room_to_join(session *session)
{
    const room_join_request *request = &session->request.as.room_join;
    session_identify(session, request->key);
    entry_find_room(session, request->room, request->key != NULL);
}

static verdict join_room(room *room, session *session)
{
    const room_join_request *request = &session->request.as.room_join;
    int pass = audience_find_key(room, &session->identity.key);
    bool is_known = request->spectate
                        ? pass != NO_PASS
                        : state_find_key(&room->state, &session->identity.key) != NOBODY;
    if (!is_known && spending_check_guess(session))
        return refused(ERROR_RATE_LIMITED);
    if (request->spectate)
        return (verdict){watch(room, session, request, pass), false};
    return entry_join(room, session, request->name, request->hero, request->yield);
}

const route room_join_route = {
    .begin = find_room_to_join, .change = join_room, .reply = entry_reply};

static void find_room_to_resume(session *session)
{
    session_identify(session, session->request.as.room_resume.key);
    entry_find_room(session, session->request.as.room_resume.room, true);
}

static verdict resume_seat(room *room, session *session)
{
    const room_resume_request *request = &session->request.as.room_resume;
    token_hash token = hash_token(request->token);
    int seat = SPECTATOR, pass = audience_find_token(room, &token);
    for (int each = 0; each < PARTY_SEATS; each++)
        if (seat_opens_to_token(&room->state.seats[each], &token))
            seat = each;
    if (seat == SPECTATOR && pass == NO_PASS)
        return refused(spending_guessed_wrong(session, ERROR_BAD_TOKEN));
    if (request->seat != NOBODY && request->seat != seat)
        return refuse_with(session, ERROR_BAD_REQUEST, "\"seat\" must be the token's own.");
    error_code error = come_back(room, session, seat, pass, request->yield);
    return (verdict){error, !error && seat != SPECTATOR && remember_device(room, session, seat)};
}

const route room_resume_route = {
    .begin = find_room_to_resume, .change = resume_seat, .reply = entry_reply};

static verdict sit_down(room *room, session *session)
{
    if (session->seat != SPECTATOR)
        return refuse_with(session, ERROR_NOT_ALLOWED, "You have a seat already.");
    const spectator_pass *pass = &room->audience.passes[session->pass].pass;
    if (!hash_is_set(&session->identity.key))
        session->identity.key = pass->identity.key;
    return entry_join(room, session, pass->name, session->request.as.room_sit.hero, false);
}

const route room_sit_route = {.change = sit_down, .reply = entry_reply};

static verdict leave_room(room *room, session *session)
{
    const room_leave_request *request = &session->request.as.room_leave;
    bool is_last = session->seat != SPECTATOR && state_count_players(&room->state) == 1;
    if (request->has_last && request->last != is_last && !room->state.is_match)
        return refuse_with(session, ERROR_STALE_TURN,
                           is_last ? "You are the last player now, so leaving deletes the room."
                                   : "You are no longer the last player.");
    session->grant.move = MOVE_OUT;
    if (session->seat == SPECTATOR)
        return unchanged();
    news_add(room, NEWS_LEFT, session->seat);
    seats_vacate(room, session->seat);
    return changed();
}

const route room_leave_route = {.change = leave_room};
