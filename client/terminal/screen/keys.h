/* What each key does. */
#ifndef ONCEMORE_TERMINAL_KEYS_H
#define ONCEMORE_TERMINAL_KEYS_H

#include "client/terminal/screen/state.h"

/* A character, or one of curses' KEY_ codes negated. */
void screen_press(screen *screen, int key);

#endif
