/* The plain interface: commands from standard input, lines of text to standard output. */
#ifndef ONCEMORE_TERMINAL_LINES_H
#define ONCEMORE_TERMINAL_LINES_H

#include "client/terminal/menu.h"

void lines_run(game *game);

/* What it prints, as styled text. */
void lines_add_scene(buffer *out, const game *game);
void lines_add_menu(buffer *out, const menu *menu);
void lines_add_help(buffer *out);

#endif
