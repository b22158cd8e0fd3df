#include "client/terminal/screen/canvas.h"

#include <curses.h>
#include <stdlib.h>

enum { NO_COLOUR = -1 };

/* Without colour, the attributes alone still tell labels from text. */
static const struct {
    short colour;
    attr_t attributes;
} styles[STYLE_COUNT] = {
    [0x00] = {NO_COLOUR, A_NORMAL},
    [0x01] = {NO_COLOUR, A_NORMAL},
    [0x02] = {NO_COLOUR, A_DIM},
    [0x03] = {NO_COLOUR, A_BOLD},
    [0x04] = {COLOR_GREEN, A_NORMAL},
    [0x05] = {COLOR_RED, A_NORMAL},
    [0x06] = {COLOR_YELLOW, A_NORMAL},
    [0x0e] = {COLOR_BLUE, A_BOLD},
    [0x0f] = {COLOR_CYAN, A_NORMAL},
    [0x10] = {COLOR_MAGENTA, A_NORMAL},
    [0x11] = {COLOR_YELLOW, A_BOLD},
    [0x12] = {COLOR_CYAN, A_BOLD},
    [0x13] = {COLOR_YELLOW, A_BOLD | A_REVERSE},
    [0x14] = {COLOR_RED, A_BOLD | A_REVERSE},
    [0x15] = {COLOR_MAGENTA, A_BOLD | A_REVERSE},
    [0x16] = {COLOR_CYAN, A_BOLD | A_REVERSE},
    [0x17] = {COLOR_GREEN, A_BOLD | A_REVERSE},
    [0x18] = {COLOR_WHITE, A_NORMAL},
};

static int clamp(int value, int most)
{
    return value < 0 ? 0 : value < most ? value : most;
}

area area_take_top(area *from, int rows)
{
    area part = {from->top, from->left, clamp(rows, from->rows), from->columns};
    from->top += part.rows;
    from->rows -= part.rows;
    return part;
}

area area_take_bottom(area *from, int rows)
{
    rows = clamp(rows, from->rows);
    from->rows -= rows;
    return (area){from->top + from->rows, from->left, rows, from->columns};
}

area area_take_left(area *from, int columns)
{
    area part = {from->top, from->left, from->rows, clamp(columns, from->columns)};
    from->left += part.columns;
    from->columns -= part.columns;
    return part;
}

area area_inset(area whole, int columns)
{
    columns = clamp(columns, whole.columns / 2);
    return (area){whole.top, whole.left + columns, whole.rows, whole.columns - 2 * columns};
}

void canvas_start_colours(void)
{
    const char *refusal = getenv("NO_COLOR");
    if ((refusal && *refusal) || !has_colors() || start_color() == ERR)
        return;
    short ground = use_default_colors() == OK ? -1 : COLOR_BLACK;
    for (short colour = COLOR_RED; colour <= COLOR_CYAN; colour++)
        init_pair(colour, colour, ground);
    init_pair(COLOR_WHITE, COLOR_WHITE, COLOR_BLACK);
}

static void set_style(char style)
{
    short colour = styles[(unsigned char)style].colour;
    attr_set(styles[(unsigned char)style].attributes, COLORS && colour > 0 ? colour : 0, NULL);
}

void canvas_text(area area, int row, const char *text)
{
    if (row < 0 || row >= area.rows || move(area.top + row, area.left) == ERR)
        return;
    buffer cut = {0};
    text_add_cut(&cut, text, area.columns);
    bool has_base = false; /* a combining mark needs a character of this text to sit on */
    for (const char *at = buffer_text(&cut); *at;) {
        glyph next = text_glyph(at);
        has_base |= next.width > 0;
        if (next.style)
            set_style(next.style);
        else if (next.shown && has_base)
            addnwstr(&next.shown, 1);
        at += next.size;
    }
    set_style(*PLAIN);
    buffer_free(&cut);
}

void canvas_centred(area area, int row, const char *text)
{
    area_take_left(&area, (area.columns - text_width(text)) / 2);
    canvas_text(area, row, text);
}

void canvas_rule(area area, const char *title)
{
    buffer rule = {0};
    int used = 0;
    if (*title) {
        buffer_add_text(&rule, DIM "─ " BOLD);
        used = 3 + text_add_cut(&rule, title, area.columns - 3);
        buffer_add_text(&rule, PLAIN " ");
    }
    buffer_add_text(&rule, DIM);
    text_add_repeated(&rule, "─", area.columns - used);
    canvas_text(area, 0, buffer_text(&rule));
    buffer_free(&rule);
}

void canvas_divider(area area)
{
    for (int row = 0; row < area.rows; row++)
        canvas_text(area, row, row ? DIM "│" : DIM "┬");
}

void canvas_highlight(area area, int row)
{
    if (row >= 0 && row < area.rows && area.columns > 0)
        mvchgat(area.top + row, area.left, area.columns, A_REVERSE, 0, NULL);
}

void canvas_paragraphs(area area, int skip, const char *text)
{
    text_wrap wrap = {.rest = text};
    buffer line = {0};
    for (int row = -skip; row < area.rows && text_next_row(&wrap, area.columns, &line); row++)
        canvas_text(area, row, line.data);
    buffer_free(&line);
}
