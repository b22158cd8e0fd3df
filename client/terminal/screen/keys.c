#include "client/terminal/screen/keys.h"

#include <curses.h>

#include "client/terminal/command/command.h"
#include "common/text/utf8.h"
#include "protocol/limits.h"

enum { ESCAPE = 27, DELETE = 127, LOG_STEP = 4, MENU_STEP = 10, FAR = 1000000 };

/* The same key again within this time is a held key or a nervous finger. */
enum { REPEAT_MS = 350 };

#define CONTROL(letter) ((letter) - 'A' + 1)

static int normalise(int key)
{
    if (key == '\r' || key == -KEY_ENTER)
        return '\n';
    return key == -KEY_BACKSPACE || key == '\b' ? DELETE : key;
}

static void spend(screen *screen, int key)
{
    screen->spent_key = key;
    screen->spent_at_ms = link_now_ms();
}

static void erase_word(buffer *typed)
{
    while (typed->length && typed->data[typed->length - 1] == ' ')
        typed->length--;
    while (typed->length && typed->data[typed->length - 1] != ' ')
        typed->length--;
}

static void press_in_prompt(screen *screen, int key)
{
    buffer *typed = &screen->typed;
    size_t characters = utf8_count(buffer_text(typed));
    if (key == '\n') {
        bool is_guarded = screen->game->seated;
        if (!screen->spent_key) {
            command_answer(screen->game, typed->data);
            typed->length = 0;
        }
        spend(screen, is_guarded ? key : 0);
    } else if (key == ESCAPE) {
        screen->game->prompt.question = NULL;
        typed->length = 0;
    } else if (key == DELETE && characters) {
        typed->length = utf8_prefix(typed->data, characters - 1);
    } else if (key == CONTROL('U')) {
        typed->length = 0;
    } else if (key == CONTROL('W')) {
        erase_word(typed);
    } else if (key > 0 && !utf8_is_control((uint32_t)key) && characters < CHAT_MAX_CHARACTERS) {
        utf8_encode(typed, (uint32_t)key);
    }
    buffer_text(typed);
}

/* How far the key moves down a list or a page; 0 if it is not such a key. */
static int movement(int key, int page)
{
    switch (key) {
    case -KEY_UP:
    case 'k':
        return -1;
    case -KEY_DOWN:
    case 'j':
    case '\t':
        return 1;
    case -KEY_PPAGE:
        return -page;
    case -KEY_NPAGE:
        return page;
    case -KEY_HOME:
        return -FAR;
    case -KEY_END:
        return FAR;
    default:
        return 0;
    }
}

static void scroll_by(int *position, int rows)
{
    *position = *position + rows < 0 ? 0 : *position + rows > FAR ? FAR : *position + rows;
}

static void press_on_page(screen *screen, int key)
{
    int rows = key == ' ' ? screen->page_rows : movement(key, screen->page_rows);
    if (!rows) {
        screen->page = PAGE_GAME;
        screen->log_scroll = screen->text_scroll = 0;
    } else if (screen->page == PAGE_HELP) {
        scroll_by(&screen->text_scroll, rows);
    } else {
        scroll_by(&screen->log_scroll, -rows);
    }
}

/* A repeated key may skip shots, but it neither closes a result nor chooses what has replaced its
 * first choice. Only the title's menus, where nothing is at stake, can be typed ahead. */
static void go_on(screen *screen, int key)
{
    game *game = screen->game;
    int64_t requests = game->session.outbox.last_id;
    bool browses = false;
    screen->log_scroll = 0;
    if (game->menu == MENU_MAIN && screen_shows_result(screen)) {
        if (!screen->spent_key && screen_may_close_result(screen))
            screen->results_seen = game->playback.battles_ended;
    } else if (game->menu == MENU_MAIN && playback_is_busy(&game->playback)) {
        playback_skip(&game->playback, link_now_ms());
    } else if (!screen->spent_key && screen_entry(screen)) {
        browses = !game->seated;
        menu_choose(game, &screen->menu, screen->cursor, "");
    }
    spend(screen, browses && requests == game->session.outbox.last_id ? 0 : key);
}

