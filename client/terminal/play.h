/* The terminal client: a full-screen game on a terminal, lines of text anywhere else. */
#ifndef ONCEMORE_TERMINAL_PLAY_H
#define ONCEMORE_TERMINAL_PLAY_H

#include "client/terminal/game/settings.h"

/* False if the game could not start or go on; `error` then says why. */
bool terminal_play(const play_settings *settings, char error[LINK_ERROR_BYTES]);

#endif
