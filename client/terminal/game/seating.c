#include "client/terminal/game/seating.h"

#include "client/terminal/game/chores.h"
#include "client/terminal/game/entry.h"
#include "client/terminal/text/describe.h"

static void start_with_bots(game *game)
{
    const cJSON *journey = dump_first(game->hello, "journeys");
    if (game_has(MECHANIC_KNOCKDOWN))
        logbook_add(&game->logbook, "Tip: an option marked " ON_YELLOW "WEAK" PLAIN
                                    " knocks a foe down and lets you act once more.");
    game_fill_with_bots(game);
    if (journey && game->entry.sequel == THEN_JOURNEY)
        game_start_journey(game, json_get_text(journey, "name"), "");
    else if (game_powerlevel(game) >= 0)
        game_send_int(game, "battle.start", "powerlevel", game_powerlevel(game));
}

static void enter(game *game)
{
    game->seated = true;
    game->playback.is_match = game_is_match(game);
    buffer_free(&game->notice);
    const saved_seat *saved = saved_find(&game->saved, text_of(&game->session.token));
    game->is_returning = saved && saved->last_replay;
    text_set(&game->last_replay,
             game->is_returning ? saved->last_replay : json_get_text(game_battle(game), "replay"));
    if (game_battle(game))
        playback_add(&game->playback, game_battle(game), link_now_ms());
    chores_follow_room(game, NULL, game_room(game));
}

void seating_take(game *game, const session_event *event)
{
    bool is_new = !game->seated, was_watching = game->seat < 0;
    game->seat = dump_int(event->message, "seat", -1);
    game->is_returning = true;
    if (is_new)
        enter(game);
    const char *code = json_get_text(game_room(game), "code");
    if (is_new && game->seat < 0)
        logbook_add(&game->logbook, ACCENT "You are watching room %s.", code);
    else if (was_watching && game->seat >= 0)
        logbook_add(&game->logbook, ACCENT "You are %s, the %s, in room %s.",
                    json_get_text(game_own_seat(game), "name"),
                    term_at(game_own_seat(game), "hero"), code);
    buffer_free(&game->session.spectator);
    if (game->seat < 0)
        entry_add_spectator(game, &game->session.spectator);
    if (is_new && strcmp(event->text, "room.create") != 0)
        game->catch_up = CATCH_UP_ON_ALL;
    if (game->catch_up)
        game_send(game, "room.history", NULL);
    entry_save_seat(game);
    if (game->entry.sequel)
        start_with_bots(game);
    game->entry.sequel = THEN_NOTHING;
    game->entry.is_goal = false;
}

/* Advice for a room would mislead in a match, which has no host. A seat's link that never opened
 * may be either's. */
static void explain_loss(const game *game, const char *reason, const saved_seat *saved, buffer *out)
{
    if (game_is_match(game) || (saved && saved->is_match)) {
        bool is_over = !game->seated || *json_get_text(game_battle(game), "outcome");
        const char *back = saved ? saved->return_url : json_get_text(game_room(game), "returnurl");
        buffer_add_text(out, strcmp(reason, "bad_token") == 0
                                 ? "This link to the match no longer works."
                             : !is_over     ? "The match was called off."
                             : game->seated ? "The match is over."
                                            : "That match is over, or was called off.");
        if (*back)
            buffer_add_format(out, " Back to your game: %s", back);
    } else if (!saved && !game->seated && game->entry.way == ENTRY_RESUME) {
        buffer_add_text(out, "That link no longer opens a seat. Its game may have ended; ask "
                             "whoever sent it for a new one.");
    }
}

/* The token is kept, but for a finished match: a server that was started on the wrong database
 * refuses good ones. */
void seating_lose(game *game, const cJSON *message)
{
    bool is_bye = dump_is(message, "type", "bye");
    const char *reason = json_get_text(message, is_bye ? "reason" : "code");
    const char *why = is_bye ? describe_bye(message) : describe_refusal(message);
    bool was_leaving = game_awaits(game, "room.leave");
    bool joins_anew =
        !game->seated && game->entry.way == ENTRY_JOIN && dump_is(message, "code", "bad_token");
    const saved_seat *saved = saved_find(&game->saved, text_of(&game->session.token));
    bool is_gone = IS_ONE_OF(reason, "room_closed", "no_such_room");
    buffer explained = {0};
    if (is_gone || strcmp(reason, "bad_token") == 0)
        explain_loss(game, reason, saved, &explained);
    why = explained.length ? buffer_text(&explained) : why;
    bool ends_match = is_gone && saved && saved->is_match;
    saved_release(&game->saved);
    if (was_leaving || ends_match)
        saved_forget(&game->saved, text_of(&game->session.token));
    else if (IS_ONE_OF(reason, "bad_token", "kicked", "room_closed"))
        saved_mark_refused(&game->saved, text_of(&game->session.token));
    else
        saved_load(&game->saved);
    game_clear_room(game);
    game->offline = false;
    if (joins_anew)
        entry_attempt(game);
    else if (!was_leaving && game->full_screen && !dump_is(message, "reason", "banned"))
        game_notice(game, "%s", why);
    else if (!was_leaving)
        game_fail(game, why);
    buffer_free(&explained);
}
