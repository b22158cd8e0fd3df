/* The frame of every screen: header, body, a few lines of detail, and the keys. */
#include <curses.h>

#include "client/terminal/describe.h"
#include "client/terminal/screen.h"
#include "common/text/utf8.h"

enum {
    LEAST_COLUMNS = 40,
    LEAST_ROWS = 12,
    MOST_COLUMNS = 200,
    SIDE_LOG_FROM_COLUMNS = 140,
    MENU_COLUMNS = 32,
    PROMPT_COLUMNS = 64,
    ROOMY_PANEL_ROWS = 9,
    NOTICE_MS = 8000,
    HURRY_SECONDS = 10,
    SHARING_TIER = 3,
};

static void add_conditions(buffer *out, const game *game)
{
    const cJSON *room = game_room(game);
    int seconds = game_seconds_left(game);
    if (game->offline)
        buffer_add_text(out, ON_RED " RECONNECTING " PLAIN " ");
    if (json_get_bool(room, "paused"))
        buffer_add_text(out, ON_YELLOW " PAUSED " PLAIN " ");
    if (seconds >= 0 && !game->offline)
        buffer_add_format(out, "%s%d:%02d" PLAIN "  ", seconds <= HURRY_SECONDS ? ON_RED : BOLD,
                          seconds / 60, seconds % 60);
    if (dump_int(room, "spectators", 0) > 0)
        buffer_add_format(out, DIM "%d watching  ", dump_int(room, "spectators", 0));
    if (json_get_bool(room, "locked"))
        buffer_add_text(out, YELLOW "locked  ");
    if (room && !game->session.private)
        buffer_add_format(out, DIM "Room " BOLD "%s ", json_get_text(room, "code"));
}

static void draw_header(const screen *screen, area header)
{
    const game *game = screen->game;
    buffer left = {0}, right = {0};
    if (game->seated || screen->menu.has_cards || screen->page != PAGE_GAME)
        buffer_add_text(&left, ON_CYAN " ONCEMORE " PLAIN " ");
    if (screen_shows_battle(screen)) {
        buffer_add_format(&left, BOLD "Round %d" PLAIN "  ",
                          dump_int(game->playback.shown, "round", 1));
        describe_encounter(&left, game->playback.shown);
    } else if (game->seated) {
        buffer_add_text(&left, game->seat < 0 ? "Watching" : "Between battles");
    }
    add_conditions(&right, game);
    area start = area_take_left(&header, header.columns - text_width(buffer_text(&right)) - 1);
    area_take_left(&header, 1);
    canvas_text(start, 0, buffer_text(&left));
    canvas_text(header, 0, right.data);
    buffer_free(&left);
    buffer_free(&right);
}

static const menu_entry *current_entry(const screen *screen)
{
    return screen->menu.count ? &screen->menu.entries[screen->cursor] : NULL;
}

static bool has_notice(const game *game)
{
    return game->notice.length && (!game->seated || link_now_ms() - game->notice_at_ms < NOTICE_MS);
}

