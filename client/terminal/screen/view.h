/* Drawing. view.c makes the frame, and fills it with the rest. */
#ifndef ONCEMORE_TERMINAL_VIEW_H
#define ONCEMORE_TERMINAL_VIEW_H

#include "client/terminal/screen/canvas.h"
#include "client/terminal/screen/state.h"

void view_draw(screen *screen);

/* These draw at the top of `body` and leave in it what they did not use. */
void view_battle(const screen *screen, area *body);
void view_lobby(const screen *screen, area *body);
void view_result(const screen *screen, area *body);
void view_logo(const screen *screen, area *body);

void view_header(const screen *screen, area *body);
void view_keys(const screen *screen, area footer);
void view_prompt(const screen *screen, area row);

void view_menu(const screen *screen, area area);
void view_log(screen *screen, area area);
void view_help(screen *screen, area area);

/* Scrolled by `text_scroll`. */
void view_text(screen *screen, area area, const char *text);

#endif
