/* Styled text on the curses window. Whatever falls outside its area is left out. */
#ifndef ONCEMORE_TERMINAL_CANVAS_H
#define ONCEMORE_TERMINAL_CANVAS_H

#include "client/terminal/text/text.h"

typedef struct area {
    int top, left, rows, columns;
} area;

/* Splits rows off the top or the bottom of `from`, as many as it has. */
area area_take_top(area *from, int rows);
area area_take_bottom(area *from, int rows);
area area_take_left(area *from, int columns);
area area_inset(area whole, int columns);

void canvas_start_colours(void);

/* One row of the area. */
void canvas_text(area area, int row, const char *text);
void canvas_centred(area area, int row, const char *text);
void canvas_rule(area area, const char *title);
void canvas_divider(area area);

/* Shows the row in reverse, as the cursor of a list. */
void canvas_highlight(area area, int row);

/* Wraps the text and starts at its row `skip`, which may be negative. */
void canvas_paragraphs(area area, int skip, const char *text);

#endif