static void draw_detail(const screen *screen, area area)
{
    const game *game = screen->game;
    bool hides_log = game->seated && (screen->menu.has_cards || screen_shows_result(screen));
    const menu_entry *entry =
        screen->menu.has_cards || game->prompt.question ? NULL : current_entry(screen);
    buffer text = {0};
    if (has_notice(game)) {
        buffer_add_format(&text, GOLD "%s", text_of(&game->notice));
    } else if (game->offline) {
        buffer_add_format(&text, YELLOW "Reconnecting: %s.", game->session.problem);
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

static void add_key(buffer *out, const char *key, const char *meaning)
{
    buffer_add_format(out, ACCENT "%s" DIM " %s  ", key, meaning);
}

static void add_keys(buffer *out, const screen *screen)
{
    const game *game = screen->game;
    if (game->prompt.question) {
        add_key(out, "Enter", "accept");
        add_key(out, "Esc", "cancel");
        return;
    }
    if (screen->page != PAGE_GAME) {
        add_key(out, "↑↓ PgUp PgDn", "scroll");
        add_key(out, "Esc", "back");
        return;
    }
    if (screen->menu.count)
        add_key(out, "Enter", "choose");
    else if (game->menu == MENU_MAIN && playback_is_busy(&game->playback))
        add_key(out, "Space", "skip");
    else if (screen_may_close_result(screen))
        add_key(out, "Enter", "go on");
    if (game->menu != MENU_MAIN)
        add_key(out, "Esc", "back");
    int tier = dump_int(game_own_dice(game), "tier", -1);
    if (tier >= 0)
        add_key(out, "d", "roll");
    if (tier >= SHARING_TIER && game->menu == MENU_MAIN)
        add_key(out, "g", "give");
    if (game_in_battle(game) && game->menu == MENU_MAIN)
        add_key(out, "i", "inspect");
    if (json_get_bool(game_own_seat(game), "auto"))
        add_key(out, "a", "take over");
    else if (game->seated)
        add_key(out, "t", "chat");
    if (game->seated)
        add_key(out, "m", "room");
    add_key(out, "?", "help");
    add_key(out, "q", "quit");
    out->length -= 2;
}

/* Shows the end of what is typed, and leaves the cursor after it. */
static void draw_prompt(const screen *screen, area footer)
{
    const prompt *prompt = &screen->game->prompt;
    buffer line = {0};
    buffer_add_format(&line, ACCENT "%s", prompt->question);
    if (prompt->fallback.length)
        buffer_add_format(&line, DIM " [%s]", text_of(&prompt->fallback));
    buffer_add_text(&line, ACCENT ": " PLAIN);
    int room = footer.columns - text_width(buffer_text(&line)) - 1;
    const char *typed = text_of(&screen->typed);
    for (int width = text_width(typed); *typed && width > room; typed += text_glyph(typed).size)
        width -= text_glyph(typed).width;
    if (prompt->secret)
        text_add_repeated(&line, "*", (int)utf8_count(typed));
    else
        buffer_add_text(&line, typed);
    canvas_text(footer, 0, buffer_text(&line));
    buffer_free(&line);
}

static void draw_footer(const screen *screen, area footer)
{
    buffer keys = {0};
    add_keys(&keys, screen);
    canvas_text(footer, 0, buffer_text(&keys));
    buffer_free(&keys);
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

static void draw_cards(const screen *screen, area body)
{
    draw_detail(screen, area_inset(area_take_bottom(&body, 2), 1));
    if (screen->menu.count) {
        draw_menu_pane(screen, area_take_left(&body, menu_columns(body)));
        canvas_divider(area_take_left(&body, 1));
        canvas_rule(area_take_top(&body, 1), "");
        canvas_paragraphs(area_inset(body, 1), 0, text_of(&current_entry(screen)->detail));
    } else {
        draw_menu_pane(screen, body);
    }
}

/* A question takes the menu's place, and `prompt_row` moves there. */
static void draw_title(const screen *screen, area body, area *prompt_row)
{
    area detail = area_take_bottom(&body, 2);
    view_logo(screen, &body);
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
    draw_header(screen, area_take_top(&body, 1));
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
        draw_footer(screen, footer);
    if (screen->game->prompt.question)
        draw_prompt(screen, prompt_row);
}

void view_draw(screen *screen)
{
    area whole = area_inset((area){0, 0, LINES, COLS}, (COLS - MOST_COLUMNS) / 2);
    erase();
    if (COLS < LEAST_COLUMNS || LINES < LEAST_ROWS)
        canvas_paragraphs(whole, 0, "The window is too small. Oncemore likes 80x24.");
    else
        draw_frame(screen, whole);
    curs_set(screen->game->prompt.question != NULL);
    refresh();
}
