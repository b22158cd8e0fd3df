#include "server/rooms/seats.h"

#include <stdio.h>

#include "common/combat/party.h"
#include "common/text/utf8.h"
#include "protocol/player_name.h"
#include "server/rooms/clock.h"
#include "server/rooms/govern.h"
#include "server/rooms/heroes.h"
#include "server/rooms/history.h"
#include "server/rooms/members.h"
#include "server/rooms/play.h"

int seats_count_players(const room_state *state)
{
    int players = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        players += state->seats[seat].holder == SEAT_PLAYER;
    return players;
}

bool seats_is_fighting(const room *room, int seat)
{
    return room_is_fighting(room) && combat_find_seat(&room->state.battle, seat) != NOBODY;
}

static bool look_is_taken(const room *room, uint64_t look, const session *own)
{
    for (int i = 0; i < room->pass_count; i++) {
        const spectator_pass *pass = &room->passes[i];
        if (pass->holder && pass->holder != own && pass->look == look)
            return true;
    }
    for (const seat *seat = room->state.seats; seat < room->state.seats + PARTY_SEATS; seat++)
        if (seat->holder != SEAT_FREE && player_name_look(seat->name) == look)
            return true;
    return false;
}

void seats_unique_name(const room *room, const char *wanted, const session *own,
                       char name[PLAYER_NAME_SIZE])
{
    char number[16] = "";
    for (int next = 2; next == 2 || look_is_taken(room, player_name_look(name), own); next++) {
        size_t kept = utf8_prefix(wanted, PLAYER_NAME_MAX_CHARACTERS - strlen(number));
        memcpy(name, wanted, kept);
        memcpy(name + kept, number, strlen(number) + 1);
        snprintf(number, sizeof number, " %d", next);
    }
}

/* How much a newcomer would like a seat: most of all, one in which they can play at once. */
static int appeal_of(const room *room, int seat)
{
    const room_state *state = &room->state;
    if (state->seats[seat].holder != SEAT_BOT)
        return state->seats[seat].holder == SEAT_FREE ? 2 : 0;
    if (!seats_is_fighting(room, seat))
        return 1;
    return state->battle.participants[combat_find_seat(&state->battle, seat)].out ? 3 : 4;
}

static void occupy(room *room, int index, seat_holder holder, const char *name, const session *own)
{
    seat taken = {.holder = holder};
    room->state.seats[index].holder = SEAT_FREE;
    seats_unique_name(room, name, own, taken.name);
    room->state.seats[index] = taken;
    if (seats_is_fighting(room, index))
        play_rename(room, index);
}

void seats_occupy(room *room, int seat, seat_holder holder, const char *name)
{
    occupy(room, seat, holder, name, NULL);
}

error_code seat_player(room *room, session *session, const char *name)
{
    room_state *state = &room->state;
    int seat = 0;
    for (int other = 1; other < PARTY_SEATS; other++)
        if (appeal_of(room, other) > appeal_of(room, seat))
            seat = other;
    if (!appeal_of(room, seat))
        return ERROR_ROOM_FULL;
    pack_index hero = heroes_choose(room, session);
    if (hero == PACK_NONE)
        return ERROR_NO_SUCH_HERO;
    if (state->seats[seat].holder == SEAT_FREE ||
        (session->request.hero && !room_is_fighting(room) &&
         !journey_is_running(&state->journey))) {
        combat_result picked = party_pick(&state->party, seat, hero);
        if (picked != COMBAT_OK)
            return error_of_combat(picked);
    }
    /* A player who was alone had no deadline, so theirs starts now. */
    if (seats_count_players(state) == 1)
        state->deadline_ms = clock_next_deadline(room);
    occupy(room, seat, SEAT_PLAYER, name, session);
    state->seats[seat].token = issue_token(session);
    state->seats[seat].identity = session->identity;
    session->granted_seat = seat;
    session->move = MOVE_IN;
    news_add(room, NEWS_JOINED, seat, state->seats[seat].name);
    return ERROR_NONE;
}

void seats_reissue(room *room, int index, char token[TOKEN_LENGTH + 1])
{
    seat *seat = &room->state.seats[index];
    seat->token = hub_make_token(room->hub, token);
    seat->identity.key = (token_hash){0};
    news_add(room, NEWS_RESEATED, index, seat->name);
}

void seats_vacate(room *room, int index)
{
    room_state *state = &room->state;
    seat vacated = {.holder = SEAT_FREE};
    if (state->is_match || seats_is_fighting(room, index)) {
        vacated.holder = SEAT_BOT;
        memcpy(vacated.name, state->seats[index].name, sizeof vacated.name);
    } else {
        party_vacate(&state->party, index);
    }
    state->seats[index] = vacated;
    journey_withdraw_vote(&state->journey, index);
    for (int other = 0; other < PARTY_SEATS; other++)
        state->seats[other].won_before &= ~(1U << index);
    if (state->host == index)
        govern_pass_host_on(room);
    if (state->owner == index)
        state->owner = state->host;
    if (seats_count_players(state))
        return;
    if (state->is_match && !state->battle.outcome)
        state->unattended = true;
    else
        room->closing = true;
}

verdict add_bot(room *room, session *session)
{
    party *party = &room->state.party;
    int seat = 0;
    while (seat < PARTY_SEATS && room->state.seats[seat].holder != SEAT_FREE)
        seat++;
    if (seat == PARTY_SEATS)
        return refused(ERROR_ROOM_FULL);
    pack_index hero = heroes_choose(room, session);
    error_code error =
        hero == PACK_NONE ? ERROR_NO_SUCH_HERO : error_of_combat(party_pick(party, seat, hero));
    if (error)
        return refused(error);
    seats_occupy(room, seat, SEAT_BOT, party->pack->creatures[hero].name);
    session->granted_seat = seat;
    news_add(room, NEWS_JOINED, seat, room->state.seats[seat].name);
    return changed();
}
