#include "client/terminal/lines/lines.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "client/terminal/command/command.h"
#include "client/terminal/game/documents.h"
#include "client/terminal/game/signals.h"
#include "client/terminal/game/step.h"
#include "client/terminal/lines/scene.h"

enum { MAX_LINE_BYTES = 4096, GIVE_UP_MS = 60000, TICK_MS = 500 };

typedef enum awaited { NOTHING, OWN_TURN, BATTLE_START, BATTLE_END, PLAYERS } awaited;

typedef struct console {
    game *game;
    buffer input;
    bool input_ended, line_too_long;
    size_t printed; /* lines of the logbook */
    buffer shown;   /* what the options were when they were last printed */
    awaited awaited;
    int players;
    unsigned battles_begun;
} console;

static void print(console *console, const char *text)
{
    buffer bytes = {0};
    text_add_for_locale(&bytes, text);
    if (!bytes.length || bytes.data[bytes.length - 1] != '\n')
        buffer_add_char(&bytes, '\n');
    if (fwrite(bytes.data, 1, bytes.length, stdout) != bytes.length || fflush(stdout) != 0)
        console->game->finished = true;
    buffer_free(&bytes);
}

static void print_and_free(console *console, buffer *text)
{
    if (text->length)
        print(console, buffer_text(text));
    buffer_free(text);
}

static void print_news(console *console)
{
    game *game = console->game;
    if (console->printed < logbook_first(&game->logbook))
        console->printed = logbook_first(&game->logbook);
    while (console->printed < game->logbook.count)
        print(console, logbook_line(&game->logbook, console->printed++));
    buffer text = {0};
    if (game->notice.length)
        buffer_add_format(&text, "! %s\n", text_of(&game->notice));
    if (game->wants_help)
        lines_add_help(&text);
    print_and_free(console, &text);
    buffer_free(&game->notice);
    game->wants_help = false;
}

/* Prints the options when they are new, with the scene that they belong to. */
static void print_options(console *console)
{
    const game *game = console->game;
    menu menu;
    menu_build(&menu, game);
    buffer options = {0}, text = {0};
    if (game->prompt.question)
        buffer_add_format(&options, "%s:\n", game->prompt.question);
    else
        lines_add_menu(&options, &menu);
    menu_free(&menu);
    if (game->menu == MENU_MAIN && !game->prompt.question &&
        (!game_in_battle(game) || game_is_own_turn(game) || !console->shown.length))
        lines_add_scene(&text, game);
    buffer_add(&text, options.data, options.length);
    buffer_add_int(&options, json_get_int(game_battle(game), "turn", -1));
    buffer_add_format(&options, " %d", dump_int(game_journey(game), "stop", 0));
    if (strcmp(buffer_text(&options), text_of(&console->shown)) != 0) {
        text_set(&console->shown, options.data);
        print_and_free(console, &text);
    }
    buffer_free(&options);
    buffer_free(&text);
}

static int players_online(const game *game)
{
    int count = 0;
    FOR_EACH_IN (seat, game_room(game), "seats")
        count += dump_is(seat, "presence", "online");
    return count;
}

/* The server has answered everything, and the bots and foes have had their turns. */
static bool is_settled(const game *game)
{
    bool runs_by_itself = game_in_battle(game) &&
                          (!json_get_bool(game_battle(game), "waiting") ||
                           (game_is_own_turn(game) && game_plays_auto(game))) &&
                          !json_get_bool(game_room(game), "paused") && players_online(game);
    return game->session.ready && !game->session.outbox.count && !game_wants_dice(game) &&
           !documents_are_awaited(game) && !runs_by_itself;
}

static bool is_wait_over(const console *console)
{
    const game *game = console->game;
    switch (game->seated ? console->awaited : NOTHING) {
    case OWN_TURN:
        return !game_in_battle(game) || game_is_own_turn(game);
    case BATTLE_START:
        return game_in_battle(game) || game->playback.battles_begun != console->battles_begun;
    case BATTLE_END:
        return !game_in_battle(game) && game_battle(game);
    case PLAYERS:
        return players_online(game) >= console->players;
    default:
        return true;
    }
}

