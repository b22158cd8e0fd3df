/* Everything a player can do is a line of text: typed, piped in, or held by a menu entry. */
#ifndef ONCEMORE_TERMINAL_COMMAND_H
#define ONCEMORE_TERMINAL_COMMAND_H

#include "client/terminal/game/game.h"

void command_run(game *game, const char *line);

/* Completes the open prompt's command. */
void command_answer(game *game, const char *answer);

void command_add_help(buffer *out);

#endif
