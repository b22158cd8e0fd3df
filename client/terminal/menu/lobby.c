/* Between battles: what to play next, and with whom. */
#include <stdio.h>

#include "client/terminal/game/invite.h"
#include "client/terminal/menu/builders.h"

static void add_start(menu *menu, const game *game)
{
    int level = game_powerlevel(game), suggested = dump_int(game_room(game), "suggested", -1);
    menu_entry *start = menu_add(menu, "Start battle", "", "%s", level < 0 ? "fight" : "start");
    if (*json_get_text(game_room(game), "plannedencounter")) {
        buffer_add_format(&start->note, GOLD "%s", term_at(game_room(game), "plannedencounter"));
        buffer_add_text(&start->detail, "Against " RED);
        describe_list(&start->detail, game_room(game), "plannedfoes");
        buffer_add_text(&start->detail, ".");
    } else if (level >= 0) {
        buffer_add_format(&start->note, GOLD "powerlevel %d", level);
        buffer_add_format(&start->detail, "Powerlevel %d suits the party.", suggested);
    }
}

static void add_next_journey(menu *menu, const game *game)
{
    const cJSON *next = json_get(game_journey(game), "next");
    const char *name = json_get_text(next, "name"), *difficulty = json_get_text(next, "difficulty");
    if (next) {
        menu_entry *entry = menu_add(menu, term(name), "Set out on this journey.", "journey %s %s",
                                     name, difficulty);
        buffer_add_format(&entry->note, GOLD "%s", difficulty);
    }
    if (dump_count(game_offer(game), "journeys"))
        menu_add(menu, "Journeys", "An evening of fights and choices that ends with a boss.",
                 "journey");
}

static void add_host_entries(menu *menu, const game *game)
{
    add_start(menu, game);
    if (dump_count(game_room(game), "seats") < MAX_SEATS) {
        menu_add(menu, "Fill seats with bots", "A friend who comes later takes over a bot.",
                 "bots");
        menu_add(menu, "Add one bot", "Choose the hero that it plays.", "menu bot");
    }
    add_next_journey(menu, game);
    if (game_powerlevel(game) >= 0)
        menu_add(menu, "Other powerlevel", "An easier fight, or a harder one that pays more.",
                 "plan");
    if (terms_first_encounter())
        menu_add(menu, "Choose an encounter", "Pick a fight by its name, and see its foes.",
                 "encounter");
}

static void add_choices(menu *menu, const game *game)
{
    const cJSON *journey = game_journey(game);
    menu->topic = dump_int(journey, "stop", 0);
    buffer_add_text(&menu->title, game->seat < 0 ? "The party votes" : "Where next? Vote");
    FOR_EACH_IN (choice, journey, "choices") {
        menu_entry *entry = menu_add(menu, term_at(choice, "name"), "", "vote %d", menu->count + 1);
        buffer_add_text(&entry->note, ACCENT);
        text_add_repeated(&entry->note, "★", dump_count(choice, "votes"));
        buffer_add_format(&entry->note, " %s", describe_stop_kind(json_get_text(choice, "kind")));
        buffer_add_text(&entry->detail, term_at(choice, "description"));
        if (dump_count(choice, "foes"))
            buffer_add_text(&entry->detail, " " RED);
        describe_list(&entry->detail, choice, "foes");
    }
}

static void add_own_entries(menu *menu, const game *game)
{
    const cJSON *own = game_own_seat(game);
    if (!own) {
        menu_add(menu, "Take a seat", "Play, if a seat is free or a bot has one.", "sit");
        return;
    }
    if (!game_on_journey(game)) {
        menu_entry *hero =
            menu_add(menu, "Change hero", "Your level and XP stay with you.", "hero");
        buffer_add_format(&hero->note, DIM "%s", term_at(own, "hero"));
    }
    menu_add(menu, "Equipment and bag", "Your hero's sheet, and what the party has found.", "bag");
}

static void add_way_back(menu *menu, const game *game)
{
    const char *address = json_get_text(game_room(game), "returnurl");
    menu_entry *quit =
        menu_add(menu, "Quit", "The game that sent you here has the result.", "quit");
    if (*address)
        buffer_add_format(&quit->detail, " Back to it: " CYAN "%s", address);
}

