/* The plain interface: commands from standard input, lines of text to standard output. */
#ifndef ONCEMORE_TERMINAL_LINES_H
#define ONCEMORE_TERMINAL_LINES_H

#include "client/terminal/game/game.h"

void lines_run(game *game);

#endif
