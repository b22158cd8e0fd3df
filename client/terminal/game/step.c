#include "client/terminal/game/step.h"

#include <poll.h>

#include "client/terminal/game/chores.h"
#include "client/terminal/game/chronicle.h"
#include "client/terminal/game/documents.h"
#include "client/terminal/game/entry.h"
#include "client/terminal/game/invite.h"
#include "client/terminal/game/seating.h"
#include "client/terminal/text/describe.h"

enum { CHORE_TICK_MS = 25, HOLD_TICK_MS = 5 };

static bool is(const char *left, const char *right)
{
    return strcmp(left, right) == 0;
}

/* Takes the event's message. */
static void keep(cJSON **place, session_event *event)
{
    cJSON_Delete(*place);
    *place = event->message;
    event->message = NULL;
}

static bool is_about_the_next_game(menu_kind menu)
{
    return menu == MENU_HEROES || menu == MENU_POWERLEVELS || menu == MENU_ENCOUNTERS ||
           menu == MENU_JOURNEYS || menu == MENU_DIFFICULTY;
}

/* A menu must not outlive what it is about, or its next key would hit something else. */
static bool outdates_menu(const game *game, const cJSON *state)
{
    const cJSON *room = json_get(state, "room"), *battle = json_get(state, "battle");
    bool people_changed = false;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        people_changed |=
            dump_differs(dump_seat(game_room(game), seat), dump_seat(room, seat), "name") ||
            dump_differs(dump_seat(game_room(game), seat), dump_seat(room, seat), "occupant");
    if (game->menu == MENU_NOTE)
        return false;
    if (dump_differs(game_room(game), room, "phase"))
        return true;
    if (game->menu == MENU_TARGETS || game->menu == MENU_SPELLS || game->menu == MENU_ITEMS)
        return dump_differs(game_battle(game), battle, "turn");
    if (game->menu == MENU_CONFIRM)
        return people_changed || dump_differs(game_battle(game), battle, "seedhash") ||
               dump_differs(game_journey(game), json_get(state, "journey"), "stop");
    return people_changed && (game->menu == MENU_PERSON || game->menu == MENU_KICK);
}

static void follow_changes(game *game, const cJSON *state)
{
    const cJSON *room = json_get(state, "room");
    chronicle_changes(game, room);
    chronicle_vote(game, json_get(state, "journey"));
    chores_follow_room(game, game_room(game), room);
    if (outdates_menu(game, state)) {
        if (game->menu == MENU_CONFIRM)
            game_notice(game, "The room has changed, so nothing was done.");
        game->menu = MENU_MAIN;
    }
    if (dump_differs(game_room(game), room, "phase") ||
        (game->menu == MENU_MAIN &&
         dump_differs(game_battle(game), json_get(state, "battle"), "turn")))
        buffer_free(&game->search.text);
    /* Paced Auto lasts for one battle. */
    if (game_in_battle(game) && !dump_is(room, "phase", "battle") &&
        json_get_bool(dump_seat(room, game->seat), "paced"))
        game_set_auto(game, false, false);
}

static void take_state(game *game, session_event *event)
{
    const cJSON *state = json_get(event->message, "state"), *battle = json_get(state, "battle");
    if (!json_get(state, "room"))
        return;
    if (game->seated)
        follow_changes(game, state);
    bool was_on_journey = game_on_journey(game);
    keep(&game->state, event);
    if (!was_on_journey && game_on_journey(game) && is_about_the_next_game(game->menu))
        game->menu = MENU_MAIN;
    game->state_at_ms = link_now_ms();
    if (battle && game->seated)
        playback_add(&game->playback, battle, game->state_at_ms);
    if (*json_get_text(battle, "replay") && game->seated && !game->catch_up)
        text_set(&game->last_replay, json_get_text(battle, "replay"));
    entry_save_seat(game);
}

static void take_refusal(game *game, const session_event *event)
{
    const char *code = json_get_text(event->message, "code"), *type = event->text;
    const char *why = describe_refusal(event->message);
    if (is(type, "room.history") && game->catch_up) {
        game->catch_up = CAUGHT_UP;
        return;
    }
    /* The player did not ask for these, or the turn was played all the same. */
    if (IS_ONE_OF(type, "room.pack", "room.spectators") ||
        ((event->repeated || game_plays_auto(game)) &&
         IS_ONE_OF(type, "battle.act", "journey.vote") &&
         IS_ONE_OF(code, "stale_turn", "wrong_phase")))
        return;
    /* pick_hero has left the question ready. */
    if (is(type, "hero.pick") && is(code, "stale_turn") && game->note.shows_reclaims) {
        game->menu = MENU_CONFIRM;
        return;
    }
    if (is(type, "battle.act") && !is(code, "paused") && game_plays_auto(game))
        game_set_auto(game, false, false);
    if (is(type, "dice.roll"))
        game->rolls_wanted = 0;
    if (session_enters_room(type) && is(code, "no_such_hero"))
        buffer_free(&game->hero);
    if (session_enters_room(type) && game->entry.is_goal && !game->full_screen) {
        game_fail(game, why);
        return;
    }
    game_notice(game, "%s", why);
    if (is(code, "wrong_password") && game->full_screen) {
        game_ask(game, "Server password", "password", "");
        game->prompt.secret = true;
    }
}

static void take_greeting(game *game, session_event *event)
{
    bool is_first = !game->hello;
    keep(&game->hello, event);
    if (is_first && game->session.private && *game->private.why_not && !game->notice.length)
        game_notice(game, "This game will not be saved: %s", game->private.why_not);
    if (game->entry.waits)
        entry_attempt(game);
}

