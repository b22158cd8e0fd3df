#include "server/rooms/runtime/seats.h"

#include "common/combat/party.h"
#include "server/rooms/runtime/audience.h"
#include "server/rooms/runtime/fight.h"
#include "server/rooms/runtime/leadership.h"
#include "server/rooms/runtime/news.h"

static void tell_of_reclaimed(room *room, const reclaimed_gear *gear)
{
    const room_state *state = &room->state;
    for (int i = 0; i < gear->count; i++) {
        int seat = gear->list[i].seat;
        const char *item = state->party.pack->items[gear->list[i].item].name;
        news_add_named(room, NEWS_RECLAIMED, seat, state->seats[seat].name,
                       translate(room_language(room), item));
    }
}

error_code seats_set_hero(room *room, int seat, pack_index hero)
{
    room_state *state = &room->state;
    pack_index old = state->party.heroes[seat].creature;
    reclaimed_gear gear = state_gear_reclaimed_by(state, seat);
    combat_result result = party_pick(&state->party, seat, hero);
    if (result != COMBAT_OK || old == hero)
        return error_of_combat(result);
    tell_of_reclaimed(room, &gear);
    if (old == PACK_NONE)
        journey_welcome(&state->journey, &state->party, seat);
    return ERROR_NONE;
}

/* Seats that are held count when a name is made unique, so this one is freed meanwhile. */
static void place(room *room, int index, seat taken, const char *name, const session *own)
{
    room_state *state = &room->state;
    state->seats[index].holder = SEAT_FREE;
    audience_unique_name(room, name, own, taken.name);
    taken.occupant = ++state->occupants;
    state->seats[index] = taken;
    if (state_seat_is_fighting(state, index))
        fight_rename(room, index);
}

void seats_occupy(room *room, int seat, seat_holder holder, const char *name, const session *own)
{
    place(room, seat, seat_held_by(holder), name, own);
    journey_clear_tally(&room->state.journey, seat);
}

void seats_rename_bot(room *room, int seat, const char *name)
{
    place(room, seat, room->state.seats[seat], name, NULL);
}

/* How much a newcomer would like a seat: most of all, one in which they can play at once. */
static int appeal_of(const room_state *state, int seat)
{
    if (state->seats[seat].holder == SEAT_FREE)
        return 2;
    if (!state_seat_is_fighting(state, seat))
        return 1;
    return state->battle.participants[combat_find_seat(&state->battle, seat)].out ? 3 : 4;
}

int seats_choose(const room_state *state)
{
    bool has_idle_bot = false;
    for (const seat *seat = state->seats; seat < state->seats + PARTY_SEATS; seat++)
        has_idle_bot |= seat->holder == SEAT_BOT && seat->commander == NOBODY;
    int best = NOBODY;
    for (int index = 0; index < PARTY_SEATS; index++) {
        const seat *seat = &state->seats[index];
        if (seat->holder == SEAT_PLAYER || (seat->commander != NOBODY && has_idle_bot))
            continue;
        if (best == NOBODY || appeal_of(state, index) > appeal_of(state, best))
            best = index;
    }
    return best;
}

void seats_set_commander(room *room, int index, int commander)
{
    seat *seat = &room->state.seats[index];
    seat->commander = commander;
    seat->automatic = seat->paced = false;
    if (commander == NOBODY)
        news_add(room, NEWS_RELEASED, index);
    else
        news_add_named(room, NEWS_COMMANDED, index, seat->name, room->state.seats[commander].name);
}

void seats_reissue(room *room, int seat, char token[TOKEN_LENGTH + 1])
{
    seat_set_token(&room->state.seats[seat], hub_make_token(room->hub, token));
    news_add(room, NEWS_RESEATED, seat);
}

static void send_hero_off(room *room, int seat)
{
    room_state *state = &room->state;
    reclaimed_gear gear = state_gear_reclaimed_by(state, seat);
    tell_of_reclaimed(room, &gear);
    journey_see_off(&state->journey, &state->party, seat);
    party_vacate(&state->party, seat);
}

void seats_vacate(room *room, int index)
{
    room_state *state = &room->state;
    seat vacated = seat_held_by(SEAT_FREE);
    if (state->is_match || state_seat_is_fighting(state, index)) {
        vacated.holder = SEAT_BOT;
        vacated.occupant = ++state->occupants;
        memcpy(vacated.name, state->seats[index].name, sizeof vacated.name);
    } else {
        send_hero_off(room, index);
    }
    state->seats[index] = vacated;
    journey_withdraw_vote(&state->journey, index);
    for (int other = 0; other < PARTY_SEATS; other++) {
        state->seats[other].won_before &= ~(1U << index);
        if (state->seats[other].commander == index)
            seats_set_commander(room, other, NOBODY);
    }
    if (state->host == index)
        leadership_pass_host_on(room);
    if (state->owner == index)
        state->owner = state->host;
    if (state_count_players(state))
        return;
    if (state->is_match && !state->battle.outcome)
        state->unattended = true;
    else
        room->changes.closing = true;
}