static void begin_wait(console *console, const char *what)
{
    console->battles_begun = console->game->playback.battles_begun;
    console->players = strncasecmp(what, "players ", 8) == 0 ? text_number(what + 8) : -1;
    if (!*what || strcasecmp(what, "turn") == 0)
        console->awaited = OWN_TURN;
    else if (strcasecmp(what, "battle") == 0)
        console->awaited = BATTLE_START;
    else if (strcasecmp(what, "end") == 0)
        console->awaited = BATTLE_END;
    else if (console->players >= 1 && console->players <= MAX_SEATS)
        console->awaited = PLAYERS;
    else
        game_notice(console->game, "Type wait, wait battle, wait end or wait players N (1 to 4).");
}

static void run_line(console *console, const char *line)
{
    game *game = console->game;
    if (game->menu == MENU_NOTE)
        game->menu = MENU_MAIN;
    if (game->prompt.question) {
        command_answer(game, line);
    } else if (*line >= '0' && *line <= '9') {
        char *more;
        long number = strtol(line, &more, 10);
        menu menu;
        menu_build(&menu, game);
        if (!menu.count && game_in_battle(game))
            game_notice(game, "It is not your turn.");
        else
            menu_choose(game, &menu, number <= menu.count ? (int)number - 1 : -1, more);
        menu_free(&menu);
    } else if (strcasecmp(line, "look") == 0) {
        game->menu = MENU_MAIN;
        buffer_free(&game->search.text);
        buffer_free(&console->shown);
    } else if (strncasecmp(line, "wait", 4) == 0 && (!line[4] || line[4] == ' ')) {
        begin_wait(console, line + 4 + strspn(line + 4, " "));
    } else if (*line != '#') {
        command_run(game, strcmp(line, "?") == 0 ? "help" : line);
    }
}

/* Runs the next whole line, if one has been read. */
static bool take_line(console *console)
{
    buffer *input = &console->input;
    const char *end = input->length ? memchr(input->data, '\n', input->length) : NULL;
    size_t length = end ? (size_t)(end - input->data) : input->length;
    if (length > MAX_LINE_BYTES && !console->line_too_long) {
        console->line_too_long = true;
        game_notice(console->game, "A line has at most %d bytes.", MAX_LINE_BYTES);
    }
    if (!end && !console->line_too_long && !(console->input_ended && length))
        return false;
    if (!console->line_too_long) {
        buffer line = {0};
        size_t kept = length;
        while (kept && strchr(" \t\r", input->data[kept - 1]))
            kept--;
        text_set_typed(&line, input->data, kept);
        run_line(console, line.data + strspn(line.data, " "));
        buffer_free(&line);
    }
    console->line_too_long &= !end;
    if (input->length)
        buffer_drop_front(input, length + (end != NULL));
    return end || length;
}

static void read_input(console *console)
{
    buffer *input = &console->input;
    ssize_t got = read(STDIN_FILENO, buffer_reserve(input, MAX_LINE_BYTES), MAX_LINE_BYTES);
    if (got > 0)
        input->length += (size_t)got;
    else if (got == 0 || (errno != EINTR && errno != EAGAIN))
        console->input_ended = true;
}

static void run_once(console *console)
{
    game *game = console->game;
    bool stepped = game_step(game);
    print_news(console);
    if (is_wait_over(console))
        console->awaited = NOTHING;
    if (stepped || game->finished)
        return;
    bool settled = is_settled(game), takes_input = settled && console->awaited == NOTHING;
    if (settled)
        print_options(console);
    if (takes_input && take_line(console))
        return;
    if (takes_input && console->input_ended)
        game->finished = true;
    else if (game->offline && link_now_ms() - game->session.down_since_ms > GIVE_UP_MS)
        game_fail(game, game->session.problem);
    else if (game_wait(game, takes_input ? STDIN_FILENO : -1, TICK_MS))
        read_input(console);
}

void lines_run(game *game)
{
    console console = {.game = game};
    while (!game->finished && !signals_want_exit())
        run_once(&console);
    print_news(&console);
    buffer_free(&console.input);
    buffer_free(&console.shown);
}
