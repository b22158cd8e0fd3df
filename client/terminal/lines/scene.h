/* What the plain interface prints, as styled text. */
#ifndef ONCEMORE_TERMINAL_LINES_SCENE_H
#define ONCEMORE_TERMINAL_LINES_SCENE_H

#include "client/terminal/menu/menu.h"

void lines_add_scene(buffer *out, const game *game);
void lines_add_menu(buffer *out, const menu *menu);
void lines_add_help(buffer *out);

#endif
