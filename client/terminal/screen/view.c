/* The frame of every screen: header, body, a few lines of detail, and the keys. */
#include <curses.h>

#include "client/terminal/screen/view.h"

enum {
    LEAST_COLUMNS = 40,
    LEAST_ROWS = 12,
    MOST_COLUMNS = 200,
    SIDE_LOG_FROM_COLUMNS = 140,
    MENU_COLUMNS = 32,
    PROMPT_COLUMNS = 64,
    ROOMY_PANEL_ROWS = 9,
    NOTICE_MS = 8000,
};

static bool has_notice(const game *game)
{
    return game->notice.length && (!game->seated || link_now_ms() - game->notice_at_ms < NOTICE_MS);
}

static void draw_detail(const screen *screen, area area)
{
    const game *game = screen->game;
    bool hides_log = game->seated && (screen->menu.has_cards || screen_shows_result(screen));
    const menu_entry *entry =
        screen->menu.has_cards || game->prompt.question ? NULL : screen_entry(screen);
    buffer text = {0};
    if (has_notice(game)) {
        buffer_add_format(&text, GOLD "%s", text_of(&game->notice));
    } else if (game->offline) {
        buffer_add_format(&text, YELLOW "Trying again: %s.", game->session.problem);
    } else if (hides_log && link_now_ms() - game->chat_at_ms < NOTICE_MS) {
        buffer_add_text(&text, text_of(&game->last_chat));
    } else if (entry) {
        if (entry->blocked)
            buffer_add_format(&text, RED "Blocked: %s " PLAIN, entry->blocked);
        buffer_add_text(&text, text_of(&entry->detail));
    }
    if (area.rows == 1)
        canvas_text(area, 0, buffer_text(&text));
    else if (game->seated || text_width(buffer_text(&text)) > area.columns)
        canvas_paragraphs(area, 0, buffer_text(&text));
    else
        canvas_centred(area, 0, text.data);
    buffer_free(&text);
}

static int menu_columns(area body)
{
    int columns = body.columns >= 100 ? MENU_COLUMNS + 6 : MENU_COLUMNS;
    return columns < body.columns / 2 ? columns : body.columns / 2;
}

static void draw_menu_pane(const screen *screen, area pane)
{
    canvas_rule(area_take_top(&pane, 1), text_of(&screen->menu.title));
    view_menu(screen, pane);
}

static void draw_cards(screen *screen, area body)
{
    draw_detail(screen, area_inset(area_take_bottom(&body, 2), 1));
    const menu_entry *entry = screen_entry(screen);
    if (entry) {
        draw_menu_pane(screen, area_take_left(&body, menu_columns(body)));
        canvas_divider(area_take_left(&body, 1));
    }
    canvas_rule(area_take_top(&body, 1), entry ? "" : text_of(&screen->menu.title));
    view_text(screen, entry ? area_inset(body, 1) : body,
              entry ? text_of(&entry->detail) : screen->menu.empty);
}

/* A question takes the menu's place, and `prompt_row` moves there. */
static void draw_title(const screen *screen, area body, area *prompt_row)
{
    area detail = area_take_bottom(&body, 2);
    view_logo(screen, &body);
    if (screen->game->menu == MENU_CONFIRM)
        canvas_centred(area_take_top(&body, 1), 0, text_of(&screen->menu.title));
    int used = screen->game->prompt.question ? 1 : screen->menu.count;
    if (body.rows > used + 1)
        detail.top = body.top + used + 1;
    if (screen->game->prompt.question)
        *prompt_row = area_inset(body, (body.columns - PROMPT_COLUMNS) / 2);
    else
        view_menu(screen, area_inset(body, (body.columns - MENU_COLUMNS - 4) / 2));
    draw_detail(screen, area_inset(detail, 1));
}

static void draw_result(screen *screen, area body)
{
    draw_detail(screen, area_inset(area_take_bottom(&body, 1), 1));
    view_result(screen, &body);
    if (body.rows > ROOMY_PANEL_ROWS)
        view_log(screen, body);
}

static void draw_room(screen *screen, area body)
{
    bool has_side_log = body.columns >= SIDE_LOG_FROM_COLUMNS;
    if (has_side_log) {
        area side = body;
        body = area_take_left(&side, body.columns * 13 / 20);
        canvas_divider(area_take_left(&side, 1));
        view_log(screen, side);
    }
    if (screen_shows_battle(screen))
        view_battle(screen, &body);
    else
        view_lobby(screen, &body);
    draw_detail(screen, area_inset(area_take_bottom(&body, body.rows > 6 ? 2 : 1), 1));
    if (body.rows > ROOMY_PANEL_ROWS)
        canvas_rule(area_take_bottom(&body, 1), "");
    if (has_side_log) {
        draw_menu_pane(screen, body);
        return;
    }
    draw_menu_pane(screen, area_take_left(&body, menu_columns(body)));
    canvas_divider(area_take_left(&body, 1));
    view_log(screen, body);
}

static void draw_frame(screen *screen, area body)
{
    area footer = area_inset(area_take_bottom(&body, 1), 1), prompt_row = footer;
    view_header(screen, &body);
    screen->page_rows = body.rows - 2;
    if (screen->page == PAGE_HELP)
        view_help(screen, body);
    else if (screen->page == PAGE_LOG)
        view_log(screen, body);
    else if (screen->menu.has_cards)
        draw_cards(screen, body);
    else if (screen_shows_result(screen) && screen->game->menu == MENU_MAIN)
        draw_result(screen, body);
    else if (screen->game->seated)
        draw_room(screen, body);
    else
        draw_title(screen, body, &prompt_row);
    if (!screen->game->prompt.question || prompt_row.top != footer.top)
        view_keys(screen, footer);
    if (screen->game->prompt.question)
        view_prompt(screen, prompt_row);
}

void view_draw(screen *screen)
{
    area whole = area_inset((area){0, 0, LINES, COLS}, (COLS - MOST_COLUMNS) / 2);
    erase();
    if (COLS < LEAST_COLUMNS || LINES < LEAST_ROWS)
        canvas_paragraphs(whole, 0, "The window is too small. The game likes 80x24.");
    else
        draw_frame(screen, whole);
    curs_set(screen->game->prompt.question != NULL);
    refresh();
}
