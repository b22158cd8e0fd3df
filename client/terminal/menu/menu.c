#include "client/terminal/menu/menu.h"

#include <stdlib.h>

#include "client/terminal/command/command.h"
#include "client/terminal/menu/builders.h"

static void build_main_menu(menu *menu, const game *game)
{
    if (!game->seated)
        build_title_menu(menu, game);
    else if (game_in_battle(game))
        build_turn_menu(menu, game);
    else
        build_lobby_menu(menu, game);
}

static void build_note(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, text_of(&game->note.title));
    menu->has_cards = true;
    menu->empty = text_of(&game->note.text);
}

static void add_reclaims(buffer *out, const game *game)
{
    FOR_EACH_IN (each, json_get(game->sheets.replies, ""), "reclaims")
        buffer_add_format(out, " " YELLOW "%s loses the %s.",
                          term_fighter(dump_seat(game_room(game), dump_int(each, "seat", -1))),
                          term_at(each, "item"));
}

static void build_confirmation(menu *menu, const game *game)
{
    buffer loss = {0};
    text_set(&loss, text_of(&game->note.text));
    if (game->note.shows_reclaims)
        add_reclaims(&loss, game);
    buffer_add_format(&menu->title, "%s?", text_of(&game->note.title));
    menu_add(menu, "No", game->full_screen ? text_of(&loss) : "", "back");
    menu_add(menu, "Yes", text_of(&loss), "confirm")->is_final = true;
    menu->is_narrowed = true;
    buffer_free(&loss);
}

static menu_builder *const builders[MENU_KIND_COUNT] = {
    [MENU_MAIN] = build_main_menu,         [MENU_SOLO] = build_solo_menu,
    [MENU_SAVED] = build_saved_menu,       [MENU_FORGET] = build_forget_menu,
    [MENU_ROOMS] = build_rooms_menu,       [MENU_HEROES] = build_heroes_menu,
    [MENU_BOT] = build_bot_menu,           [MENU_POWERLEVELS] = build_powerlevels_menu,
    [MENU_JOURNEYS] = build_journeys_menu, [MENU_DIFFICULTY] = build_difficulty_menu,
    [MENU_BAG] = build_bag_menu,           [MENU_ROOM] = build_room_menu,
    [MENU_PEOPLE] = build_people_menu,     [MENU_PERSON] = build_person_menu,
    [MENU_BATTLES] = build_battles_menu,   [MENU_LEAVE] = build_leave_menu,
    [MENU_TARGETS] = build_targets_menu,   [MENU_INSPECT] = build_inspect_menu,
    [MENU_SHARE] = build_share_menu,       [MENU_NOTE] = build_note,
    [MENU_CONFIRM] = build_confirmation,   [MENU_KICK] = build_kick_menu,
    [MENU_COMMAND] = build_command_menu,   [MENU_ENCOUNTERS] = build_encounters_menu,
    [MENU_SPELLS] = build_spells_menu,     [MENU_ITEMS] = build_items_menu,
};

static void free_entry(menu_entry *entry)
{
    buffer_free(&entry->label);
    buffer_free(&entry->note);
    buffer_free(&entry->detail);
    buffer_free(&entry->command);
}

static void narrow(menu *menu, const game *game)
{
    int kept = 0;
    for (int i = 0; i < menu->count; i++) {
        if (menu->is_narrowed || game_search_finds(game, text_of(&menu->entries[i].label)))
            menu->entries[kept++] = menu->entries[i];
        else
            free_entry(&menu->entries[i]);
    }
    menu->count = kept;
    menu->preferred = 0;
    menu->topic = ~menu->topic;
    menu->empty = "Nothing here has that in its name.";
    buffer_add_format(&menu->title, PLAIN " “%s”", text_of(&game->search.text));
}

void menu_build(menu *menu, const game *game)
{
    *menu = (struct menu){.empty = ""};
    builders[game->menu](menu, game);
    if (game_is_searching(game) && game->menu != MENU_NOTE)
        narrow(menu, game);
    buffer_text(&menu->title);
    for (int i = 0; i < menu->count; i++) {
        buffer_text(&menu->entries[i].label);
        buffer_text(&menu->entries[i].note);
        buffer_text(&menu->entries[i].detail);
    }
}

void menu_free(menu *menu)
{
    for (int i = 0; i < menu->count; i++)
        free_entry(&menu->entries[i]);
    free(menu->entries);
    buffer_free(&menu->title);
    *menu = (struct menu){.empty = ""};
}

void menu_choose(game *game, const menu *menu, int index, const char *more)
{
    if (index < 0 || index >= menu->count) {
        game_notice(game, "There is no such option.");
        return;
    }
    const menu_entry *entry = &menu->entries[index];
    if (entry->blocked) {
        game_notice(game, "%s: %s", text_of(&entry->label), entry->blocked);
    } else if (entry->command.length) {
        buffer line = {0};
        buffer_add_format(&line, "%s %s", text_of(&entry->command), more);
        command_run(game, buffer_text(&line));
        buffer_free(&line);
    }
}
