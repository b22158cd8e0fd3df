#include "client/terminal/game.h"

#include <poll.h>
#include <pwd.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "client/terminal/command.h"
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

void game_send(game *game, const char *type, buffer *fields)
{
    if (!session_send(&game->session, type, fields))
        game_notice(game, "Too many requests are waiting for the server.");
}

void game_server_name(const game *game, char name[LINK_ADDRESS_BYTES])
{
    if (game->session.private)
        snprintf(name, LINK_ADDRESS_BYTES, SAVED_PRIVATE);
    else
        link_address_format(&game->session.home, name);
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
    game->offline = false;
    session_start(&game->session, address, address ? NULL : &game->private);
}

bool game_can_continue(const game *game, const saved_seat *seat)
{
    if (strcmp(seat->server, SAVED_PRIVATE) == 0)
        return game->private.stores && !game->settings->address;
    if (!game->settings->address)
        return true;
    /* One server has several spellings: raw TCP, and the invite link's WebSocket. */
    link_address saved;
    const link_address *home = &game->session.home;
    return !link_address_parse(&saved, seat->server) && strcmp(saved.host, home->host) == 0 &&
           saved.port == home->port && strcmp(saved.prefix, home->prefix) == 0 &&
           saved.tls == home->tls;
}

void game_continue(game *game, const saved_seat *seat)
{
    link_address address;
    bool private = strcmp(seat->server, SAVED_PRIVATE) == 0;
    if (!private && link_address_parse(&address, seat->server)) {
        game_notice(game, "The saved address \"%s\" cannot be read.", seat->server);
        return;
    }
    if (!game->settings->address)
        game_connect(game, private ? NULL : &address);
    session_resume(&game->session, seat->room, seat->token);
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
    *game = (struct game){.settings = settings, .full_screen = full_screen, .seat = -1};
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
    if (settings->address && *settings->address->room)
        command_accept_invite(game, settings->address->room, settings->spectate);
}

void game_free(game *game)
{
    session_stop(&game->session);
    private_server_stop(&game->private);
    saved_free(&game->saved);
    playback_clear(&game->playback);
    logbook_free(&game->logbook);
    cJSON_Delete(game->hello);
    cJSON_Delete(game->state);
    cJSON_Delete(game->room_list);
    buffer *texts[] = {
        &game->name,   &game->hero,      &game->password,       &game->entry,
        &game->notice, &game->last_chat, &game->prompt.command, &game->prompt.fallback,
        NULL};
    for (buffer **text = texts; *text; text++)
        buffer_free(*text);
}

short game_wait(game *game, int input, int most_ms)
{
    server_link *link = game->session.link;
    struct pollfd watched[] = {{.fd = input, .events = POLLIN}, {.fd = -1}};
    if (link)
        watched[1] = (struct pollfd){.fd = link_fd(link), .events = link_events(link)};
    int64_t due = session_due_ms(&game->session);
    if (playback_is_busy(&game->playback) && game->playback.next_ms < due)
        due = game->playback.next_ms;
    int64_t wait = due - link_now_ms();
    if (game_wants_dice(game) && most_ms > 25)
        most_ms = 25;
    poll(watched, 2, wait < 0 ? 0 : wait < most_ms ? (int)wait : most_ms);
    return watched[0].revents;
}
