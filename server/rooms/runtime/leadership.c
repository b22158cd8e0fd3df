#include "server/rooms/runtime/leadership.h"

#include "server/rooms/runtime/clock.h"
#include "server/rooms/runtime/news.h"

void leadership_make_host(room *room, int seat)
{
    if (room->state.host != seat)
        news_add(room, NEWS_HOST, seat);
    room->state.host = seat;
    clock_renew_host(room);
}

void leadership_pass_host_on(room *room)
{
    const room_state *state = &room->state;
    int heir = NOBODY;
    for (int step = 1; step < PARTY_SEATS; step++) {
        int seat = (state->host + step) % PARTY_SEATS;
        if (state->seats[seat].holder == SEAT_PLAYER &&
            (heir == NOBODY || (room_player(room, seat) && !room_player(room, heir))))
            heir = seat;
    }
    if (heir != NOBODY)
        leadership_make_host(room, heir);
}

void leadership_note_victory(room *room)
{
    room_state *state = &room->state;
    unsigned online = room_online_seats(room);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder == SEAT_PLAYER &&
            combat_find_seat(&state->battle, seat) != NOBODY)
            state->seats[seat].won_before |= online & ~(1U << seat);
    state->has_won = true;
}

bool leadership_is_trusted(const room_state *state, int seat)
{
    return !state->has_won || seat == state->owner ||
           state->seats[seat].won_before >> state->owner & 1;
}
