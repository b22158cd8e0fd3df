/* `oncemore play` in a tmux window, on the fixture's own tmux server. */
#ifndef ONCEMORE_TESTS_TERMINAL_WINDOW_H
#define ONCEMORE_TESTS_TERMINAL_WINDOW_H

#include "tests/terminal/fixture.h"

typedef struct window {
    fixture *fixture;
    const char *name;
} window;

/* An 80x24 window. `variables` are NAME=value words for the game; they may be NULL. After the game
 * it prints "status N", then "terminal restored" if the terminal's modes are as they were. */
window window_open(fixture *fixture, const char *name, const char *const *variables,
                   const char *const *arguments);

/* Runs a tmux command on the window and gives its output, which lasts until the next. */
const char *window_tmux(window window, const char *command, const char *const *arguments);

#define PRESS(window, ...) window_tmux(window, "send-keys", WORDS(__VA_ARGS__))

void window_resize(window window, const char *columns, const char *rows);

/* Waits until the screen holds all of these at once, and gives it. One that starts with `!` must be
 * absent. */
const char *window_expect(window window, const char *const *texts);
#define EXPECT(window, ...) window_expect(window, WORDS(__VA_ARGS__))

/* The screen with its escape sequences. */
const char *window_styled(window window);

pid_t window_game(window window);

void window_command(window player, const char *command);
window window_open_as(fixture *fixture, const char *name, const char *hero, const char *address);

/* Alone in a battle, without bots: as the Mage of the test pack, or the Knight of the epic one. */
window window_start_battle(fixture *fixture, const char *const *variables, const char *name,
                           const char *start);
window window_start_epic(fixture *fixture, const char *start);

/* Makes the winning move, and closes the result. */
void window_win(window player, const char *command);

/* Ada hosts as the Mage and Bo joins by her link as the Gambler. */
void window_gather(fixture *fixture, window *ada, window *bo);
void window_gather_with(fixture *fixture, const char *const *flags, window *ada, window *bo);

#endif
