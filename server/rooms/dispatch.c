#include "server/rooms/dispatch.h"

#include "common/text/alloc.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/clock.h"
#include "server/rooms/commit.h"
#include "server/rooms/directory.h"
#include "server/rooms/entry.h"
#include "server/rooms/govern.h"
#include "server/rooms/greeting.h"
#include "server/rooms/heroes.h"
#include "server/rooms/history.h"
#include "server/rooms/play.h"
#include "server/rooms/seats.h"
#include "server/rooms/voting.h"

enum { IN_CAMP = IN_LOBBY | NOT_IN_MATCH };

/* Searched in order, so the busiest come first. */
static const route routes[] = {
    {"battle.act", read_act, NEEDS_SEAT, UNPAUSED | IN_BATTLE | IS_ACTION, .change = act},
    {"dice.roll", NULL, NEEDS_SEAT, UNPAUSED, .change = take_dice_roll},
    {"dice.share", read_share, NEEDS_SEAT, UNPAUSED, .change = take_dice_share},
    {"battle.retreat", NULL, NEEDS_HOST, UNPAUSED | IN_BATTLE, .change = retreat},
    {"battle.start", read_start, NEEDS_HOST, UNPAUSED | IN_CAMP | NOT_ON_JOURNEY,
     .change = start_battle},

    {"journey.start", read_journey, NEEDS_HOST, UNPAUSED | IN_CAMP | NOT_ON_JOURNEY,
     .change = start_journey},
    {"journey.vote", read_vote, NEEDS_SEAT, UNPAUSED, .change = take_vote},
    {"journey.abandon", NULL, NEEDS_HOST, UNPAUSED | IN_LOBBY, .change = abandon_journey},

    {"ping", NULL, ANYONE, .begin = answer_ping},
    {"hello", read_hello, ANYONE, .begin = answer_hello},
    {"room.list", read_list, ANYONE, .begin = list_rooms},
    {"room.peek", read_room, ANYONE, .begin = find_room, .answer = peek_at_room},

    {"room.create", read_create, NEEDS_NO_ROOM, .begin = create_room, .reply = reply_with_place},
    {"room.join", read_join, NEEDS_NO_ROOM, .begin = find_room, .change = join_room,
     .reply = reply_with_place},
    {"room.quickjoin", read_quickjoin, NEEDS_NO_ROOM, .begin = find_open_room,
     .change = join_open_room, .reply = reply_with_place},
    {"room.resume", read_resume, NEEDS_NO_ROOM, .begin = find_room, .change = resume_seat,
     .reply = reply_with_place},
    {"room.sit", read_hero, NEEDS_ROOM, NOT_IN_MATCH, .change = sit_down,
     .reply = reply_with_place},
    {"room.leave", NULL, NEEDS_ROOM, .change = leave_room},

    {"state.get", NULL, NEEDS_ROOM, .answer = room_send_state},
    {"room.pack", NULL, NEEDS_ROOM, .answer = describe_pack},
    {"room.chat", read_chat, NEEDS_ROOM, .answer = take_chat},
    {"room.history", NULL, NEEDS_ROOM, .answer = send_history},
    {"room.spectators", NULL, NEEDS_ROOM, .answer = list_spectators},

    {"room.addbot", read_hero, NEEDS_HOST, NOT_IN_MATCH, .change = add_bot,
     .reply = reply_with_seat},
    {"room.kick", read_kick, NEEDS_HOST, NOT_IN_MATCH, .change = kick},
    {"room.unban", NULL, NEEDS_HOST, .change = lift_bans},
    {"room.reseat", read_seat, NEEDS_HOST, NOT_IN_MATCH, .change = reseat,
     .reply = reply_with_place},
    {"room.lock", read_switch, NEEDS_HOST, .change = lock_room},
    {"room.plan", read_plan, NEEDS_HOST, .change = plan_battle},
    {"room.pause", read_switch, NEEDS_SEAT, .change = pause_room},
    {"room.host", read_seat, NEEDS_SEAT, .change = name_host},

    {"hero.auto", read_switch, NEEDS_SEAT, .change = set_automatic},
    {"hero.pick", read_pick, NEEDS_SEAT, IN_CAMP | NOT_ON_JOURNEY, .change = pick_hero},
    {"hero.equip", read_equip, NEEDS_SEAT, IN_CAMP, .change = equip_item},
    {"hero.unequip", read_unequip, NEEDS_SEAT, IN_CAMP, .change = unequip_slot},
    {"hero.outfit", read_optional_seat, NEEDS_SEAT, IN_CAMP, .change = outfit_hero},
    {"hero.sheet", read_sheet, NEEDS_ROOM, .answer = send_sheet},

    {"test.party", NULL, NEEDS_ROOM, IN_TEST_MODE | IN_CAMP, .change = supply_party},
    {"test.advance", read_advance, NEEDS_ROOM, IN_TEST_MODE, .change = advance_clock},
};

const route *dispatch_read(span message, int max_depth, request *request)
{
    if (request_parse(message, max_depth, request))
        return NULL;
    for (const route *route = routes; route < routes + COUNT_OF(routes); route++) {
        if (strcmp(route->type, request->type) != 0)
            continue;
        if (route->read)
            route->read(request);
        return request->error ? NULL : route;
    }
    request->error = ERROR_UNKNOWN_TYPE;
    return NULL;
}

void dispatch(session *session)
{
    const route *route = session->route;
    const request *request = &session->request;
    if (((route->flags & IN_TEST_MODE) || request->seed || request->manual_clock) &&
        !session->hub->config.test_mode)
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

static error_code check_gate(const room *room, session *session)
{
    const route *route = session->route;
    if ((route->flags & NOT_IN_MATCH) && room->state.is_match)
        return session_explain(session, ERROR_NOT_ALLOWED, "A match's party and fight are fixed.");
    if (route->standing >= NEEDS_SEAT && session->seat == SPECTATOR)
        return ERROR_NOT_SEATED;
    if (route->standing == NEEDS_HOST && session->seat != room->state.host)
        return ERROR_NOT_HOST;
    if ((route->flags & UNPAUSED) && room->state.paused)
        return ERROR_PAUSED;
    if ((route->flags & IN_LOBBY) && room_is_fighting(room))
        return session_explain(session, ERROR_WRONG_PHASE, "That must wait for the battle's end.");
    if ((route->flags & NOT_ON_JOURNEY) && journey_is_running(&room->state.journey))
        return session_explain(session, ERROR_WRONG_PHASE, "That must wait for the journey's end.");
    if ((route->flags & IN_BATTLE) && !room_is_fighting(room))
        return ERROR_WRONG_PHASE;
    return ERROR_NONE;
}

void dispatch_in_room(room *room, session *session)
{
    const route *route = session->route;
    error_code error = check_gate(room, session);
    if (!error && route->answer) {
        route->answer(room, session);
        return;
    }
    /* The room may have filled up while the request waited. */
    if (route->begin == find_open_room && !directory_would_take(room, session)) {
        dispatch(session);
        return;
    }
    verdict verdict = error ? refused(error) : route->change(room, session);
    if (verdict.error) {
        session_refuse(session, verdict.error);
        return;
    }
    /* Now and not after the commit, so that the next request reuses memory that is in the cache. */
    if (session->room)
        request_free_text(&session->request);
    if (verdict.changed) {
        room->changed = true;
        if (route->standing >= NEEDS_SEAT && session->seat == room->state.host)
            clock_renew_host(room);
        play_automatically(room);
    }
    room_commit(room, session);
}
