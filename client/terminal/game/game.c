#include "client/terminal/game/game.h"

#include <pwd.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "client/terminal/game/documents.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "protocol/limits.h"

void game_notice(game *game, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_set(&game->notice, text);
    game->notice_at_ms = link_now_ms();
}

void game_fail(game *game, const char *why)
{
    snprintf(game->failure, sizeof game->failure, "%s", why);
    game->finished = true;
}

void game_ask(game *game, const char *question, const char *command, const char *fallback)
{
    game->prompt.question = question;
    game->prompt.secret = false;
    text_set(&game->prompt.command, command);
    text_set(&game->prompt.fallback, fallback);
}

void game_open(game *game, menu_kind menu, int subject)
{
    game->menu = menu;
    game->subject = subject;
}

buffer *game_open_note(game *game, const char *title)
{
    game->menu = MENU_NOTE;
    text_set(&game->note.title, title);
    buffer_free(&game->note.text);
    return &game->note.text;
}

void game_send(game *game, const char *type, buffer *fields)
{
    if (!session_send(&game->session, type, fields))
        game_notice(game, "Too many requests are waiting for the server.");
}

void game_send_int(game *game, const char *type, const char *key, int value)
{
    buffer fields = {0};
    json_int(&fields, key, value);
    game_send(game, type, &fields);
}

void game_send_text(game *game, const char *type, const char *key, const char *text)
{
    buffer fields = {0};
    if (*text)
        json_string(&fields, key, text);
    game_send(game, type, &fields);
}

void game_act(game *game, buffer *fields)
{
    json_int(fields, "turn", json_get_int(game_battle(game), "turn", 0));
    buffer_free(&game->search.text);
    game_send(game, "battle.act", fields);
}

void game_set_auto(game *game, bool on, bool paced)
{
    buffer fields = {0};
    json_bool(&fields, "on", on);
    if (on && paced)
        json_bool(&fields, "paced", true);
    game_send(game, "hero.auto", &fields);
}

void game_fill_with_bots(game *game)
{
    for (int seat = dump_count(game_room(game), "seats"); seat < MAX_SEATS; seat++)
        game_send(game, "room.addbot", NULL);
}

void game_start_journey(game *game, const char *name, const char *difficulty)
{
    buffer fields = {0};
    json_string(&fields, "journey", name);
    if (!*difficulty)
        difficulty = json_get_text(game_room(game), "difficulty");
    if (*difficulty)
        json_string(&fields, "difficulty", difficulty);
    game_send(game, "journey.start", &fields);
}

void game_connect(game *game, const link_address *address)
{
    char current[LINK_ADDRESS_BYTES], wanted[LINK_ADDRESS_BYTES] = SAVED_PRIVATE;
    game_server_name(game, current);
    if (address)
        link_address_format(address, wanted);
    if (game->session.active && strcmp(current, wanted) == 0)
        return;
    /* A password is for the server that it was given for. */
    if (game->session.reached && !game->session.private)
        buffer_free(&game->password);
    cJSON_Delete(game->hello);
    game->hello = NULL;
    documents_forget(game);
    game->offline = false;
    session_start(&game->session, address, address ? NULL : &game->private);
    game->session.patient = game->full_screen && address && address == game->settings->address;
}

static void choose_name(game *game)
{
    const struct passwd *user = getpwuid(getuid());
    const char *name = game->settings->name;
    if (*name) {
        text_set_typed(&game->name, name, strlen(name));
    } else if (*game->saved.name) {
        text_set(&game->name, game->saved.name);
    } else {
        name = user && *user->pw_name ? user->pw_name : "Player";
        text_set_typed(&game->name, name, utf8_prefix(name, PLAYER_NAME_MAX_CHARACTERS));
        if (*name >= 'a' && *name <= 'z')
            game->name.data[0] += 'A' - 'a';
    }
}

void game_start(game *game, const play_settings *settings, bool full_screen)
{
    *game = (struct game){.settings = settings,
                          .full_screen = full_screen,
                          .is_scripted = !isatty(STDIN_FILENO),
                          .seat = -1};
    game->private.settings = settings;
    game->playback = (playback){.logbook = &game->logbook,
                                .speed = full_screen ? settings->speed : SPEED_INSTANT,
                                .merges_rolls = full_screen,
                                .actor = -1};
    saved_open(&game->saved, settings->state_folder);
    const char *problem = saved_load(&game->saved);
    if (problem)
        game_notice(game, "%s", problem);
    choose_name(game);
    text_set_typed(&game->hero, settings->hero, strlen(settings->hero));
    text_set_typed(&game->password, settings->password, strlen(settings->password));
    game_connect(game, settings->address);
}

static void free_all(cJSON **const *messages, buffer *const *texts)
{
    for (; *messages; messages++) {
        cJSON_Delete(**messages);
        **messages = NULL;
    }
    for (; *texts; texts++)
        buffer_free(*texts);
}

void game_clear_room(game *game)
{
    saved_release(&game->saved);
    session_leave_room(&game->session);
    playback_clear(&game->playback);
    free_all((cJSON **[]){&game->state, &game->pack, &game->spectators, &game->history,
                          &game->sheets.replies, &game->sheets.seat, NULL},
             (buffer *[]){&game->saved_summary, &game->last_replay, &game->journey_told,
                          &game->last_chat, &game->sheets.asked, &game->sheets.wanted,
                          &game->search.text, NULL});
    game->seated = false;
    game->last_chat_line = 0;
    game->catch_up = CAUGHT_UP;
    game->seat = -1;
    game->rolls_wanted = game->gift.stacks = 0;
    game->menu = MENU_MAIN;
    game->prompt.question = NULL;
}

void game_free(game *game)
{
    documents_forget(game);
    game_clear_room(game);
    session_stop(&game->session);
    private_server_stop(&game->private);
    saved_free(&game->saved);
    logbook_free(&game->logbook);
    free_all((cJSON **[]){&game->hello, &game->room_list, NULL},
             (buffer *[]){&game->name, &game->hero, &game->password, &game->notice,
                          &game->announcement, &game->prompt.command, &game->prompt.fallback,
                          &game->note.title, &game->note.text, &game->note.command, NULL});
}
