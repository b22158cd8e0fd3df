#include "server/rooms/entry.h"

#include <ctype.h>
#include <sodium.h>

#include "common/combat/party.h"
#include "common/text/json_write.h"
#include "server/rooms/commit.h"
#include "server/rooms/govern.h"
#include "server/rooms/history.h"
#include "server/rooms/members.h"
#include "server/rooms/seats.h"
#include "server/rooms/spending.h"

/* Without 0, 1, I, L and O, which are mistaken for one another. */
static const char code_alphabet[] = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

void new_room_code(rooms *hub, char code[STORE_CODE_SIZE])
{
    do
        hub_random_text(hub, code_alphabet, code, ROOM_CODE_LENGTH);
    while (room_find(hub, code));
}

static bool read_code(const char *typed, char code[STORE_CODE_SIZE])
{
    if (strlen(typed) != ROOM_CODE_LENGTH)
        return false;
    for (int i = 0; i <= ROOM_CODE_LENGTH; i++)
        code[i] = (char)toupper((unsigned char)typed[i]);
    return strspn(code, code_alphabet) == ROOM_CODE_LENGTH;
}

static void hash_text(const char *text, uint8_t hash[COMBAT_SEED_BYTES])
{
    crypto_generichash(hash, COMBAT_SEED_BYTES, (const uint8_t *)text, strlen(text), NULL, 0);
}

static error_code check_password(session *session)
{
    const char *expected = session->hub->config.password, *given = session->request.password;
    if (!expected)
        return ERROR_NONE;
    if (spending_check(session, BUDGET_GUESSES))
        return ERROR_RATE_LIMITED;
    /* Hashes are compared, so that the time taken says nothing of the length either. */
    uint8_t hashes[2][COMBAT_SEED_BYTES];
    hash_text(expected, hashes[0]);
    hash_text(given ? given : "", hashes[1]);
    return sodium_memcmp(hashes[0], hashes[1], sizeof hashes[0]) == 0
               ? ERROR_NONE
               : spending_guessed_wrong(session, ERROR_WRONG_PASSWORD);
}

void open_new_room(session *session, verdict (*furnish)(room *room, struct session *session))
{
    rooms *hub = session->hub;
    if (HASH_COUNT(hub->by_code) >= hub->config.max_rooms) {
        session_refuse(session, ERROR_SERVER_FULL);
        return;
    }
    char code[STORE_CODE_SIZE];
    new_room_code(hub, code);
    room *room = room_new(hub, code);
    room->state.turn_seconds = DEFAULT_TURN_SECONDS;
    room->state.planned = NO_PLAN;
    room->state.start_at_ms = NO_DEADLINE;
    party_init(&room->state.party, hub->pack);
    error_code error = furnish(room, session).error;
    if (error) {
        room_free(room);
        session_refuse(session, error);
        return;
    }
    spending_add(session, BUDGET_ROOMS);
    room->changed = true;
    index_update(room);
    room_commit(room, session);
}

static verdict seat_founder(room *room, session *session)
{
    room_state *state = &room->state;
    const request *request = &session->request;
    state->is_public = request->is_public;
    state->turn_seconds = request->turn_seconds;
    state->manual_clock = request->manual_clock;
    state->seeded = request->seed != NULL;
    if (request->seed)
        hash_text(request->seed, state->seed);
    return changed_unless(seat_player(room, session, request->name));
}

void create_room(session *session)
{
    error_code error = check_password(session);
    if (!error)
        error = spending_check(session, BUDGET_ROOMS);
    session_identify(session);
    if (error)
        session_refuse(session, error);
    else
        open_new_room(session, seat_founder);
}

void find_room(session *session)
{
    rooms *hub = session->hub;
    char code[STORE_CODE_SIZE];
    /* A token or a key may be right, and that is never refused for others' guesses. */
    bool has_secret = session->request.token || session->request.key;
    if (!has_secret && spending_check(session, BUDGET_GUESSES)) {
        session_refuse(session, ERROR_RATE_LIMITED);
        return;
    }
    if (!read_code(session->request.room, code)) {
        session_refuse(session, spending_guessed_wrong(session, ERROR_NO_SUCH_ROOM));
        return;
    }
    room *room = room_find(hub, code);
    if (!room) {
        room = room_new(hub, code);
        room_load(room);
    }
    room_enqueue(room, session);
}

