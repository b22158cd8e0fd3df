/* The menu, the log and the help. */
#include "client/terminal/command/command.h"
#include "client/terminal/screen/view.h"
#include "client/terminal/text/terms.h"
#include "common/text/alloc.h"

enum { WIDEST_ENTRY = 44, KEY_COLUMNS = 11, MEANING_COLUMNS = 26 };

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

static void add_how_to_win(buffer *out)
{
    static const struct {
        mechanic mechanic;
        const char *text;
    } sentences[] = {
        {MECHANIC_ALWAYS, "Bring every foe down to 0 {HP}. An element that a foe is " ON_YELLOW
                          "WEAK" PLAIN " to does more damage."},
        {MECHANIC_KNOCKDOWN, "It also knocks the foe " ON_MAGENTA "DOWN" PLAIN
                             ", so that it loses its turn while you act " ON_CYAN "ONCE MORE" PLAIN
                             ". Foes can knock you down too."},
        {MECHANIC_TEAM_MOVES, "You can pass that baton to a friend, and when every foe is down, "
                              "strike all-out together."},
        {MECHANIC_BUILDUP, "Hits also fill a buildup bar for their element; a full one overloads."},
        {MECHANIC_DICE, "Each roll of the Dice adds crit chance until a " ON_RED "CRITICAL" PLAIN
                        " spends it, and rolling never costs your turn."},
    };
    buffer_add_text(out, ACCENT "How to win" PLAIN "\n");
    for (size_t i = 0; i < COUNT_OF(sentences); i++)
        if (game_has(sentences[i].mechanic))
            buffer_add_format(out, "%s%s", i ? " " : "", term(sentences[i].text));
}

static void add_keys(buffer *out)
{
    static const struct {
        const char *key, *meaning;
        mechanic mechanic;
    } keys[] = {
        {"↑ ↓ j k", "Move", MECHANIC_ALWAYS},
        {"Enter 1-9", "Choose", MECHANIC_ALWAYS},
        {"Esc", "Back", MECHANIC_ALWAYS},
        {"s", "Search the list", MECHANIC_ALWAYS},
        {"Space", "Skip the shots", MECHANIC_ALWAYS},
        {"f", "Change their speed", MECHANIC_ALWAYS},
        {"PgUp PgDn", "Scroll", MECHANIC_ALWAYS},
        {"l", "The whole log", MECHANIC_ALWAYS},
        {"i", "Inspect foes and heroes", MECHANIC_ALWAYS},
        {"b", "Equipment and bag", MECHANIC_ALWAYS},
        {"c", "Command the bots' heroes", MECHANIC_ALWAYS},
        {"a", "Auto, or take over", MECHANIC_ALWAYS},
        {"d", "Roll Dice, on any turn", MECHANIC_DICE},
        {"g", "Give stacks to an ally", MECHANIC_DICE},
        {"n", "Pass the baton", MECHANIC_TEAM_MOVES},
        {"o", "All-out attack", MECHANIC_TEAM_MOVES},
        {"u", "Guard", MECHANIC_GUARD},
        {"t", "Chat", MECHANIC_ALWAYS},
        {"m", "Room: people, replays", MECHANIC_ALWAYS},
        {"p", "Pause (host)", MECHANIC_ALWAYS},
        {"/", "Type a command", MECHANIC_ALWAYS},
        {"Ctrl-L", "Redraw", MECHANIC_ALWAYS},
        {"q", "Quit; your seat is kept", MECHANIC_ALWAYS},
    };
    buffer_add_text(out, "\n\n" ACCENT "Keys");
    for (size_t i = 0, column = 0; i < COUNT_OF(keys); i++) {
        if (!game_has(keys[i].mechanic))
            continue;
        buffer_add_text(out, column++ % 2 ? CYAN : "\n  " CYAN);
        text_add_cell(out, keys[i].key, KEY_COLUMNS);
        text_add_cell(out, keys[i].meaning, MEANING_COLUMNS);
    }
}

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
    add_how_to_win(&text);
    add_keys(&text);
    buffer_add_text(&text, "\n\n" ACCENT "Commands" PLAIN ", after /\n");
    command_add_help(&text);
    canvas_rule(area_take_top(&page, 1), "Help");
    page = area_inset(page, 1);
    view_text(screen, area_take_left(&page, 78), buffer_text(&text));
    buffer_free(&text);
}
