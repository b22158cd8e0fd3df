/* The full-screen interface. */
#ifndef ONCEMORE_TERMINAL_SCREEN_H
#define ONCEMORE_TERMINAL_SCREEN_H

#include "client/terminal/canvas.h"
#include "client/terminal/menu.h"

typedef enum screen_page { PAGE_GAME, PAGE_HELP, PAGE_LOG } screen_page;

typedef struct screen {
    void *terminal;
    game *game;
    screen_page page;
    menu menu;      /* as it is drawn, so that a key means what the player sees */
    int menu_place; /* which one that is */
    int cursor, turn_cursor;
    int log_scroll, help_scroll, page_rows; /* in rows */
    size_t log_count;                       /* lines that the log had when it was last drawn */
    unsigned results_seen;
    buffer typed;
} screen;

/* False if the terminal cannot do it. */
bool screen_open(screen *screen);
void screen_run(screen *screen, game *game);
void screen_close(screen *screen);

/* The battle is on screen while its last shots play, and then its result is. */
bool screen_shows_battle(const screen *screen);
bool screen_shows_result(const screen *screen);

/* Not at once: an Enter that was meant to skip shots must not skip the rewards. */
bool screen_may_close_result(const screen *screen);

/* A character, or one of curses' KEY_ codes negated. */
void screen_press(screen *screen, int key);

void view_draw(screen *screen);

/* These draw at the top of `body` and leave in it what they did not use. */
void view_battle(const screen *screen, area *body);
void view_lobby(const screen *screen, area *body);
void view_result(const screen *screen, area *body);
void view_logo(const screen *screen, area *body);

void view_menu(const screen *screen, area area);
void view_log(screen *screen, area area);
void view_help(screen *screen, area area);

#endif
