/* What the full screen remembers between frames: its page, its menu and the cursor. */
#ifndef ONCEMORE_TERMINAL_SCREEN_STATE_H
#define ONCEMORE_TERMINAL_SCREEN_STATE_H

#include "client/terminal/menu/menu.h"

typedef enum screen_page { PAGE_GAME, PAGE_HELP, PAGE_LOG } screen_page;

typedef struct screen {
    void *terminal;
    game *game;
    screen_page page;
    menu menu;      /* as it is drawn, so that a key means what the player sees */
    int menu_place; /* which one that is */
    int cursor;     /* -1 for none */
    int turn_cursors[MAX_SEATS];
    int log_scroll, text_scroll, page_rows; /* in rows */
    size_t log_count;                       /* lines that the log had when it was last drawn */
    unsigned results_seen;
    int spent_key; /* the last key, if it did something that it should not do twice */
    int64_t spent_at_ms;
    buffer typed;
} screen;

/* Builds the menu afresh. */
void screen_refresh(screen *screen);

/* The entry under the cursor, or NULL. */
const menu_entry *screen_entry(const screen *screen);

/* The battle is on screen while its last shots play, and then its result is. */
bool screen_shows_battle(const screen *screen);
bool screen_shows_result(const screen *screen);

/* Not at once: an Enter that was meant to skip shots must not skip the rewards. */
bool screen_may_close_result(const screen *screen);

#endif
