/* `oncemore play` in a tmux window, on the stage's own tmux server. */
#ifndef ONCEMORE_TESTS_TERMINAL_WINDOW_H
#define ONCEMORE_TESTS_TERMINAL_WINDOW_H

#include "tests/terminal/stage.h"

typedef struct window {
    stage *stage;
    const char *name;
} window;

/* An 80x24 window. `variables` are NAME=value words for the game; they may be NULL. After the game
 * it prints "status N", then "terminal restored" if the terminal's modes are as they were. */
window window_open(stage *stage, const char *name, const char *const *variables,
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

#endif
