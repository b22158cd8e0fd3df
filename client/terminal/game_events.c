#include "client/terminal/game.h"

#include "client/terminal/command.h"
#include "common/text/json_write.h"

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

static bool saves_seats(const game *game)
{
    return !game->session.private || game->private.stores;
}

static void take_state(game *game, session_event *event)
{
    const cJSON *state = json_get(event->message, "state"), *battle = json_get(state, "battle");
    if (!json_get(state, "room"))
        return;
    if (game->seated)
        game_log_changes(game, json_get(state, "room"));
    bool was_in_battle = game_in_battle(game);
    int64_t turn = json_get_int(game_battle(game), "turn", -1);
    keep(&game->state, event);
    game->state_at_ms = link_now_ms();
    if (battle && game->seated)
        playback_add(&game->playback, battle, game->state_at_ms);
    if (was_in_battle != game_in_battle(game) ||
        (game->menu == MENU_TARGETS && turn != json_get_int(battle, "turn", -1)))
        game->menu = MENU_MAIN;
}

static void remember_seat(game *game, bool is_new)
{
    char server[LINK_ADDRESS_BYTES];
    game_server_name(game, server);
    const char *name = json_get_text(game_own_seat(game), "name");
    saved_seat seat = {.server = server,
                       .room = text_of(&game->session.room),
                       .token = text_of(&game->session.token),
                       .name = *name ? name : text_of(&game->name),
                       .spectator = game->seat < 0};
    const char *problem = saved_remember(&game->saved, &seat, is_new ? text_of(&game->name) : NULL);
    if (problem)
        game_notice(game, "%s", problem);
}

static void take_seat(game *game, const cJSON *reply)
{
    game->seat = dump_int(reply, "seat", -1);
    if (game->seated)
        return;
    game->seated = true;
    game->entry_is_goal = false;
    game->menu = MENU_MAIN;
    const char *code = json_get_text(game_room(game), "code");
    if (game->seat < 0)
        logbook_add(&game->logbook, ACCENT "You are watching room %s.", code);
    else
        logbook_add(&game->logbook, ACCENT "You are %s, the %s, in room %s.",
                    json_get_text(game_own_seat(game), "name"),
                    json_get_text(game_own_seat(game), "hero"), code);
    if (game_battle(game))
        playback_add(&game->playback, game_battle(game), link_now_ms());
    if (saves_seats(game))
        remember_seat(game, json_get(reply, "token"));
    if (game->wants_bots) {
        logbook_add(&game->logbook, "Tip: an option marked " ON_YELLOW "WEAK" PLAIN
                                    " knocks a foe down and lets you act once more.");
        command_run(game, "bots");
        command_run(game, "start");
    }
    game->wants_bots = game->rejoins = false;
}

static void leave_room(game *game, bool for_good)
{
    saved_release(&game->saved);
    if (for_good && saves_seats(game))
        saved_forget(&game->saved, text_of(&game->session.token));
    else
        saved_load(&game->saved);
    session_leave_room(&game->session);
    playback_clear(&game->playback);
    game->seated = false;
    game->seat = -1;
    game->rolls_wanted = game->gift.stacks = 0;
    game->menu = MENU_MAIN;
    game->prompt.question = NULL;
}

static const char *why_unseated(const char *reason)
{
    if (is(reason, "replaced"))
        return "Your seat was taken over from another window or device.";
    if (is(reason, "kicked"))
        return "The host removed you from the room.";
    return is(reason, "bad_token") ? "That seat is no longer yours." : "That room has closed.";
}

static void take_unseating(game *game, const char *reason)
{
    bool was_leaving = session_awaits(&game->session, "room.leave");
    /* A spectator's token does not outlive a restart, and nothing is lost by joining again. */
    bool rejoins = is(reason, "bad_token") && (game->rejoins || (game->seated && game->seat < 0));
    if (rejoins && !game->rejoins) {
        game->entry.length = 0;
        buffer_add_format(&game->entry, "watch %s", text_of(&game->session.room));
        buffer_text(&game->entry);
    }
    leave_room(game, !is(reason, "replaced"));
    game->rejoins = game->offline = false;
    if (was_leaving)
        return;
    if (rejoins)
        command_run(game, text_of(&game->entry));
    else if (game->full_screen)
        game_notice(game, "%s", why_unseated(reason));
    else
        game_fail(game, why_unseated(reason));
}

