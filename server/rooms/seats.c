#include "server/rooms/seats.h"

#include <stdio.h>

#include "common/combat/party.h"
#include "common/text/utf8.h"
#include "server/rooms/members.h"
#include "server/rooms/play.h"

int seats_count_players(const room_state *state)
{
    int players = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        players += state->seats[seat].holder == SEAT_PLAYER;
    return players;
}

static bool name_is_taken(const room *room, const char *name)
{
    for (const seat *seat = room->state.seats; seat < room->state.seats + PARTY_SEATS; seat++)
        if (seat->holder != SEAT_FREE && name_equals(seat->name, name))
            return true;
    for (int i = 0; i < room->pass_count; i++)
        if (room->passes[i].holder && name_equals(room->passes[i].name, name))
            return true;
    return false;
}

void seats_unique_name(const room *room, const char *wanted, char name[PLAYER_NAME_SIZE])
{
    char number[16] = "";
    for (int next = 2; next == 2 || name_is_taken(room, name); next++) {
        size_t kept = utf8_prefix(wanted, PLAYER_NAME_MAX_CHARACTERS - strlen(number));
        memcpy(name, wanted, kept);
        memcpy(name + kept, number, strlen(number) + 1);
        snprintf(number, sizeof number, " %d", next);
    }
}

/* The hero of this name; with none, the first of those that the fewest seats have. */
static pack_index choose_hero(const party *party, const char *name)
{
    const pack *pack = party->pack;
    if (name) {
        pack_index named = pack_find(pack, PACK_CREATURES, name);
        return named != PACK_NONE && pack->creatures[named].playable ? named : PACK_NONE;
    }
    pack_index best = PACK_NONE;
    for (int i = 0, fewest = PARTY_SEATS + 1; i < pack->heroes.count && fewest; i++) {
        int holders = 0;
        for (int seat = 0; seat < PARTY_SEATS; seat++)
            holders += party->heroes[seat].creature == pack->heroes.entries[i];
        if (holders < fewest) {
            fewest = holders;
            best = pack->heroes.entries[i];
        }
    }
    return best;
}

static bool is_in_running_battle(const room *room, int seat)
{
    return room_is_fighting(room) && combat_find_seat(&room->state.battle, seat) != NOBODY;
}

/* How much a newcomer would like a seat: most of all, one in which they can play at once. */
static int appeal_of(const room *room, int seat)
{
    const room_state *state = &room->state;
    if (state->seats[seat].holder != SEAT_BOT)
        return state->seats[seat].holder == SEAT_FREE ? 2 : 0;
    if (!is_in_running_battle(room, seat))
        return 1;
    return state->battle.participants[combat_find_seat(&state->battle, seat)].out ? 3 : 4;
}

static void occupy(room *room, int index, seat_holder holder, const char *name)
{
    seat taken = {.holder = holder};
    room->state.seats[index].holder = SEAT_FREE;
    seats_unique_name(room, name, taken.name);
    room->state.seats[index] = taken;
    if (is_in_running_battle(room, index))
        memcpy(room->state.names.of[index], taken.name, sizeof taken.name);
}

error_code seat_player(room *room, session *session)
{
    room_state *state = &room->state;
    int seat = 0;
    for (int other = 1; other < PARTY_SEATS; other++)
        if (appeal_of(room, other) > appeal_of(room, seat))
            seat = other;
    if (!appeal_of(room, seat))
        return ERROR_ROOM_FULL;
    pack_index hero = choose_hero(&state->party, session->request.hero);
    if (hero == PACK_NONE)
        return ERROR_NO_SUCH_HERO;
    if (state->seats[seat].holder == SEAT_FREE ||
        (session->request.hero && !room_is_fighting(room))) {
        combat_result picked = party_pick(&state->party, seat, hero);
        if (picked != COMBAT_OK)
            return error_of_combat(picked);
    }
    /* A player who was alone had no deadline, so theirs starts now. */
    if (seats_count_players(state) == 1)
        play_start_deadline(room);
    occupy(room, seat, SEAT_PLAYER, session->request.name);
    state->seats[seat].token = issue_token(session);
    session->granted_seat = seat;
    return ERROR_NONE;
}

/* To the next player who is online, else to the next who is away. */
void seats_pass_host_on(room *room)
{
    room_state *state = &room->state;
    int away = NOBODY;
    for (int step = 1; step < PARTY_SEATS; step++) {
        int seat = (state->host + step) % PARTY_SEATS;
        if (state->seats[seat].holder != SEAT_PLAYER)
            continue;
        if (room->players[seat]) {
            state->host = seat;
            return;
        }
        if (away == NOBODY)
            away = seat;
    }
    if (away != NOBODY)
        state->host = away;
}

void seats_vacate(room *room, int index)
{
    room_state *state = &room->state;
    seat vacated = {.holder = SEAT_FREE};
    if (is_in_running_battle(room, index)) {
        vacated.holder = SEAT_BOT;
        memcpy(vacated.name, state->seats[index].name, sizeof vacated.name);
    } else {
        party_vacate(&state->party, index);
    }
    state->seats[index] = vacated;
    if (state->host == index)
        seats_pass_host_on(room);
}

error_code add_bot(room *room, session *session)
{
    party *party = &room->state.party;
    int seat = 0;
    while (seat < PARTY_SEATS && room->state.seats[seat].holder != SEAT_FREE)
        seat++;
    if (seat == PARTY_SEATS)
        return ERROR_ROOM_FULL;
    pack_index hero = choose_hero(party, session->request.hero);
    if (hero == PACK_NONE)
        return ERROR_NO_SUCH_HERO;
    party_pick(party, seat, hero);
    occupy(room, seat, SEAT_BOT, party->pack->creatures[hero].name);
    session->granted_seat = seat;
    return ERROR_NONE;
}

error_code kick_seat(room *room, session *session)
{
    int seat = session->request.seat;
    seat_holder holder = room->state.seats[seat].holder;
    if (seat == session->seat || holder == SEAT_FREE)
        return session_explain(session, ERROR_BAD_REQUEST,
                               "\"seat\" must be another player's or a bot's.");
    if (holder == SEAT_BOT && is_in_running_battle(room, seat))
        return session_explain(session, ERROR_WRONG_PHASE, "A bot stays to the battle's end.");
    seats_vacate(room, seat);
    return ERROR_NONE;
}

error_code lock_room(room *room, session *session)
{
    room->state.locked = session->request.on;
    return ERROR_NONE;
}

error_code pause_room(room *room, session *session)
{
    room->state.paused = session->request.on;
    return ERROR_NONE;
}

error_code set_automatic(room *room, session *session)
{
    room->state.seats[session->seat].automatic = session->request.on;
    return ERROR_NONE;
}

error_code pick_hero(room *room, session *session)
{
    party *party = &room->state.party;
    pack_index hero = choose_hero(party, session->request.hero);
    return hero == PACK_NONE ? ERROR_NO_SUCH_HERO
                             : error_of_combat(party_pick(party, session->seat, hero));
}

error_code equip_item(room *room, session *session)
{
    party *party = &room->state.party;
    pack_index item = pack_find(party->pack, PACK_ITEMS, session->request.item);
    return item == PACK_NONE ? ERROR_NO_SUCH_ITEM
                             : error_of_combat(party_equip(party, session->seat, item));
}

error_code unequip_slot(room *room, session *session)
{
    return error_of_combat(party_unequip(&room->state.party, session->seat, session->request.slot));
}
