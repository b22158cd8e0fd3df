/* The menus outside a room. */
#include <time.h>

#include "client/terminal/game/entry.h"
#include "client/terminal/menu/builders.h"

enum { PARTIES_ON_TITLE = 2 };

static void describe_saved(menu_entry *entry, const saved_seat *seat)
{
    buffer_add_format(&entry->detail, "%s as %s", seat->spectator ? "Watch" : "Play on",
                      seat->name);
    if (seat->level) {
        buffer_add_format(&entry->note, DIM "level %d", seat->level);
        buffer_add_format(&entry->detail, ", level %d %s,", seat->level, term(seat->hero));
    }
    if (*seat->friends)
        buffer_add_format(&entry->detail, " with %s", seat->friends);
    buffer_add_format(&entry->detail, " in room %s, on %s.", seat->room,
                      saved_is_private(seat) ? "this computer" : seat->server);
    time_t when = (time_t)seat->time;
    struct tm local;
    char date[32];
    if (localtime_r(&when, &local) && strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local))
        buffer_add_format(&entry->detail, DIM " Last played %s.", date);
    if (seat->in_use)
        buffer_add_text(&entry->detail, YELLOW " Another window has it, and would lose it.");
    else if (seat->refused)
        buffer_add_text(&entry->detail, YELLOW " The server has refused it.");
}

static void add_saved(menu *menu, const game *game, int index)
{
    const saved_seat *seat = &game->saved.seats[index];
    menu_entry *entry = menu_add(menu, "", "", "continue #%d", index);
    if (saved_is_private(seat))
        buffer_add_text(&entry->label, "Continue your campaign");
    else if (seat->is_match)
        buffer_add_text(&entry->label, "Continue your match");
    else if (*seat->friends)
        buffer_add_format(&entry->label, "%s with %s", seat->spectator ? "Watch on" : "Continue",
                          seat->friends);
    else
        buffer_add_format(&entry->label, "Continue in %s", seat->room);
    describe_saved(entry, seat);
}

/* Games alone and games with friends are counted apart, so that neither crowds the other out. */
static void add_recent(menu *menu, const game *game, bool private)
{
    int alone = 0, parties = 0;
    for (int i = 0; i < game->saved.count; i++) {
        const saved_seat *seat = &game->saved.seats[i];
        if (saved_is_private(seat) != private || seat->in_use || seat->refused ||
            !entry_can_continue(game, seat))
            continue;
        if (*seat->friends && !seat->spectator ? parties++ < PARTIES_ON_TITLE : !alone++)
            add_saved(menu, game, i);
    }
}

static void add_solo(menu *menu, const game *game)
{
    menu_add(menu, "New game with bots", "Pick a hero and set out with three bots.", "%s",
             game->hero.length ? "play" : "menu solo");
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
    buffer_add_text(&menu->title, game_title(game));
    int saved = 0;
    if (game->session.private) {
        add_recent(menu, game, true);
        add_solo(menu, game);
    }
    add_recent(menu, game, false);
    if (game->session.private)
        menu_add(menu, "Join friends",
                 "Paste an invite link or type a server's address. To host, run oncemore serve.",
                 "join");
    else
        add_server_entries(menu, game);
    for (int i = 0; i < game->saved.count; i++)
        saved += entry_can_continue(game, &game->saved.seats[i]);
    if (saved)
        menu_add(menu, "All saved games", "Every seat that you can go back to.", "menu saved");
    menu_entry *name = menu_add(menu, "Change name", "What the other players call you.", "name");
    buffer_add_format(&name->note, DIM "%s", text_of(&game->name));
    menu_add(menu, "Help", "How to play, and every key.", "help");
    menu_add(menu, "Quit", "", "quit");
}

void build_solo_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Pick your hero");
    menu_add_heroes(menu, game, "play", "");
}

void build_saved_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Saved games");
    menu->has_cards = true;
    menu->empty = "Nothing is saved yet.";
    for (int i = 0; i < game->saved.count; i++)
        if (entry_can_continue(game, &game->saved.seats[i]))
            add_saved(menu, game, i);
    if (menu->count)
        menu_add(menu, "Forget one", "A seat stays on this list until you drop it.", "forget");
}

void build_forget_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Forget which?");
    menu->has_cards = true;
    menu->empty = "Nothing is saved yet.";
    for (int i = 0; i < game->saved.count; i++) {
        const saved_seat *seat = &game->saved.seats[i];
        if (entry_can_continue(game, seat))
            describe_saved(menu_add(menu, seat->room, "", "forget #%d", i), seat);
    }
}

void build_rooms_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Public rooms");
    menu->has_cards = true;
    menu->empty = "Nobody is in a public room. Quick join opens one.";
    FOR_EACH_IN (room, game->room_list, "rooms") {
        const char *code = json_get_text(room, "code"), *host = json_get_text(room, "host");
        bool open = json_get_bool(room, "open");
        bool locked = json_get_bool(room, "locked");
        menu_entry *entry =
            menu_add(menu, "", "", "%s %s", open || locked ? "join" : "watch", code);
        buffer_add_format(&entry->label, "%s %s", code, host);
        buffer_add_format(&entry->note, "%s%d/%d", locked ? YELLOW "locked " : "",
                          dump_int(room, "players", 0), MAX_SEATS);
        buffer_add_format(&entry->detail, "%s's party is level %d and %s. %s", host,
                          dump_int(room, "level", 1),
                          dump_is(room, "phase", "battle") ? "in a battle" : "in the lobby",
                          locked ? YELLOW "It is locked: only its own players get in."
                          : open ? GREEN "A seat is open."
                                 : YELLOW "No seat is open: you would watch.");
    }
    if (json_get_bool(game->room_list, "more"))
        menu_add(menu, "Next page", "", "list %d", game->room_page + 2);
}