void build_lobby_menu(menu *menu, const game *game)
{
    /* The first entry cannot be undone, so a stray Enter must find none. */
    menu->preferred = -1;
    if (game_is_match(game)) {
        buffer_add_text(&menu->title,
                        game_battle(game) ? "The match is over" : "Waiting for the players");
        if (game_battle(game))
            add_way_back(menu, game);
    } else if (game_on_journey(game)) {
        add_choices(menu, game);
    } else if (game_is_host(game)) {
        buffer_add_text(&menu->title, "Lobby");
        add_host_entries(menu, game);
    } else {
        buffer_add_text(&menu->title, "The host starts the battle");
    }
    if (!game_is_match(game))
        add_own_entries(menu, game);
    if (!game_is_match(game) || !game_battle(game))
        menu_add_command(menu, game);
    if (game_journey(game))
        menu_add(menu, "Route and tally", "The journey's boons, and who did what.", "tally");
    if (invite_is_possible(game) && !game_on_journey(game))
        menu_add(menu, "Invite a friend", "The room's link, and its QR code.", "invite");
    menu_add(menu, "Room", "Chat, people, replays, your seat's link, or leave.", "menu room");
}

void build_heroes_menu(menu *menu, const game *game)
{
    char seat[32] = "";
    if (game->subject != game->seat)
        snprintf(seat, sizeof seat, " for %d", game->subject + 1);
    buffer_add_text(&menu->title, *seat ? "Pick the bot's hero" : "Pick your hero");
    menu_add_heroes(menu, game, "hero", seat);
    for (int i = 0; i < menu->count; i++)
        if (dump_is(game_person(game, game->subject), "hero", menu->entries[i].name))
            menu->preferred = i;
}

void build_bot_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Pick the bot's hero");
    menu_add_heroes(menu, game, "bot", "");
}

void build_powerlevels_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Plan the next battle");
    int suggested = dump_int(game_room(game), "suggested", -1);
    FOR_EACH_IN (number, game_offer(game), "powerlevels") {
        int level = dump_value(number, 0);
        menu_entry *entry = menu_add(menu, "Powerlevel ", "", "plan %d", level);
        buffer_add_int(&entry->label, level);
        buffer_add_text(&entry->note, level == suggested  ? GOLD "suggested"
                                      : level < suggested ? GREEN "easier"
                                                          : RED "harder");
        if (level == game_powerlevel(game))
            menu->preferred = menu->count - 1;
    }
}

void build_journeys_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Journeys");
    menu->has_cards = true;
    menu->empty = "This room's pack has none.";
    int party_level = dump_int(game_room(game), "level", 1);
    FOR_EACH_IN (journey, game_offer(game), "journeys") {
        const char *name = json_get_text(journey, "name");
        int level = dump_int(journey, "level", 1);
        menu_entry *entry = menu_add(menu, term(name), "", "menu difficulty %d", menu->count);
        buffer_add_format(&entry->note, "%slevel %d", level > party_level ? RED : DIM, level);
        buffer_add_format(&entry->detail,
                          ACCENT "%s" PLAIN "\n\n%s\n\n%d stops. The party is level %d.",
                          term(name), term_at(journey, "description"),
                          dump_int(journey, "stops", 0), party_level);
        FOR_EACH_IN (cleared, game_room(game), "cleared") {
            if (dump_is(cleared, "name", name))
                buffer_add_format(&entry->detail, GREEN " Won on %s.",
                                  json_get_text(cleared, "difficulty"));
        }
        if (level <= party_level)
            menu->preferred = menu->count - 1;
    }
}

void build_difficulty_menu(menu *menu, const game *game)
{
    int number = game->subject + 1;
    buffer_add_text(&menu->title,
                    term_at(dump_at(game_offer(game), "journeys", game->subject), "name"));
    menu->preferred = -1;
    menu_add(menu, "Story", "Forgiving, for a first evening.", "journey %d story", number);
    menu_add(menu, "Normal", "A party that plays well usually gets through.", "journey %d normal",
             number);
    menu_add(menu, "Hard", "It takes all that the party can do.", "journey %d hard", number);
    menu_entry *suggested = &menu->entries[dump_is(game_room(game), "difficulty", "normal")];
    buffer_add_text(&suggested->note, GOLD "suggested");
}
