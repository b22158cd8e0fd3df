#include "client/terminal/play.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/terminal/game/entry.h"
#include "client/terminal/game/signals.h"
#include "client/terminal/lines/lines.h"
#include "client/terminal/screen/screen.h"
#include "common/text/alloc.h"

static void choose_locale(void)
{
    const char *locale = setlocale(LC_CTYPE, "");
    /* A script with no locale is better served by UTF-8 than by question marks. */
    if ((!locale || strcmp(locale, "C") == 0) && !isatty(STDOUT_FILENO))
        setlocale(LC_CTYPE, "C.UTF-8");
}

bool terminal_play(const play_settings *settings, char error[LINK_ERROR_BYTES])
{
    choose_locale();
    signals_catch();
    screen screen;
    bool full_screen =
        !settings->plain && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && screen_open(&screen);
    game *game = alloc_zeroed(1, sizeof *game);
    game_start(game, settings, full_screen);
    if (settings->address)
        entry_follow_link(game, settings->address, settings->spectate, true);
    if (full_screen) {
        screen_run(&screen, game);
        screen_close(&screen);
    } else {
        lines_run(game);
    }
    snprintf(error, LINK_ERROR_BYTES, "%s", game->failure);
    game_free(game);
    free(game);
    signals_deliver();
    return !*error;
}
