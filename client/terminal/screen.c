#include "client/terminal/screen.h"

#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/terminal/signals.h"
#include "common/text/utf8.h"

enum {
    ESCAPE_MS = 25,
    RESULT_HOLD_MS = 600,
    IDLE_TICK_MS = 250,
    SHAKE_TICK_MS = 40,
    MAX_STEPS = 64,
    MAX_KEYS = 4096
};

enum { NO_KEY = -1 };

/* Beyond the kinds of menu: MENU_MAIN is three different ones. */
enum { PLACE_TITLE = MENU_KIND_COUNT, PLACE_LOBBY, PLACE_TURN, PLACE_NONE };

static void restore_and_crash(int number)
{
    endwin();
    raise(number);
}

bool screen_open(screen *screen)
{
    *screen = (struct screen){.terminal = newterm(NULL, stdout, stdin), .menu_place = PLACE_NONE};
    if (!screen->terminal)
        return false;
    if (!tigetstr("cup")) {
        screen_close(screen);
        return false;
    }
    signals_on_crash(restore_and_crash);
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_MS);
    canvas_start_colours();
    return true;
}

void screen_close(screen *screen)
{
    endwin();
    delscreen(screen->terminal);
    menu_free(&screen->menu);
    buffer_free(&screen->typed);
}

bool screen_shows_result(const screen *screen)
{
    const game *game = screen->game;
    return game->seated && screen->results_seen != game->playback.battles_ended &&
           !game_in_battle(game) && !playback_is_busy(&game->playback);
}

bool screen_may_close_result(const screen *screen)
{
    return screen_shows_result(screen) && screen->game->menu == MENU_MAIN &&
           link_now_ms() - screen->game->playback.ended_at_ms >= RESULT_HOLD_MS;
}

bool screen_shows_battle(const screen *screen)
{
    const game *game = screen->game;
    return game_in_battle(game) || playback_is_busy(&game->playback) || screen_shows_result(screen);
}

static int find_place(const screen *screen)
{
    const game *game = screen->game;
    if (game->menu != MENU_MAIN)
        return (int)game->menu;
    if (playback_is_busy(&game->playback) || screen_shows_result(screen) ||
        session_awaits(&game->session, "battle.act") ||
        session_awaits(&game->session, "battle.start"))
        return PLACE_NONE;
    return !game->seated ? PLACE_TITLE : game_in_battle(game) ? PLACE_TURN : PLACE_LOBBY;
}

/* The cursor of the turn's menu stays on the last choice, which is often the next one too. */
static void refresh_menu(screen *screen)
{
    const game *game = screen->game;
    int place = find_place(screen);
    if (!game->seated || (game_in_battle(game) && !playback_is_busy(&game->playback)))
        screen->results_seen = game->playback.battles_ended;
    if (screen->menu_place == PLACE_TURN && screen->menu.count)
        screen->turn_cursor = screen->cursor;
    int count_before = screen->menu.count;
    menu_free(&screen->menu);
    if (place != PLACE_NONE)
        menu_build(&screen->menu, game);
    if (place == PLACE_LOBBY)
        screen->turn_cursor = 0;
    /* The lobby's entries shift when the last seat is filled, and starting is what comes next. */
    bool shifted = place == PLACE_LOBBY && count_before != screen->menu.count;
    if (place != screen->menu_place || !count_before || shifted)
        screen->cursor = place == PLACE_TURN ? screen->turn_cursor : screen->menu.preferred;
    if (screen->cursor >= screen->menu.count)
        screen->cursor = screen->menu.count ? screen->menu.count - 1 : 0;
    screen->menu_place = place;
}

/* In the C locale get_wch swallows the keys after a byte that is not ASCII, so bytes are read here.
 * Such a byte most likely starts UTF-8. */
static int read_byte_key(void)
{
    int key = getch();
    if (key == ERR || key >= KEY_MIN)
        return key == ERR ? NO_KEY : -key;
    if (btowc(key) != WEOF)
        return (int)btowc(key);
    char bytes[4] = {(char)key};
    uint32_t code;
    for (size_t length = 1; length < sizeof bytes && (key = getch()) != ERR;) {
        if (key < 0x80 || key > 0xBF) {
            ungetch(key);
            break;
        }
        bytes[length++] = (char)key;
        if (utf8_decode(bytes, length, &code))
            return (int)code;
    }
    return '?';
}

static int read_key(void)
{
    if (MB_CUR_MAX == 1)
        return read_byte_key();
    wint_t key;
    int kind = get_wch(&key);
    return kind == ERR ? NO_KEY : kind == KEY_CODE_YES ? -(int)key : (int)key;
}

static void read_keys(screen *screen)
{
    int key;
    for (int i = 0; i < MAX_KEYS && !screen->game->finished && (key = read_key()) != NO_KEY; i++) {
        screen_press(screen, key);
        refresh_menu(screen);
    }
}

void screen_run(screen *screen, game *game)
{
    screen->game = game;
    while (!game->finished && !signals_want_exit()) {
        int steps = 0;
        while (steps < MAX_STEPS && game_step(game))
            steps++;
        refresh_menu(screen);
        view_draw(screen);
        bool shakes = link_now_ms() < game->playback.shake_until_ms;
        int most_ms = steps == MAX_STEPS || game->finished ? 0
                      : shakes                             ? SHAKE_TICK_MS
                                                           : IDLE_TICK_MS;
        if (game_wait(game, STDIN_FILENO, most_ms) & (POLLHUP | POLLERR | POLLNVAL))
            return;
        /* Keys typed ahead of the greeting wait for the menus that they are meant for. */
        if (game->hello || !game->session.private)
            read_keys(screen);
    }
}
