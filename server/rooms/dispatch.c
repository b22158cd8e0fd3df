#include "server/rooms/dispatch.h"

#include "protocol/reply.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/commit.h"
#include "server/rooms/directory.h"
#include "server/rooms/entry.h"
#include "server/rooms/play.h"
#include "server/rooms/seats.h"

/* Each of the last three includes the one before it. */
typedef enum standing { ANYONE, NEEDS_NO_ROOM, NEEDS_ROOM, NEEDS_SEAT, NEEDS_HOST } standing;

typedef enum condition { UNPAUSED = 1, IN_LOBBY = 2, IN_BATTLE = 4 } condition;

typedef struct route {
    standing standing;
    unsigned conditions;
    /* Before any room is involved: answers, or finds the room to queue at. */
    void (*begin)(session *session);
    /* In the room, one of these: answers, or makes a change that is then stored and broadcast. */
    void (*answer)(room *room, session *session);
    error_code (*change)(room *room, session *session);
} route;

static void ping(session *session)
{
    session_begin_ok(session);
    session_send_reply(session, NULL);
}

static void hello(session *session)
{
    const rooms *hub = session->hub;
    reply_add_hello(session_begin_ok(session), hub->pack, hub->config.password != NULL);
    session_send_reply(session, NULL);
}

static const route routes[REQUEST_TYPE_COUNT] = {
    [REQUEST_PING] = {ANYONE, .begin = ping},
    [REQUEST_HELLO] = {ANYONE, .begin = hello},
    [REQUEST_ROOM_LIST] = {ANYONE, .begin = list_rooms},
    [REQUEST_ROOM_CREATE] = {NEEDS_NO_ROOM, .begin = create_room},
    [REQUEST_ROOM_JOIN] = {NEEDS_NO_ROOM, .begin = find_room, .change = join_room},
    [REQUEST_ROOM_QUICKJOIN] = {NEEDS_NO_ROOM, .begin = find_open_room, .change = join_room},
    [REQUEST_ROOM_RESUME] = {NEEDS_NO_ROOM, .begin = find_room, .change = resume_seat},
    [REQUEST_STATE_GET] = {NEEDS_ROOM, .answer = room_send_state},
    [REQUEST_ROOM_CHAT] = {NEEDS_ROOM, .answer = room_send_chat},
    [REQUEST_ROOM_LEAVE] = {NEEDS_ROOM, .change = leave_room},
    [REQUEST_TEST_ADVANCE] = {NEEDS_ROOM, .change = advance_clock},
    [REQUEST_ROOM_ADDBOT] = {NEEDS_HOST, .change = add_bot},
    [REQUEST_ROOM_KICK] = {NEEDS_HOST, .change = kick_seat},
    [REQUEST_ROOM_LOCK] = {NEEDS_HOST, .change = lock_room},
    [REQUEST_ROOM_PAUSE] = {NEEDS_HOST, .change = pause_room},
    [REQUEST_HERO_AUTO] = {NEEDS_SEAT, .change = set_automatic},
    [REQUEST_HERO_PICK] = {NEEDS_SEAT, IN_LOBBY, .change = pick_hero},
    [REQUEST_HERO_EQUIP] = {NEEDS_SEAT, IN_LOBBY, .change = equip_item},
    [REQUEST_HERO_UNEQUIP] = {NEEDS_SEAT, IN_LOBBY, .change = unequip_slot},
    [REQUEST_BATTLE_START] = {NEEDS_HOST, UNPAUSED | IN_LOBBY, .change = start_battle},
    [REQUEST_BATTLE_ACT] = {NEEDS_SEAT, UNPAUSED | IN_BATTLE, .change = act},
    [REQUEST_DICE_ROLL] = {NEEDS_SEAT, UNPAUSED, .change = take_dice_roll},
    [REQUEST_DICE_SHARE] = {NEEDS_SEAT, UNPAUSED, .change = take_dice_share},
};

static bool needs_test_mode(const request *request)
{
    return request->type == REQUEST_TEST_ADVANCE || request->seed || request->manual_clock;
}

void dispatch(session *session)
{
    const route *route = &routes[session->request.type];
    if (needs_test_mode(&session->request) && !session->hub->config.test_mode)
        session_refuse(session, ERROR_TEST_MODE_ONLY);
    else if (route->standing == NEEDS_NO_ROOM && session->room)
        session_refuse(session, ERROR_ALREADY_IN_ROOM);
    else if (route->begin)
        route->begin(session);
    else if (!session->room)
        session_refuse(session, ERROR_NOT_IN_ROOM);
    else
        room_enqueue(session->room, session);
}

static error_code check_gate(const room *room, session *session, const route *route)
{
    if (route->standing >= NEEDS_SEAT && session->seat == SPECTATOR)
        return ERROR_NOT_SEATED;
    if (route->standing == NEEDS_HOST && session->seat != room->state.host)
        return ERROR_NOT_HOST;
    if ((route->conditions & UNPAUSED) && room->state.paused)
        return ERROR_PAUSED;
    if ((route->conditions & IN_LOBBY) && room_is_fighting(room))
        return session_explain(session, ERROR_WRONG_PHASE, "That must wait for the battle's end.");
    if ((route->conditions & IN_BATTLE) && !room_is_fighting(room))
        return ERROR_WRONG_PHASE;
    return ERROR_NONE;
}

void dispatch_in_room(room *room, session *session)
{
    const route *route = &routes[session->request.type];
    if (route->answer) {
        route->answer(room, session);
        return;
    }
    /* The room may have filled up while the request waited. */
    if (session->request.type == REQUEST_ROOM_QUICKJOIN && !directory_listing(room).open) {
        dispatch(session);
        return;
    }
    room->changed = true;
    error_code error = check_gate(room, session, route);
    if (!error)
        error = route->change(room, session);
    if (error) {
        room->changed = false;
        session_refuse(session, error);
        return;
    }
    /* Now and not after the commit, so that the next request reuses memory that is in the cache. */
    if (session->room)
        request_free_text(&session->request);
    if (room->changed)
        play_automatically(room);
    room_commit(room, session);
}
