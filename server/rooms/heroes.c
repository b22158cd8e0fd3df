#include "server/rooms/heroes.h"

#include "common/combat/party.h"
#include "protocol/match.h"
#include "protocol/sheet.h"
#include "server/rooms/seats.h"
#include "server/rooms/voting.h"

static pack_index find_hero(const pack *pack, const char *name)
{
    pack_index named = pack_find(pack, PACK_CREATURES, name);
    return named != PACK_NONE && pack->creatures[named].playable ? named : PACK_NONE;
}

static pack_index rarest_hero(const party *party)
{
    const pack *pack = party->pack;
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

pack_index heroes_choose(const room *room, session *session)
{
    const char *name = session->request.hero;
    if (!name)
        return rarest_hero(&room->state.party);
    pack_index hero = find_hero(room->state.party.pack, name);
    if (hero == PACK_NONE && find_hero(room->hub->pack, name) != PACK_NONE)
        session_explain(session, ERROR_NO_SUCH_HERO,
                        "This room is kept on an older pack, which does not have that hero.");
    return hero;
}

static int named_seat(const session *session)
{
    return session->request.seat == NOBODY ? session->seat : session->request.seat;
}

static error_code check_is_taken(const room *room, session *session)
{
    if (room->state.seats[named_seat(session)].holder == SEAT_FREE)
        return session_explain(session, ERROR_BAD_REQUEST,
                               "\"seat\" must be a seat that is taken.");
    return ERROR_NONE;
}

/* Players look after their own heroes, and the host after the bots. */
static error_code check_in_charge(const room *room, session *session)
{
    int seat = named_seat(session);
    if (seat == session->seat)
        return ERROR_NONE;
    if (room->state.seats[seat].holder == SEAT_PLAYER)
        return session_explain(session, ERROR_NOT_ALLOWED, "That is another player's hero.");
    return session->seat == room->state.host ? check_is_taken(room, session) : ERROR_NOT_HOST;
}

verdict set_automatic(room *room, session *session)
{
    room->state.seats[session->seat].automatic = session->request.on;
    return changed();
}

verdict pick_hero(room *room, session *session)
{
    party *party = &room->state.party;
    error_code error = check_in_charge(room, session);
    if (error)
        return refused(error);
    int seat = named_seat(session);
    pack_index hero = heroes_choose(room, session);
    error = hero == PACK_NONE ? ERROR_NO_SUCH_HERO : error_of_combat(party_pick(party, seat, hero));
    if (!error && room->state.seats[seat].holder == SEAT_BOT)
        seats_occupy(room, seat, SEAT_BOT, party->pack->creatures[hero].name);
    return changed_unless(error);
}

verdict equip_item(room *room, session *session)
{
    party *party = &room->state.party;
    error_code error = check_in_charge(room, session);
    if (error)
        return refused(error);
    pack_index item = pack_find(party->pack, PACK_ITEMS, session->request.item);
    if (item == PACK_NONE)
        return refused(ERROR_NO_SUCH_ITEM);
    return changed_unless(error_of_combat(party_equip(party, named_seat(session), item)));
}

verdict unequip_slot(room *room, session *session)
{
    error_code error = check_in_charge(room, session);
    if (error)
        return refused(error);
    return changed_unless(error_of_combat(
        party_unequip(&room->state.party, named_seat(session), session->request.slot)));
}

verdict outfit_hero(room *room, session *session)
{
    error_code error = check_in_charge(room, session);
    if (error)
        return refused(error);
    return party_outfit(&room->state.party, named_seat(session)) ? changed() : unchanged();
}

/* The taken seats in order, and then free ones for bots. False if there are too few. */
static bool find_seats(const room_state *state, const match_party *given, int seats[PARTY_SEATS])
{
    int found = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder != SEAT_FREE)
            seats[found++] = seat;
    for (int seat = 0; seat < PARTY_SEATS && found < given->seat_count; seat++)
        if (state->seats[seat].holder == SEAT_FREE && given->seats[found].bot)
            seats[found++] = seat;
    return found >= given->seat_count;
}

verdict supply_party(room *room, session *session)
{
    room_state *state = &room->state;
    const pack *pack = state->party.pack;
    _Static_assert(sizeof session->request.problem >= MATCH_PROBLEM_SIZE, "it takes the problem");
    match_party given;
    if (!match_read_party(session->request.document, pack, &given, session->request.problem))
        return refused(ERROR_BAD_REQUEST);
    int seats[PARTY_SEATS];
    if (!find_seats(state, &given, seats))
        return refuse_with(session, ERROR_BAD_REQUEST,
                           "\"seats\" beyond those that are taken must be bots.");
    match_fill_party(&given, &state->party, seats);
    for (int i = 0; i < given.seat_count; i++) {
        const match_seat *seat = &given.seats[i];
        if (state->seats[seats[i]].holder != SEAT_PLAYER)
            seats_occupy(room, seats[i], SEAT_BOT,
                         *seat->name ? seat->name : pack->creatures[seat->hero.creature].name);
    }
    if (journey_is_running(&state->journey))
        voting_take_given_vitals(state);
    return changed();
}

/* Wounds count from the maxima, which the item may change. */
static hero_vitals vitals_on_journey(const room_state *state, int seat, pack_index item)
{
    party dressed = state->party;
    if (item != PACK_NONE) {
        dressed.bag = (bag){1, {{item, 1}}};
        party_equip(&dressed, seat, item);
    }
    hero_gauges gauges = journey_gauges(&state->journey, &dressed, seat);
    return (hero_vitals){.given = true, .hp = gauges.hp, .sp = gauges.sp, .stamina = -1};
}

static error_code add_sheet(buffer *reply, const room *room, session *session)
{
    const room_state *state = &room->state;
    int seat = named_seat(session);
    if (seat == SPECTATOR)
        return ERROR_NOT_SEATED;
    if (check_is_taken(room, session))
        return ERROR_BAD_REQUEST;
    const char *name = session->request.item;
    pack_index item = name ? pack_find(state->party.pack, PACK_ITEMS, name) : PACK_NONE;
    if (name && item == PACK_NONE)
        return ERROR_NO_SUCH_ITEM;
    party next = state->party;
    boon_list boons = {0};
    if (journey_is_running(&state->journey)) {
        boons = journey_held_properties(&state->journey);
        next.heroes[seat].vitals = vitals_on_journey(state, seat, item);
    }
    return error_of_combat(write_sheet(reply, &next, seat, item, state->seats[seat].name, &boons,
                                       state->clock_ms, &room->hub->events));
}

void send_sheet(room *room, session *session)
{
    error_code error = add_sheet(session_begin_ok(session), room, session);
    if (error)
        session_refuse(session, error);
    else
        session_send_reply(session, NULL);
}
