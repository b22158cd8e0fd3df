/* The menus of a room, apart from its battles. */
#include "client/terminal/describe.h"
#include "client/terminal/menu.h"

static void add_host_entries(menu *menu, const game *game)
{
    const cJSON *room = game_room(game);
    int suggested = dump_int(room, "suggested", -1);
    bool has_space = dump_count(room, "seats") < MAX_SEATS;
    menu_entry *start = menu_add(menu, "Start battle", "", "%s", suggested < 0 ? "fight" : "start");
    if (suggested >= 0) {
        buffer_add_format(&start->note, GOLD "powerlevel %d", suggested);
        buffer_add_format(&start->detail, "Powerlevel %d suits the party.", suggested);
    }
    if (has_space) {
        buffer_add_text(&start->detail, YELLOW " Battles are made for four: bots can fill in.");
        menu_add(menu, "Fill seats with bots", "A friend who comes later takes over a bot.",
                 "bots");
        menu_add(menu, "Add one bot", "Choose the hero that it plays.", "menu bot");
    }
    if (suggested >= 0)
        menu_add(menu, "Other powerlevel", "An easier fight, or a harder one that pays more.",
                 "menu powerlevels");
}

void build_lobby_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, game_is_host(game) ? "Lobby" : "The host starts the battle");
    if (game_is_host(game))
        add_host_entries(menu, game);
    if (game_own_seat(game)) {
        menu_entry *hero =
            menu_add(menu, "Change hero", "Your level and XP stay with you.", "hero");
        buffer_add_format(&hero->note, DIM "%s", json_get_text(game_own_seat(game), "hero"));
        menu_add(menu, "Equipment and bag", "Put on what the party has found.", "bag");
    }
    menu_add(menu, "Room", game_is_host(game) ? "Pause, lock, kick, or leave." : "Chat, or leave.",
             "menu room");
}

void build_heroes_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Pick your hero");
    menu_add_heroes(menu, game, "hero");
    for (int i = 0; i < menu->count; i++)
        if (dump_is(game_own_seat(game), "hero", buffer_text(&menu->entries[i].label)))
            menu->preferred = i;
}

void build_bot_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Pick the bot's hero");
    menu_add_heroes(menu, game, "bot");
}

void build_powerlevels_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Start a battle");
    int suggested = dump_int(game_room(game), "suggested", -1);
    FOR_EACH_IN (number, game->hello, "powerlevels") {
        int level = dump_value(number, 0);
        menu_entry *entry = menu_add(menu, "Powerlevel ", "", "start %d", level);
        buffer_add_int(&entry->label, level);
        buffer_add_text(&entry->note, level == suggested  ? GOLD "suggested"
                                      : level < suggested ? GREEN "easier"
                                                          : RED "harder");
        if (level == suggested)
            menu->preferred = menu->count - 1;
    }
}

static void add_bag_item(menu *menu, const game *game, const cJSON *item)
{
    const char *name = json_get_text(item, "item"), *slot = json_get_text(item, "slot");
    menu_entry *entry = menu_add(menu, name, "", "equip %s", name);
    if (!*slot)
        buffer_free(&entry->command);
    buffer_add_format(&entry->note, DIM "×%d", dump_int(item, "count", 1));
    buffer_add_format(&entry->detail, ACCENT "%s" DIM " (%s, in the bag)" PLAIN "\n\n%s", name,
                      *slot ? slot : "consumable", json_get_text(item, "description"));
    const char *worn = json_get_text(json_get(game_own_seat(game), "equipment"), slot);
    if (!*slot)
        buffer_add_text(&entry->detail, "\n\n" DIM "Use it in battle, on your turn.");
    else if (*worn)
        buffer_add_format(&entry->detail, "\n\n" GREEN "Choose it to swap with your %s.", worn);
    else
        buffer_add_text(&entry->detail, "\n\n" GREEN "Choose it to put it on.");
}

void build_bag_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Equipment and bag");
    menu->has_cards = true;
    menu->empty = "The bag is empty.";
    FOR_EACH_IN (worn, game_own_seat(game), "equipment") {
        const char *slot = worn->string ? worn->string : "";
        menu_entry *entry = menu_add(menu, dump_string(worn), "", "unequip %s", slot);
        buffer_add_format(&entry->note, GREEN "%s", slot);
        buffer_add_format(&entry->detail,
                          ACCENT "%s" DIM " (your %s)" PLAIN "\n\nChoose it to put it in the bag.",
                          dump_string(worn), slot);
    }
    FOR_EACH_IN (item, game_room(game), "bag")
        add_bag_item(menu, game, item);
}

void build_room_menu(menu *menu, const game *game)
{
    const cJSON *room = game_room(game), *own = game_own_seat(game);
    buffer_add_format(&menu->title, "Room %s", json_get_text(room, "code"));
    menu_entry *chat = menu_add(menu, "Chat", "", "say");
    if (!game->session.private) {
        buffer_add_text(&chat->detail, "Invite link: " CYAN);
        game_add_invite(game, &chat->detail);
    }
    if (own)
        menu_add(menu, json_get_bool(own, "auto") ? "Play myself" : "Let the bot play",
                 "The bot takes your turns until you take them back.", "auto");
    if (game_is_host(game)) {
        menu_add(menu, json_get_bool(room, "paused") ? "Unpause" : "Pause",
                 "A pause stops the battle and the turn timer.", "pause");
        menu_add(menu, json_get_bool(room, "locked") ? "Unlock the room" : "Lock the room",
                 "Nobody new can join a locked room.", "lock");
        menu_add(menu, "Kick", "Remove a player or a bot.", "kick");
    }
    menu_add(menu, "Quit or leave", "", "menu leave");
}

void build_kick_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Kick whom?");
    menu->empty = "Nobody else is here.";
    FOR_EACH_IN (seat, game_room(game), "seats") {
        if (seat == game_own_seat(game))
            continue;
        menu_entry *entry = menu_add(menu, json_get_text(seat, "name"), "They lose their seat.",
                                     "kick %d", dump_int(seat, "seat", 0) + 1);
        describe_role(&entry->note, game_room(game), seat);
    }
}

void build_leave_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Stop playing?");
    bool is_kept = !game->session.private || game->private.stores;
    menu_add(menu, is_kept ? "Quit and continue later" : "Quit",
             is_kept ? "Your seat is kept, even in the middle of a battle."
                     : "This game is not saved.",
             "quit");
    menu_add(menu, "Keep playing", "", "back");
    menu_add(menu, "Leave for good",
             RED "You give up your seat. A room that its last player leaves is deleted.", "leave");
}
