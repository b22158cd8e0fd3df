/* A seat's hero and its gear. */
#include "common/combat/party.h"
#include "common/text/json_write.h"
#include "protocol/sheet.h"
#include "server/rooms/requests/named.h"
#include "server/rooms/runtime/seats.h"

/* Players look after their own heroes and those that they command, and the host after every bot. */
static error_code check_in_charge(const room *room, session *session, int seat, bool has_occupant,
                                  int64_t occupant)
{
    const room_state *state = &room->state;
    if (check_occupant(room, session, seat, has_occupant, occupant))
        return ERROR_STALE_TURN;
    if (session->seat == state->host && state->seats[seat].holder != SEAT_PLAYER)
        return check_is_taken(room, session, seat);
    return state_player_of(state, seat) == NOBODY ? ERROR_NOT_HOST
                                                  : check_plays(room, session, seat);
}

static verdict pick_hero(room *room, session *session)
{
    const room_state *state = &room->state;
    const hero_pick_request *request = &session->request.as.hero_pick;
    int seat = named_seat(session, request->seat);
    error_code error =
        check_in_charge(room, session, seat, request->has_occupant, request->occupant);
    if (error)
        return refused(error);
    pack_index hero = named_hero(room, session, request->hero);
    if (hero == PACK_NONE)
        return refused(ERROR_NO_SUCH_HERO);
    if (request->has_reclaim && !request->reclaim && hero != state->party.heroes[seat].creature &&
        state_gear_reclaimed_by(state, seat).count)
        return refuse_with(session, ERROR_STALE_TURN,
                           "This hero would take its own gear along, which another is wearing.");
    error = seats_set_hero(room, seat, hero);
    if (!error && state->seats[seat].holder == SEAT_BOT)
        seats_rename_bot(room, seat, state->party.pack->creatures[hero].name);
    return changed_unless(error);
}

const route hero_pick_route = {.change = pick_hero};

static verdict equip_item(room *room, session *session)
{
    party *party = &room->state.party;
    const hero_equip_request *request = &session->request.as.hero_equip;
    int seat = named_seat(session, request->seat);
    error_code error =
        check_in_charge(room, session, seat, request->has_occupant, request->occupant);
    if (error)
        return refused(error);
    pack_index item = pack_find(party->pack, PACK_ITEMS, request->item);
    if (item == PACK_NONE)
        return refused(ERROR_NO_SUCH_ITEM);
    return changed_unless(error_of_combat(party_equip(party, seat, item)));
}

const route hero_equip_route = {.change = equip_item};

static verdict unequip_slot(room *room, session *session)
{
    const hero_unequip_request *request = &session->request.as.hero_unequip;
    int seat = named_seat(session, request->seat);
    error_code error =
        check_in_charge(room, session, seat, request->has_occupant, request->occupant);
    if (error)
        return refused(error);
    return changed_unless(error_of_combat(party_unequip(&room->state.party, seat, request->slot)));
}

const route hero_unequip_route = {.change = unequip_slot};

static verdict outfit_hero(room *room, session *session)
{
    const hero_outfit_request *request = &session->request.as.hero_outfit;
    int seat = named_seat(session, request->seat);
    error_code error =
        check_in_charge(room, session, seat, request->has_occupant, request->occupant);
    if (error)
        return refused(error);
    return party_outfit(&room->state.party, seat) ? changed() : unchanged();
}

const route hero_outfit_route = {.change = outfit_hero};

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

static void write_reclaims(buffer *out, const room_state *state, int seat)
{
    reclaimed_gear gear = state_gear_reclaimed_by(state, seat);
    json_list(out, "reclaims");
    for (int i = 0; i < gear.count; i++) {
        json_object(out, NULL);
        json_string(out, "item", state->party.pack->items[gear.list[i].item].name);
        json_int(out, "seat", gear.list[i].seat);
        json_end_object(out);
    }
    json_end_list(out);
}

static error_code add_sheet(buffer *reply, const room *room, session *session)
{
    const room_state *state = &room->state;
    const hero_sheet_request *request = &session->request.as.hero_sheet;
    int seat = named_seat(session, request->seat);
    if (seat == SPECTATOR)
        return ERROR_NOT_SEATED;
    if (check_is_taken(room, session, seat))
        return ERROR_BAD_REQUEST;
    pack_index item =
        request->item ? pack_find(state->party.pack, PACK_ITEMS, request->item) : PACK_NONE;
    if (request->item && item == PACK_NONE)
        return ERROR_NO_SUCH_ITEM;
    party next = state->party;
    boon_list boons = {0};
    if (journey_is_running(&state->journey)) {
        boons = journey_held_properties(&state->journey);
        next.heroes[seat].vitals = vitals_on_journey(state, seat, item);
    }
    write_reclaims(reply, state, seat);
    sheet_view view = {
        &next, seat, item, state->seats[seat].name, &boons, room_language(room), state->clock_ms};
    return error_of_combat(dump_sheet(reply, &view, &room->hub->events));
}

static void send_sheet(room *room, session *session)
{
    error_code error = add_sheet(session_begin_ok(session), room, session);
    if (error)
        session_refuse(session, error);
    else
        session_send_reply(session, NULL);
}

const route hero_sheet_route = {.answer = send_sheet};