static bool enters_room(const char *type)
{
    return is(type, "room.create") || is(type, "room.join") || is(type, "room.quickjoin") ||
           is(type, "room.resume");
}

static void take_refusal(game *game, const session_event *event)
{
    const char *code = json_get_text(event->message, "code");
    const char *message = json_get_text(event->message, "message");
    /* The first copy was carried out. */
    if (event->repeated && is(event->text, "battle.act") &&
        (is(code, "stale_turn") || is(code, "wrong_phase")))
        return;
    if (is(event->text, "dice.roll"))
        game->rolls_wanted = 0;
    if (enters_room(event->text)) {
        game->wants_bots = false;
        if (is(code, "no_such_hero"))
            buffer_free(&game->hero);
        if (game->entry_is_goal && !game->full_screen) {
            game_fail(game, message);
            return;
        }
    }
    game_notice(game, "%s", *message ? message : code);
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
}

static void take_reply(game *game, session_event *event)
{
    if (game->offline && game->session.ready && !game->session.failures) {
        game->offline = false;
        logbook_add(&game->logbook, GREEN "Reconnected.");
    }
    if (dump_is(event->message, "type", "error")) {
        take_refusal(game, event);
    } else if (is(event->text, "hello")) {
        take_greeting(game, event);
    } else if (enters_room(event->text)) {
        take_seat(game, event->message);
    } else if (is(event->text, "room.leave")) {
        leave_room(game, true);
        logbook_add(&game->logbook, DIM "You left the room.");
    } else if (is(event->text, "room.list")) {
        keep(&game->room_list, event);
        game->menu = MENU_ROOMS;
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
    game->rolls_wanted = 0;
}

/* Only the server that the command line named is worth ending the game for. */
static void take_unreachable(game *game, const char *why)
{
    char server[LINK_ADDRESS_BYTES], first[LINK_ADDRESS_BYTES] = SAVED_PRIVATE;
    game_server_name(game, server);
    if (game->settings->address)
        link_address_format(game->settings->address, first);
    if (is(server, first) || !game->full_screen) {
        game_fail(game, why);
        return;
    }
    game_notice(game, "%s", why);
    game->wants_bots = game->rejoins = false;
    game_connect(game, game->settings->address);
}

static void take_chat(game *game, const cJSON *chat)
{
    game->last_chat.length = 0;
    buffer_add_format(&game->last_chat, ACCENT "<%s>" BOLD " %s", json_get_text(chat, "name"),
                      json_get_text(chat, "text"));
    game->chat_at_ms = link_now_ms();
    logbook_update(&game->logbook, 0, buffer_text(&game->last_chat));
}

static void take_message(game *game, session_event *event)
{
    if (dump_is(event->message, "type", "state"))
        take_state(game, event);
    else if (dump_is(event->message, "type", "chat"))
        take_chat(game, event->message);
}

static void send_gift(game *game)
{
    int seat = game->gift.seat;
    buffer fields = {0};
    json_int(&fields, "targetindex",
             game_in_battle(game) ? dump_index_of_seat(game_battle(game), seat) : seat);
    json_int(&fields, "stacks", game->gift.stacks);
    game->gift.stacks = 0;
    game_send(game, "dice.share", &fields);
}

/* A press during the cooldown is kept until it is over, so that tapping fast never fails. */
static void use_dice_if_ready(game *game)
{
    if (!game_wants_dice(game) || session_awaits(&game->session, "dice.roll") ||
        session_awaits(&game->session, "dice.share"))
        return;
    bool paused = json_get_bool(game_room(game), "paused");
    if (!paused && game_room_clock_ms(game) <= json_get_int(game_own_dice(game), "readyat", -1))
        return;
    if (game->gift.stacks) {
        send_gift(game);
    } else {
        game->rolls_wanted--;
        game_send(game, "dice.roll", NULL);
    }
}

bool game_step(game *game)
{
    playback_advance(&game->playback, link_now_ms());
    use_dice_if_ready(game);
    session_event event;
    if (game->finished || !session_next(&game->session, &event))
        return false;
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
        take_unseating(game, event.text);
        break;
    case SESSION_UNREACHABLE:
        take_unreachable(game, event.text);
        break;
    }
    cJSON_Delete(event.message);
    return true;
}
