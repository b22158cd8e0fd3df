/* The top and the bottom row: where the game stands, and which keys work. */
#include "client/terminal/screen/view.h"
#include "client/terminal/text/describe.h"
#include "common/text/utf8.h"

enum { HURRY_SECONDS = 10, SHARING_TIER = 3, ANNOUNCEMENT_MS = 30000 };

static void add_conditions(buffer *out, const game *game)
{
    const cJSON *room = game_room(game);
    int seconds = game_seconds_left(game);
    if (game->offline)
        buffer_add_text(out, ON_RED " RECONNECTING " PLAIN " ");
    if (game->overdue)
        buffer_add_text(out, ON_RED " NO ANSWER " PLAIN " ");
    if (game_is_on_auto(game))
        buffer_add_text(out, ON_YELLOW " AUTO " PLAIN " ");
    if (json_get_bool(room, "paused"))
        buffer_add_text(out, ON_YELLOW " PAUSED " PLAIN " ");
    if (seconds >= 0 && !game->offline)
        buffer_add_format(out, "%s%d:%02d" PLAIN "  ", seconds <= HURRY_SECONDS ? ON_RED : BOLD,
                          seconds / 60, seconds % 60);
    if (dump_int(room, "spectators", 0) > 0)
        buffer_add_format(out, DIM "%d watching  ", dump_int(room, "spectators", 0));
    if (json_get_bool(room, "locked"))
        buffer_add_text(out, YELLOW "locked  ");
    if (json_get_bool(room, "public"))
        buffer_add_text(out, GREEN "public  ");
    if (room && !game->session.private)
        buffer_add_format(out, DIM "Room " BOLD "%s ", json_get_text(room, "code"));
}

static void draw_announcement(const game *game, area *body)
{
    if (!game->announcement.length || link_now_ms() - game->announced_at_ms > ANNOUNCEMENT_MS)
        return;
    const char *text = text_of(&game->announcement);
    canvas_paragraphs(area_take_top(body, text_width(text) > body->columns ? 2 : 1), 0, text);
}

void view_header(const screen *screen, area *body)
{
    const game *game = screen->game;
    area header = area_take_top(body, 1);
    draw_announcement(game, body);
    buffer left = {0}, right = {0};
    if (game->seated || screen->menu.has_cards || screen->page != PAGE_GAME) {
        buffer_add_text(&left, ON_CYAN " ");
        text_add_cut(&left, game_title(game), header.columns / 4);
        buffer_add_text(&left, " " PLAIN " ");
    }
    if (screen_shows_result(screen) && (game_in_battle(game) || game_seconds_left(game) >= 0)) {
        buffer_add_text(&left, game_in_battle(game) ? YELLOW "The next battle has begun"
                                                    : YELLOW "The next vote is open");
    } else if (screen_shows_battle(screen)) {
        buffer_add_format(&left, BOLD "Round %d" PLAIN "  ",
                          dump_int(game->playback.shown, "round", 1));
        describe_encounter(&left, game->playback.shown);
    } else if (game->seated) {
        buffer_add_text(&left, game->seat < 0        ? "Watching"
                               : game_is_match(game) ? "Match"
                                                     : "Between battles");
        if (*json_get_text(game_room(game), "plannedencounter") && !game_on_journey(game))
            buffer_add_format(&left, GOLD "  Next: %s",
                              term_at(game_room(game), "plannedencounter"));
        else if (dump_int(game_room(game), "planned", -1) >= 0 && !game_on_journey(game))
            buffer_add_format(&left, GOLD "  Next: powerlevel %d", game_powerlevel(game));
    }
    add_conditions(&right, game);
    area start = area_take_left(&header, header.columns - text_width(buffer_text(&right)) - 1);
    area_take_left(&header, 1);
    canvas_text(start, 0, buffer_text(&left));
    canvas_text(header, 0, right.data);
    buffer_free(&left);
    buffer_free(&right);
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
        add_key(out, screen_entry(screen) ? "Enter" : "1-9 ↑↓", "choose");
    else if (screen_may_close_result(screen))
        add_key(out, "Enter", "go on");
    else if (game->menu == MENU_MAIN && playback_is_busy(&game->playback))
        add_key(out, "Space", "skip");
    if (game->menu == MENU_MAIN && screen->menu.count && game_find_option(game, "guard", NULL) >= 0)
        add_key(out, "u", "guard");
    if (screen->menu.count > SHORT_MENU_ENTRIES)
        add_key(out, "s", "search");
    if (game->menu != MENU_MAIN || game_is_searching(game))
        add_key(out, "Esc", "back");
    int tier = dump_int(game_own_dice(game), "tier", -1);
    if (tier >= 0)
        add_key(out, "d", "roll");
    if (tier >= SHARING_TIER && game->menu == MENU_MAIN)
        add_key(out, "g", "give");
    if (game_in_battle(game) && game->menu == MENU_MAIN)
        add_key(out, "i", "inspect");
    if (game_is_on_auto(game))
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
void view_prompt(const screen *screen, area footer)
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

void view_keys(const screen *screen, area footer)
{
    buffer keys = {0};
    add_keys(&keys, screen);
    canvas_text(footer, 0, buffer_text(&keys));
    buffer_free(&keys);
}
