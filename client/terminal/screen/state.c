#include "client/terminal/screen/state.h"

/* A result that hides the next battle closes by itself, since that battle's clock is running. */
enum { RESULT_HOLD_MS = 600, OVERTAKEN_RESULT_MS = 8000 };

/* Beyond the kinds of menu: MENU_MAIN is three different ones. */
enum { PLACE_TITLE = MENU_KIND_COUNT, PLACE_LOBBY, PLACE_TURN, PLACE_NONE };

const menu_entry *screen_entry(const screen *screen)
{
    bool exists = screen->cursor >= 0 && screen->cursor < screen->menu.count;
    return exists ? &screen->menu.entries[screen->cursor] : NULL;
}

bool screen_shows_result(const screen *screen)
{
    const game *game = screen->game;
    return game->playback.ended && screen->results_seen != game->playback.battles_ended;
}

bool screen_may_close_result(const screen *screen)
{
    return screen_shows_result(screen) && screen->game->menu == MENU_MAIN &&
           link_now_ms() - screen->game->playback.ended_at_ms >= RESULT_HOLD_MS;
}

bool screen_shows_battle(const screen *screen)
{
    const game *game = screen->game;
    return game_in_battle(game) || playback_is_busy(&game->playback) || screen_shows_result(screen);
}

static int find_place(const screen *screen)
{
    const game *game = screen->game;
    if (game->menu != MENU_MAIN)
        return (int)game->menu;
    if (playback_is_busy(&game->playback) || screen_shows_result(screen) ||
        game_awaits(game, "battle.act") || game_awaits(game, "battle.start") ||
        game_awaits(game, "journey.start"))
        return PLACE_NONE;
    return !game->seated ? PLACE_TITLE : game_in_battle(game) ? PLACE_TURN : PLACE_LOBBY;
}

/* Entries come and go as the room changes, and the cursor must not end up on a stranger. */
static int follow_cursor(const screen *screen, const menu *next)
{
    const menu_entry *old = screen_entry(screen);
    if (!old)
        return -1;
    int nearest = screen->cursor < next->count ? screen->cursor : next->count - 1;
    if (!old->command.length || next->keeps_place)
        return nearest;
    for (int i = 0; i < next->count; i++)
        if (strcmp(text_of(&next->entries[i].command), text_of(&old->command)) == 0)
            return i;
    return next->has_cards ? nearest : next->preferred;
}

/* NULL unless this is the whole menu of a turn, whose topic is its hero's seat. */
static int *turn_cursor(screen *screen, int place, const menu *menu)
{
    bool is_turn = place == PLACE_TURN && menu->topic >= 0 && menu->topic < MAX_SEATS;
    return is_turn ? &screen->turn_cursors[menu->topic] : NULL;
}

/* The cursor of a hero's turn stays on their last choice, which is often the next one too. */
void screen_refresh(screen *screen)
{
    game *game = screen->game;
    if (!game->seated ||
        (game_in_battle(game) && link_now_ms() - game->playback.ended_at_ms > OVERTAKEN_RESULT_MS))
        screen->results_seen = game->playback.battles_ended;
    int *left = turn_cursor(screen, screen->menu_place, &screen->menu);
    if (left && screen_entry(screen))
        *left = screen->cursor;
    int place = find_place(screen);
    if (place == PLACE_LOBBY)
        memset(screen->turn_cursors, 0, sizeof screen->turn_cursors);
    menu next = {.empty = ""};
    if (place != PLACE_NONE)
        menu_build(&next, game);
    const int *resumed = turn_cursor(screen, place, &next);
    if (place == screen->menu_place && next.topic == screen->menu.topic && screen->menu.count)
        screen->cursor = follow_cursor(screen, &next);
    else if (resumed && *resumed < next.count)
        screen->cursor = *resumed;
    else
        screen->cursor = next.preferred;
    if (place != screen->menu_place && screen->page == PAGE_GAME)
        screen->text_scroll = 0;
    menu_free(&screen->menu);
    screen->menu = next;
    screen->menu_place = place;
    if (game->menu == MENU_BAG && screen_entry(screen) && screen_entry(screen)->name)
        text_set(&game->sheets.wanted, screen_entry(screen)->name);
}
