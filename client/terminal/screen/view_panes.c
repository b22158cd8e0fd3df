/* The menu, the log and the help. */
#include "client/terminal/command/command.h"
#include "client/terminal/screen/view.h"

enum { WIDEST_ENTRY = 44 };

static void draw_entry(const screen *screen, area pane, int row, int index)
{
    const menu_entry *entry = &screen->menu.entries[index];
    bool current = index == screen->cursor;
    buffer line = {0}, note = {0};
    int note_width = text_add_cut(&note, text_of(&entry->note), pane.columns * 3 / 5);
    buffer_add_text(&line, current ? "▶" : " ");
    if (index < 9)
        buffer_add_format(&line, DIM "%d ", index + 1);
    else
        buffer_add_text(&line, "  ");
    buffer_add_text(&line, entry->blocked ? DIM "×" : PLAIN);
    int label_width = pane.columns - 5 - note_width - (entry->blocked != NULL);
    text_add_cell(&line, text_of(&entry->label), label_width);
    buffer_add_format(&line, " %s", buffer_text(&note));
    canvas_text(pane, row, buffer_text(&line));
    pane.columns--;
    if (current)
        canvas_highlight(pane, row);
    buffer_free(&line);
    buffer_free(&note);
}

void view_menu(const screen *screen, area pane)
{
    const menu *menu = &screen->menu;
    if (!menu->count) {
        canvas_paragraphs(area_inset(pane, 1), 0, menu->empty);
        return;
    }
    pane = area_take_left(&pane, WIDEST_ENTRY);
    int first = screen->cursor - pane.rows / 2;
    first = first > menu->count - pane.rows ? menu->count - pane.rows : first;
    first = first < 0 ? 0 : first;
    for (int row = 0; row < pane.rows && first + row < menu->count; row++)
        draw_entry(screen, pane, row, first + row);
    area_take_left(&pane, pane.columns - 1);
    if (first > 0)
        canvas_text(pane, 0, ACCENT "↑");
    if (first + pane.rows < menu->count)
        canvas_text(pane, pane.rows - 1, ACCENT "↓");
}

/* Counts the rows of the lines from `from` on, but stops once there are `enough`. */
static int count_rows(const logbook *logbook, size_t from, int columns, int enough)
{
    int rows = 0;
    from = from < logbook_first(logbook) ? logbook_first(logbook) : from;
    for (size_t line = logbook->count; line > from && rows < enough; line--)
        rows += text_row_count(logbook_line(logbook, line - 1), columns);
    return rows;
}

void view_log(screen *screen, area pane)
{
    const logbook *logbook = &screen->game->logbook;
    area rule = area_take_top(&pane, 1);
    pane = area_inset(pane, 1);
    /* A reader who has scrolled back stays where they are as lines arrive. */
    if (screen->log_scroll)
        screen->log_scroll += count_rows(logbook, screen->log_count, pane.columns, INT32_MAX);
    screen->log_count = logbook->count;
    int rows = count_rows(logbook, 0, pane.columns, pane.rows + screen->log_scroll);
    if (screen->log_scroll > rows - pane.rows)
        screen->log_scroll = rows > pane.rows ? rows - pane.rows : 0;
    canvas_rule(rule, screen->log_scroll ? "Log " YELLOW "(earlier; PgDn for the latest)" : "Log");
    int bottom = (rows < pane.rows ? rows : pane.rows) + screen->log_scroll;
    for (size_t line = logbook->count; line > logbook_first(logbook) && bottom > 0; line--) {
        const char *text = logbook_line(logbook, line - 1);
        bottom -= text_row_count(text, pane.columns);
        if (bottom < pane.rows)
            canvas_paragraphs(pane, -bottom, text);
    }
}

static const char *const help_paragraphs[] = {
    ACCENT "How to win" PLAIN "\n"
           "Hit a foe with an element that it is " ON_YELLOW "WEAK" PLAIN " to, and it goes "
           "" ON_MAGENTA "DOWN" PLAIN " and loses its turn, while you act " ON_CYAN
           "ONCE MORE" PLAIN
           ", or pass that baton to a friend. When every foe is down, strike all-out together. "
           "Foes can knock you down too. Hits also fill a buildup bar for their element; a full "
           "one overloads. Each roll of the Dice adds crit chance until a " ON_RED "CRITICAL" PLAIN
           " spends it, and rolling never costs your turn.\n\n",
    ACCENT "Keys\n",
    CYAN "  ↑ ↓ j k    " PLAIN "Move                    " CYAN "d   " PLAIN
         "Roll Dice, on anyone's turn\n",
    CYAN "  Enter 1-9  " PLAIN "Choose                  " CYAN "g   " PLAIN
         "Give Dice stacks to an ally\n",
    CYAN "  Esc        " PLAIN "Back                    " CYAN "i   " PLAIN
         "Inspect foes and heroes\n",
    CYAN "  Space      " PLAIN "Skip the shots          " CYAN "b   " PLAIN "Equipment and bag\n",
    CYAN "  f          " PLAIN "Change their speed      " CYAN "a   " PLAIN
         "Let the bot play, or take over\n",
    CYAN "  PgUp PgDn  " PLAIN "Scroll the log          " CYAN "t   " PLAIN "Chat\n",
    CYAN "  l          " PLAIN "The whole log           " CYAN "m   " PLAIN
         "Room: people, replays, leave\n",
    CYAN "  /          " PLAIN "Type a command          " CYAN "p   " PLAIN "Pause (host)\n",
    CYAN "  u n        " PLAIN "Guard; pass the baton   " CYAN "o   " PLAIN "All-out attack\n",
    CYAN "  Ctrl-L     " PLAIN "Redraw                  " CYAN "q   " PLAIN
         "Quit; your seat is kept\n",
    "\n" ACCENT "Commands" PLAIN ", after /\n",
    NULL,
};

void view_text(screen *screen, area page, const char *text)
{
    int last = text_row_count(text, page.columns) - page.rows;
    if (screen->text_scroll > last)
        screen->text_scroll = last > 0 ? last + 1 : 0;
    if (screen->text_scroll < last)
        canvas_text(area_take_bottom(&page, 1), 0, ACCENT "PgDn" DIM " for more");
    canvas_paragraphs(page, screen->text_scroll, text);
}

void view_help(screen *screen, area page)
{
    buffer text = {0};
    for (const char *const *paragraph = help_paragraphs; *paragraph; paragraph++)
        buffer_add_text(&text, *paragraph);
    command_add_help(&text);
    canvas_rule(area_take_top(&page, 1), "Help");
    page = area_inset(page, 1);
    view_text(screen, area_take_left(&page, 78), buffer_text(&text));
    buffer_free(&text);
}
