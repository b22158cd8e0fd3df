#include "client/terminal/screen/screen.h"

#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/terminal/game/signals.h"
#include "client/terminal/game/step.h"
#include "client/terminal/screen/keys.h"
#include "client/terminal/screen/view.h"
#include "common/text/utf8.h"

enum { ESCAPE_MS = 25, IDLE_TICK_MS = 250, SHAKE_TICK_MS = 40, MAX_STEPS = 64, MAX_KEYS = 4096 };

enum { NO_KEY = -1 };

static void restore_and_crash(int number)
{
    endwin();
    raise(number);
}

bool screen_open(screen *screen)
{
    *screen = (struct screen){.terminal = newterm(NULL, stdout, stdin), .menu_place = -1};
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
        screen_refresh(screen);
    }
}

void screen_run(screen *screen, game *game)
{
    screen->game = game;
    while (!game->finished && !signals_want_exit()) {
        int steps = 0;
        while (steps < MAX_STEPS && game_step(game))
            steps++;
        screen_refresh(screen);
        view_draw(screen);
        bool shakes = link_now_ms() < game->playback.shake_until_ms;
        int most_ms = steps == MAX_STEPS || game->finished ? 0
                      : shakes                             ? SHAKE_TICK_MS
                                                           : IDLE_TICK_MS;
        if (game_wait(game, STDIN_FILENO, most_ms) & (POLLHUP | POLLERR | POLLNVAL))
            return;
        /* Keys typed ahead of the greeting wait for the menus that they are meant for. */
        if (game->hello || game->offline || game->overdue)
            read_keys(screen);
    }
}
