/* The room itself: its people, its past battles, and the way out. */
#include "client/terminal/game/invite.h"
#include "client/terminal/menu/builders.h"

static bool may_claim_host(const game *game)
{
    const cJSON *room = game_room(game);
    int64_t from_ms = json_get_int(room, "claimat", -1);
    return game->seat >= 0 && !game_is_host(game) &&
           (game->seat == dump_int(room, "owner", -1) ||
            (from_ms >= 0 && game_room_clock_ms(game) >= from_ms));
}

static bool may_pause(const game *game)
{
    const cJSON *host = dump_seat(game_room(game), dump_int(game_room(game), "host", -1));
    return game_is_host(game) || (game->seat >= 0 && dump_is(host, "presence", "away"));
}

static void add_switches(menu *menu, const game *game)
{
    const cJSON *room = game_room(game);
    if (game_own_seat(game) &&
        (game_in_battle(game) || game_is_on_auto(game) || !game->full_screen))
        menu_add(menu, game_is_on_auto(game) ? "Play myself" : "Let the bot play",
                 "The bot takes your turns until you take them back.", "auto");
    if (may_pause(game))
        menu_add(menu, json_get_bool(room, "paused") ? "Unpause" : "Pause",
                 "A pause stops the battle and the turn timer.", "pause");
    if (!game_is_host(game) || game_is_match(game))
        return;
    menu_add(menu, json_get_bool(room, "locked") ? "Unlock the room" : "Lock the room",
             "Nobody new can join a locked room.", "lock");
    if (!game->session.private)
        menu_add(menu, json_get_bool(room, "public") ? "Make it private" : "List it publicly",
                 "Anyone on this server can find and join a public room.", "public");
    menu_add(menu, "Remove someone", "A player, a bot or a spectator.", "kick");
}

static void add_host_entries(menu *menu, const game *game)
{
    if (dump_int(game_room(game), "bans", 0) > 0)
        menu_add(menu, "Lift the bans", "Everyone who was banned may come back.", "unban");
    if (game_in_battle(game))
        menu_add(menu, "Retreat", "Call the battle off, as a defeat.", "retreat");
    else if (game_on_journey(game))
        menu_add(menu, "Give up the journey", "Levels and gear are kept.", "abandon");
}

void build_room_menu(menu *menu, const game *game)
{
    buffer_add_format(&menu->title, "Room %s", json_get_text(game_room(game), "code"));
    buffer_add_text(&menu->title, json_get_bool(game_room(game), "public") ? " (public)" : "");
    menu_add(menu, "Chat", "", "say");
    menu_add(menu, "People", "Who plays and who watches; the host can remove them here.", "people");
    menu_add(menu, "Past battles", "Their results and replays.", "history");
    if (invite_is_possible(game)) {
        menu_entry *invite = menu_add(menu, "Invite a friend", CYAN, "invite");
        invite_add_link(game, &invite->detail);
    }
    menu_add_command(menu, game);
    add_switches(menu, game);
    if (game_is_host(game))
        add_host_entries(menu, game);
    if (!game_own_seat(game))
        menu_add(menu, "Take a seat", "Play, if a seat is free or a bot has one.", "sit");
    else if (!game->session.private)
        menu_add(menu, "Your seat's link", "To go on from another device.", "link");
    if (may_claim_host(game))
        menu_add(menu, "Take over as host",
                 "The founder always may, and anyone once the host is idle.", "host");
    menu_add(menu, "Quit or leave", "", "menu leave");
}

void build_kick_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Remove whom?");
    menu->empty = "Nobody else is here.";
    FOR_EACH_IN (seat, game_room(game), "seats") {
        if (seat == game_own_seat(game))
            continue;
        menu_entry *entry =
            menu_add(menu, term_fighter(seat), "", "kick %d", dump_int(seat, "seat", 0) + 1);
        describe_role(&entry->note, game_room(game), seat);
    }
    FOR_EACH_IN (spectator, game->spectators, "spectators") {
        menu_entry *entry = menu_add(menu, json_get_text(spectator, "name"), "", "kick #%d",
                                     dump_int(spectator, "id", 0));
        buffer_add_text(&entry->note, DIM "watching");
    }
}

