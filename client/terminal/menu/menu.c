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

static void build_confirmation(menu *menu, const game *game)
{
    const char *deed = text_of(&game->note.title), *loss = text_of(&game->note.text);
    buffer_add_format(&menu->title, "%s?", deed);
    menu_add(menu, "No", game->full_screen ? loss : "", "back");
    menu_add(menu, "Yes", loss, "confirm")->is_final = true;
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
};

void menu_build(menu *menu, const game *game)
{
    *menu = (struct menu){.empty = ""};
    builders[game->menu](menu, game);
    buffer_text(&menu->title);
    for (int i = 0; i < menu->count; i++) {
        buffer_text(&menu->entries[i].label);
        buffer_text(&menu->entries[i].note);
        buffer_text(&menu->entries[i].detail);
    }
}

void menu_free(menu *menu)
{
    for (int i = 0; i < menu->count; i++) {
        buffer_free(&menu->entries[i].label);
        buffer_free(&menu->entries[i].note);
        buffer_free(&menu->entries[i].detail);
        buffer_free(&menu->entries[i].command);
    }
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
