/* The menus outside a room. */
#include <time.h>

#include "client/terminal/menu.h"

enum { SAVED_ON_TITLE = 2 };

static bool is_private(const saved_seat *seat)
{
    return strcmp(seat->server, SAVED_PRIVATE) == 0;
}

static void add_saved(menu *menu, const game *game, int index)
{
    const saved_seat *seat = &game->saved.seats[index];
    menu_entry *entry = menu_add(menu, "", "", "continue #%d", index);
    if (is_private(seat))
        buffer_add_text(&entry->label, "Continue your campaign");
    else
        buffer_add_format(&entry->label, "Continue in %s", seat->room);
    buffer_add_format(&entry->note, DIM "%s", seat->name);
    buffer_add_format(&entry->detail, "%s as %s in room %s, on %s.",
                      seat->spectator ? "Watch" : "Play on", seat->name, seat->room,
                      is_private(seat) ? "this computer" : seat->server);
    time_t when = (time_t)seat->time;
    struct tm local;
    char date[32];
    if (localtime_r(&when, &local) && strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local))
        buffer_add_format(&entry->detail, DIM " Last opened %s.", date);
    if (seat->in_use)
        buffer_add_text(&entry->detail, YELLOW " Another window has it, and would lose it.");
}

/* Gives how many it added. */
static int add_recent(menu *menu, const game *game, bool private, int most)
{
    int added = 0;
    for (int i = 0; i < game->saved.count && added < most; i++) {
        const saved_seat *seat = &game->saved.seats[i];
        if (is_private(seat) == private && !seat->in_use && game_can_continue(game, seat)) {
            add_saved(menu, game, i);
            added++;
        }
    }
    return added;
}

static void add_solo(menu *menu, const game *game)
{
    menu_add(menu, "New game with bots", "Pick a hero and go straight into battle with three bots.",
             "%s", game->hero.length ? "solo" : "menu solo");
}

static void add_server_entries(menu *menu, const game *game)
{
    menu_add(menu, "Create a room", "Friends join with its code or invite link.", "create");
    menu_add(menu, "Join by code", "Type the code or paste the link that a friend sent.", "join");
    menu_add(menu, "Quick join", "Take a seat in any public room, or open a new one.", "quick");
    menu_add(menu, "Public rooms", "See who is playing, then join or watch.", "list");
    menu_add(menu, "Create a public room", "Anyone on this server can find and join it.",
             "create public");
    menu_add(menu, "Watch a room", "Follow a game and chat, without a seat.", "watch");
    add_solo(menu, game);
}

void build_title_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Oncemore");
    int shown = 0, saved = 0;
    if (game->session.private) {
        shown += add_recent(menu, game, true, 1);
        add_solo(menu, game);
    }
    shown += add_recent(menu, game, false, SAVED_ON_TITLE);
    if (game->session.private)
        menu_add(menu, "Join friends",
                 "Paste an invite link or type a server's address. To host, run oncemore serve.",
                 "join");
    else
        add_server_entries(menu, game);
    for (int i = 0; i < game->saved.count; i++)
        saved += game_can_continue(game, &game->saved.seats[i]);
    if (saved > shown)
        menu_add(menu, "All saved games", "Every seat that you can go back to.", "menu saved");
    menu_entry *name = menu_add(menu, "Change name", "What the other players call you.", "name");
    buffer_add_format(&name->note, DIM "%s", text_of(&game->name));
    menu_add(menu, "Help", "How to play, and every key.", "help");
    menu_add(menu, "Quit", "", "quit");
}

void build_solo_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Pick your hero");
    menu_add_heroes(menu, game, "solo");
}

void build_saved_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Saved games");
    menu->has_cards = true;
    menu->empty = "Nothing is saved yet.";
    for (int i = 0; i < game->saved.count; i++)
        if (game_can_continue(game, &game->saved.seats[i]))
            add_saved(menu, game, i);
}

void build_rooms_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Public rooms");
    menu->has_cards = true;
    menu->empty = "Nobody is in a public room. Quick join opens one.";
    FOR_EACH_IN (room, game->room_list, "rooms") {
        const char *code = json_get_text(room, "code"), *host = json_get_text(room, "host");
        bool open = json_get_bool(room, "open");
        menu_entry *entry = menu_add(menu, "", "", "%s %s", open ? "join" : "watch", code);
        buffer_add_format(&entry->label, "%s %s", code, host);
        buffer_add_format(&entry->note, "%d/%d", dump_int(room, "players", 0), MAX_SEATS);
        buffer_add_format(
            &entry->detail, "%s's party is level %d and %s. %s", host, dump_int(room, "level", 1),
            dump_is(room, "phase", "battle") ? "in a battle" : "in the lobby",
            open ? GREEN "A seat is open." : YELLOW "No seat is open: you would watch.");
    }
    if (json_get_bool(game->room_list, "more"))
        menu_add(menu, "Next page", "", "list %d", game->room_page + 2);
}