static void take_history(game *game, session_event *event)
{
    if (game->catch_up)
        chronicle_history(game, event->message);
    game->catch_up = CAUGHT_UP;
    keep(&game->history, event);
    entry_save_seat(game);
}

static void take_reseating(game *game, const cJSON *reply)
{
    buffer *text = game_open_note(game, "The seat's link");
    buffer_add_format(text,
                      "Send this to %s alone. Their earlier links have stopped working.\n\n" CYAN,
                      json_get_text(game_person(game, dump_int(reply, "seat", 0)), "name"));
    invite_add_link(game, text);
    buffer_add_format(text, "#seat=%s", json_get_text(reply, "token"));
}

static void take_reply(game *game, session_event *event)
{
    const char *type = event->text;
    if (game->offline && game->session.ready && !game->session.failures) {
        game->offline = false;
        logbook_add(&game->logbook, GREEN "Reconnected.");
    }
    if (is(type, "hero.sheet")) {
        chores_take_sheet(game, event->message);
        event->message = NULL;
    } else if (dump_is(event->message, "type", "error")) {
        take_refusal(game, event);
    } else if (is(type, "hello")) {
        take_greeting(game, event);
    } else if (session_enters_room(type)) {
        seating_take(game, event);
    } else if (is(type, "room.leave")) {
        saved_forget(&game->saved, text_of(&game->session.token));
        game_clear_room(game);
        logbook_add(&game->logbook, DIM "You left the room.");
    } else if (is(type, "room.list")) {
        keep(&game->room_list, event);
        game->menu = game->seated ? game->menu : MENU_ROOMS;
    } else if (is(type, "room.pack")) {
        keep(&game->pack, event);
    } else if (is(type, "room.spectators")) {
        keep(&game->spectators, event);
    } else if (is(type, "room.history")) {
        take_history(game, event);
    } else if (is(type, "room.reseat")) {
        take_reseating(game, event->message);
    }
}

static void take_drop(game *game, const session_event *event)
{
    if (!game->offline && game->full_screen)
        logbook_add(&game->logbook, YELLOW "Connection lost.");
    else if (!game->offline)
        logbook_add(&game->logbook, YELLOW "Connection lost: %s. Reconnecting…", event->text);
    if (event->lost)
        logbook_add(&game->logbook, YELLOW "Your last request may not have arrived.");
    game->offline = true;
    if (game->seated && !game->catch_up)
        game->catch_up = CATCH_UP_ON_GAP;
    game->rolls_wanted = 0;
}

/* A server that was typed into the game may be a slip, so the game returns to its first. */
static void take_unreachable(game *game, const char *why)
{
    if (game->session.private || !game->full_screen) {
        game_fail(game, why);
        return;
    }
    game_notice(game, "%s", why);
    game->entry = (room_entry){0};
    game_connect(game, game->settings->address);
}

static void take_message(game *game, session_event *event)
{
    const char *type = json_get_text(event->message, "type");
    if (is(type, "state")) {
        take_state(game, event);
    } else if (is(type, "chat")) {
        chronicle_chat(game, event->message);
    } else if (is(type, "news")) {
        chronicle_news(game, event->message);
    } else if (is(type, "notice")) {
        chronicle_announcement(game, event->message);
    } else if (is(type, "watch.pack")) {
        chronicle_pack_report(game, event->message);
    } else if (is(type, "watch.script")) {
        logbook_add(&game->logbook, "%s%s: %s",
                    dump_is(event->message, "kind", "failure") ? RED : DIM,
                    json_get_text(event->message, "script"), json_get_text(event->message, "text"));
    }
}

static void keep_time(game *game)
{
    playback_advance(&game->playback, link_now_ms());
    if (!game_is_searching(game))
        buffer_free(&game->search.text);
    if (game->seated && !playback_is_busy(&game->playback))
        chronicle_journey(game);
    chores_do(game);
}

static void note_silence(game *game)
{
    bool overdue = !game->offline && session_is_overdue(&game->session);
    if (overdue && !game->overdue && !game->full_screen)
        logbook_add(&game->logbook, YELLOW "The server has not answered yet…");
    game->overdue = overdue;
}

bool game_step(game *game)
{
    keep_time(game);
    session_event event;
    if (game->finished || documents_hold_messages(game) || !session_next(&game->session, &event)) {
        note_silence(game);
        return false;
    }
    switch (event.kind) {
    case SESSION_MESSAGE:
        take_message(game, &event);
        break;
    case SESSION_REPLY:
        take_reply(game, &event);
        break;
    case SESSION_DROPPED:
        take_drop(game, &event);
        break;
    case SESSION_UNSEATED:
        seating_lose(game, event.message);
        break;
    case SESSION_UNREACHABLE:
        take_unreachable(game, event.text);
        break;
    }
    cJSON_Delete(event.message);
    return true;
}

short game_wait(game *game, int input, int most_ms)
{
    server_link *link = game->session.link;
    struct pollfd watched[] = {{.fd = input, .events = POLLIN}, {.fd = -1}};
    bool holds = documents_hold_messages(game);
    if (link && !holds)
        watched[1] = (struct pollfd){.fd = link_fd(link), .events = link_events(link)};
    int64_t due = session_due_ms(&game->session);
    if (playback_is_busy(&game->playback) && game->playback.next_ms < due)
        due = game->playback.next_ms;
    int64_t wait = due - link_now_ms();
    if ((game_wants_dice(game) || documents_are_awaited(game)) && most_ms > CHORE_TICK_MS)
        most_ms = holds ? HOLD_TICK_MS : CHORE_TICK_MS;
    poll(watched, 2, wait < 0 ? 0 : wait < most_ms ? (int)wait : most_ms);
    return watched[0].revents;
}