void build_people_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "People");
    FOR_EACH_IN (seat, game_room(game), "seats") {
        menu_entry *entry =
            menu_add(menu, term_fighter(seat), "", "menu person %d", dump_int(seat, "seat", 0));
        describe_role(&entry->note, game_room(game), seat);
        buffer_add_format(&entry->detail, "Level %d %s.", dump_int(seat, "level", 1),
                          term_at(seat, "hero"));
    }
    FOR_EACH_IN (spectator, game->spectators, "spectators") {
        menu_entry *entry = menu_add(menu, json_get_text(spectator, "name"), "", "menu person %d",
                                     -1 - dump_int(spectator, "id", 0));
        buffer_add_text(&entry->note, DIM "watching");
    }
}

static void add_removals(menu *menu, const cJSON *person, const char *mark, int number)
{
    menu_add(menu, "Remove", "", "kick %s%d", mark, number);
    if (!dump_is_bot(person))
        menu_add(menu, "Remove and ban", "They cannot come back, nor can their address.",
                 "ban %s%d", mark, number);
}

void build_person_menu(menu *menu, const game *game)
{
    const cJSON *person = game_person(game, game->subject);
    int number = game->subject + 1;
    bool governs =
        person && game_is_host(game) && game->subject != game->seat && !game_is_match(game);
    buffer_add_text(&menu->title, term_fighter(person));
    menu->empty = person ? "They are watching." : "They have gone.";
    if (game->subject < 0 && governs)
        add_removals(menu, person, "#", -number);
    if (game->subject < 0 || !person)
        return;
    menu_add(menu, "Sheet and gear", "", "bag %d", number);
    if (!governs)
        return;
    if (dump_is(person, "presence", "online"))
        menu_add(menu, "Make host", "They start the battles and run the room.", "host %d", number);
    else if (dump_is(person, "presence", "away"))
        menu_add(menu, "Hand the seat back", "Make a link for a player who has lost their way in.",
                 "reseat %d", number);
    else if (!game_in_battle(game) && !game_on_journey(game))
        menu_add(menu, "Change hero", "", "menu heroes %d", game->subject);
    add_removals(menu, person, "", number);
}

/* Not as cards, where a link would be too long for one row. */
void build_battles_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Past battles: save a replay");
    menu->empty = "No battle has ended yet.";
    FOR_EACH_IN (battle, game->history, "battles") {
        const char *name = json_get_text(battle, "encounter");
        menu_entry *entry =
            menu_add(menu, *name ? term(name) : "Battle", "", "replay %d", menu->count + 1);
        buffer_add_format(&entry->note, DIM "%s", json_get_text(battle, "outcome"));
        if (!game->session.private) {
            buffer_add_text(&entry->detail, "Watch: " CYAN);
            invite_add_site(game, &entry->detail);
            buffer_add_format(&entry->detail, "/?replay=%s\n" PLAIN,
                              json_get_text(battle, "replay"));
        }
        buffer_add_text(&entry->detail, "A ");
        describe_finished_battle(&entry->detail, battle);
    }
}

void build_leave_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Stop playing?");
    if (game_is_match(game) && game_battle(game) && !game_in_battle(game)) {
        menu_add(menu, "Quit", "The match is over.", "quit");
        return;
    }
    bool is_kept = game_is_kept(game);
    menu_add(menu, is_kept ? "Quit and continue later" : "Quit",
             is_kept ? "Your seat is kept, even in the middle of a battle."
                     : "This game is not saved.",
             "quit");
    menu_add(menu, "Keep playing", "", "back");
    menu_add(menu, "Leave for good", RED "You give up your seat.", "leave");
}
