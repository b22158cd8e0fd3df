#include "server/rooms/entry.h"

#include <ctype.h>
#include <sodium.h>

#include "common/combat/party.h"
#include "server/rooms/commit.h"
#include "server/rooms/directory.h"
#include "server/rooms/members.h"
#include "server/rooms/seats.h"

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

static bool is_full(const rooms *hub)
{
    return HASH_COUNT(hub->by_code) >= hub->config.max_rooms;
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
    if (!session_may_guess(session))
        return ERROR_RATE_LIMITED;
    /* Hashes are compared, so that the time taken says nothing of the length either. */
    uint8_t hashes[2][COMBAT_SEED_BYTES];
    hash_text(expected, hashes[0]);
    hash_text(given ? given : "", hashes[1]);
    return sodium_memcmp(hashes[0], hashes[1], sizeof hashes[0]) == 0
               ? ERROR_NONE
               : session_guessed_wrong(session, ERROR_WRONG_PASSWORD);
}

void create_room(session *session)
{
    rooms *hub = session->hub;
    const request *request = &session->request;
    error_code error = check_password(session);
    if (!error && is_full(hub))
        error = ERROR_SERVER_FULL;
    if (error) {
        session_refuse(session, error);
        return;
    }
    char code[STORE_CODE_SIZE];
    new_room_code(hub, code);
    room *room = room_new(hub, code);
    room_state *state = &room->state;
    state->is_public = request->is_public;
    state->turn_seconds = request->turn_seconds;
    state->manual_clock = request->manual_clock;
    state->seeded = request->seed != NULL;
    if (request->seed)
        hash_text(request->seed, state->seed);
    party_init(&state->party, hub->pack);
    error = seat_player(room, session);
    if (error) {
        room_free(room);
        session_refuse(session, error);
        return;
    }
    room->changed = true;
    directory_update(room);
    room_commit(room, session);
}

void find_room(session *session)
{
    rooms *hub = session->hub;
    char code[STORE_CODE_SIZE];
    if (!session_may_guess(session)) {
        session_refuse(session, ERROR_RATE_LIMITED);
        return;
    }
    if (!read_code(session->request.room, code)) {
        session_refuse(session, session_guessed_wrong(session, ERROR_NO_SUCH_ROOM));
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
static bool is_one_room_too_many(const room *room)
{
    return !room->members && HASH_COUNT(room->hub->by_code) > room->hub->config.max_rooms;
}

error_code join_room(room *room, session *session)
{
    if (is_one_room_too_many(room))
        return ERROR_SERVER_FULL;
    if (room->state.locked)
        return ERROR_ROOM_LOCKED;
    if (!session->request.spectate)
        return seat_player(room, session);
    if (room->spectators >= room->hub->config.max_spectators)
        return session_explain(session, ERROR_ROOM_FULL, "No more spectators fit in the room.");
    session->granted_seat = SPECTATOR;
    room->changed = false;
    return ERROR_NONE;
}

error_code resume_seat(room *room, session *session)
{
    room->changed = false;
    if (!members_redeem_token(room, session))
        return session_guessed_wrong(session, ERROR_BAD_TOKEN);
    return is_one_room_too_many(room) ? ERROR_SERVER_FULL : ERROR_NONE;
}

error_code leave_room(room *room, session *session)
{
    if (session->seat == SPECTATOR)
        room->changed = false;
    else
        seats_vacate(room, session->seat);
    return ERROR_NONE;
}