static void move_cursor(screen *screen, int step)
{
    int count = screen->menu.count;
    if (step == -FAR || (step == 1 && screen->cursor < 0))
        screen->cursor = 0;
    else if (step == FAR || screen->cursor < 0)
        screen->cursor = count - 1;
    else if (step == 1 || step == -1)
        screen->cursor = (screen->cursor + step + count) % count;
    else
        scroll_by(&screen->cursor, step);
    screen->cursor = screen->cursor < count ? screen->cursor : count - 1;
    screen->text_scroll = 0;
}

static void press_in_menu(screen *screen, int key)
{
    int count = screen->menu.count, step = movement(key, MENU_STEP);
    if (key == '\n' || key == -KEY_RIGHT || (key == ' ' && !count)) {
        go_on(screen, key);
    } else if (key == ESCAPE || key == DELETE || key == -KEY_LEFT) {
        command_run(screen->game, "back");
        screen->log_scroll = 0;
    } else if (step && count) {
        move_cursor(screen, step);
    } else if (key >= '1' && key <= '9' && key - '1' < count) {
        screen->cursor = screen->spent_key ? screen->cursor : key - '1';
        if (!screen->menu.entries[key - '1'].is_final)
            go_on(screen, key);
    }
}

static const char *room_command(int key)
{
    static const struct {
        int key;
        const char *command;
    } keys[] = {{'d', "roll"},    {'g', "share"},     {'t', "say"},        {'i', "inspect"},
                {'a', "auto"},    {'m', "menu room"}, {'q', "menu leave"}, {'b', "bag"},
                {'p', "pause"},   {'u', "guard"},     {'n', "baton"},      {'o', "allout"},
                {'c', "command"}, {0, NULL}};
    int i = 0;
    while (keys[i].key && keys[i].key != key)
        i++;
    return keys[i].command;
}

static void change_speed(game *game)
{
    static const char *const names[SPEED_COUNT] = {"normal", "fast", "instant"};
    game->playback.speed = (game->playback.speed + 1) % SPEED_COUNT;
    game_notice(game, PLAIN "Battle speed: %s.", names[game->playback.speed]);
}

static void press_in_game(screen *screen, int key)
{
    game *game = screen->game;
    bool scrolls = (key == -KEY_PPAGE || key == -KEY_NPAGE) &&
                   (screen->menu.count <= SHORT_MENU_ENTRIES ||
                    (game->menu == MENU_BAG && !game_is_searching(game)));
    if (key == 'q' && (!game->seated || game->menu == MENU_LEAVE))
        game->finished = true;
    else if (game->seated && room_command(key))
        command_run(game, room_command(key));
    else if (key == '?' || key == 'h' || key == -KEY_F(1))
        game->wants_help = true;
    else if (key == '/' || key == ':')
        game_ask(game, "Command", "", "");
    else if (key == 's' && screen->menu.count)
        command_run(game, "find");
    else if (key == 'f')
        change_speed(game);
    else if (key == 'l' && game->seated)
        screen->page = PAGE_LOG;
    else if (scrolls && screen->menu.has_cards)
        scroll_by(&screen->text_scroll, movement(key, screen->page_rows / 2));
    else if (scrolls)
        scroll_by(&screen->log_scroll, -movement(key, LOG_STEP));
    else
        press_in_menu(screen, key);
}

void screen_press(screen *screen, int key)
{
    game *game = screen->game;
    key = normalise(key);
    if (key == -KEY_RESIZE || key == CONTROL('L')) {
        clearok(curscr, TRUE);
        return;
    }
    if (key != screen->spent_key || link_now_ms() - screen->spent_at_ms >= REPEAT_MS) {
        screen->spent_key = 0;
        buffer_free(&game->notice);
    }
    if (game->prompt.question) {
        press_in_prompt(screen, key);
    } else {
        screen->typed.length = 0;
        key = key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
        if (screen->page == PAGE_GAME)
            press_in_game(screen, key);
        else
            press_on_page(screen, key);
    }
    if (game->wants_help)
        screen->page = PAGE_HELP;
    game->wants_help = false;
}
