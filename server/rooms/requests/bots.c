/* Which heroes the bot plays: adding one, taking command of it, and Auto. */
#include "common/text/json_write.h"
#include "server/rooms/requests/named.h"
#include "server/rooms/runtime/news.h"
#include "server/rooms/runtime/seats.h"

static verdict add_bot(room *room, session *session)
{
    if (session->request.undeclared_seat != NOBODY)
        return refuse_with(session, ERROR_BAD_REQUEST,
                           "\"seat\" must be left out: a bot takes the first free seat.");
    int seat = 0;
    while (seat < PARTY_SEATS && room->state.seats[seat].holder != SEAT_FREE)
        seat++;
    if (seat == PARTY_SEATS)
        return refused(ERROR_ROOM_FULL);
    pack_index hero = named_hero(room, session, session->request.as.room_addbot.hero);
    error_code error = hero == PACK_NONE ? ERROR_NO_SUCH_HERO : seats_set_hero(room, seat, hero);
    if (error)
        return refused(error);
    seats_occupy(room, seat, SEAT_BOT, room->state.party.pack->creatures[hero].name, NULL);
    session->grant.seat = seat;
    news_add(room, NEWS_JOINED, seat);
    return changed();
}

static void reply_with_seat(buffer *reply, const room *room, const session *session)
{
    (void)room;
    json_int(reply, "seat", session->grant.seat);
}

const route room_addbot_route = {.change = add_bot, .reply = reply_with_seat};

static verdict command_all(room *room, const session *session, bool on)
{
    bool has_changed = false;
    for (int index = 0; index < PARTY_SEATS; index++) {
        const seat *seat = &room->state.seats[index];
        if (seat->holder != SEAT_BOT || seat->commander != (on ? NOBODY : session->seat))
            continue;
        seats_set_commander(room, index, on ? session->seat : NOBODY);
        has_changed = true;
    }
    return has_changed ? changed() : unchanged();
}

static verdict command(room *room, session *session)
{
    const room_command_request *request = &session->request.as.room_command;
    if (request->seat == NOBODY)
        return command_all(room, session, request->on);
    const seat *seat = &room->state.seats[request->seat];
    if (check_occupant(room, session, request->seat, request->has_occupant, request->occupant))
        return refused(ERROR_STALE_TURN);
    if (check_is_taken(room, session, request->seat))
        return refused(ERROR_BAD_REQUEST);
    if (seat->holder == SEAT_PLAYER)
        return refuse_with(session, ERROR_NOT_ALLOWED, "Only a bot's hero can be commanded.");
    int commander = request->on ? session->seat : NOBODY;
    if (seat->commander == commander)
        return unchanged();
    bool host_hands_back = !request->on && session->seat == room->state.host;
    if (seat->commander != NOBODY && seat->commander != session->seat && !host_hands_back)
        return refuse_with(session, ERROR_NOT_ALLOWED, "Another player commands that hero.");
    seats_set_commander(room, request->seat, commander);
    return changed();
}

const route room_command_route = {.change = command};

static verdict set_automatic(room *room, session *session)
{
    const hero_auto_request *request = &session->request.as.hero_auto;
    int index = named_seat(session, request->seat);
    error_code error = check_plays(room, session, index);
    if (error)
        return refused(error);
    room->state.seats[index].automatic = request->on;
    room->state.seats[index].paced = request->on && request->paced;
    return changed();
}

const route hero_auto_route = {.change = set_automatic};