/* A stored room is loaded even on a full server, to tell a wrong code from a right one. */
static error_code check_space(const room *room)
{
    bool is_one_too_many =
        !room->members && HASH_COUNT(room->hub->by_code) > room->hub->config.max_rooms;
    return is_one_too_many ? ERROR_SERVER_FULL : ERROR_NONE;
}

static error_code check_newcomer(const room *room, const session *session)
{
    if (govern_has_banned(room, &session->identity))
        return ERROR_BANNED;
    return room->state.locked || room->state.is_match ? ERROR_ROOM_LOCKED : check_space(room);
}

/* To the seat or the pass that a token or a key was redeemed for. */
static error_code come_back(const room *room, session *session)
{
    const struct session *holder = members_holder_of(room, session->granted_seat, session->pass);
    if (session->granted_seat == SPECTATOR && govern_has_banned(room, &session->identity))
        return ERROR_BANNED;
    if (holder && session->request.yields && !hashes_match(&holder->instance, &session->instance))
        return ERROR_SEAT_IN_USE;
    session->move = MOVE_IN;
    return check_space(room);
}

static verdict return_by_key(room *room, session *session)
{
    error_code error = come_back(room, session);
    if (error || session->granted_seat == SPECTATOR)
        return (verdict){error, false};
    room->state.seats[session->granted_seat].token = issue_token(session);
    return changed();
}

static verdict join_as_newcomer(room *room, session *session)
{
    error_code error = check_newcomer(room, session);
    if (error)
        return refused(error);
    if (!session->request.spectate)
        return changed_unless(seat_player(room, session, session->request.name));
    if (room->spectators >= room->hub->config.max_spectators)
        return refuse_with(session, ERROR_ROOM_FULL, "No more spectators fit in the room.");
    session->granted_seat = SPECTATOR;
    session->pass = NO_PASS;
    session->move = MOVE_IN;
    return unchanged();
}

verdict join_open_room(room *room, session *session)
{
    return members_redeem_key(room, session) ? return_by_key(room, session)
                                             : join_as_newcomer(room, session);
}

verdict join_room(room *room, session *session)
{
    session_identify(session);
    if (!members_redeem_key(room, session) && spending_check(session, BUDGET_GUESSES))
        return refused(ERROR_RATE_LIMITED);
    return join_open_room(room, session);
}

verdict resume_seat(room *room, session *session)
{
    session_identify(session);
    if (!members_redeem_token(room, session))
        return refused(spending_guessed_wrong(session, ERROR_BAD_TOKEN));
    return (verdict){come_back(room, session), false};
}

verdict sit_down(room *room, session *session)
{
    if (session->seat != SPECTATOR)
        return refuse_with(session, ERROR_NOT_ALLOWED, "You have a seat already.");
    const spectator_pass *pass = &room->passes[session->pass];
    session->identity.key = pass->identity.key;
    if (members_redeem_key(room, session))
        return return_by_key(room, session);
    error_code error = check_newcomer(room, session);
    return changed_unless(error ? error : seat_player(room, session, pass->name));
}

verdict leave_room(room *room, session *session)
{
    session->move = MOVE_OUT;
    if (session->seat == SPECTATOR)
        return unchanged();
    news_add(room, NEWS_LEFT, session->seat, members_name_of(session));
    seats_vacate(room, session->seat);
    return changed();
}

void reply_with_seat(buffer *reply, const room *room, const session *session)
{
    (void)room;
    json_int(reply, "seat", session->granted_seat);
}

void reply_with_place(buffer *reply, const room *room, const session *session)
{
    json_word(reply, "room", room->code);
    reply_with_seat(reply, room, session);
    if (session->token[0])
        json_word(reply, "token", session->token);
}
