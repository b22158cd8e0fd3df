/* The full-screen interface. */
#ifndef ONCEMORE_TERMINAL_SCREEN_H
#define ONCEMORE_TERMINAL_SCREEN_H

#include "client/terminal/screen/state.h"

/* False if the terminal cannot do it. */
bool screen_open(screen *screen);
void screen_run(screen *screen, game *game);
void screen_close(screen *screen);

#endif
