/* The functions that fill a menu, and what they fill it with. */
#ifndef ONCEMORE_TERMINAL_MENU_BUILDERS_H
#define ONCEMORE_TERMINAL_MENU_BUILDERS_H

#include "client/terminal/menu/menu.h"
#include "client/terminal/text/describe.h"

/* An entry lasts until the next is added. */
menu_entry *menu_add(menu *menu, const char *label, const char *detail, const char *command_format,
                     ...) __attribute__((format(printf, 4, 5)));

/* An entry for each hero, whose command is `verb`, its name and `after`. */
void menu_add_heroes(menu *menu, const game *game, const char *verb, const char *after);

/* The entry that leads to build_command_menu, if there is a bot to command. */
void menu_add_command(menu *menu, const game *game);

typedef void menu_builder(menu *menu, const game *game);
menu_builder build_title_menu, build_solo_menu, build_saved_menu, build_forget_menu,
    build_rooms_menu;
menu_builder build_lobby_menu, build_heroes_menu, build_bot_menu, build_powerlevels_menu,
    build_journeys_menu, build_difficulty_menu;
menu_builder build_command_menu, build_encounters_menu;
menu_builder build_bag_menu;
menu_builder build_room_menu, build_people_menu, build_person_menu, build_kick_menu,
    build_battles_menu, build_leave_menu;
menu_builder build_turn_menu, build_spells_menu, build_items_menu, build_targets_menu,
    build_inspect_menu, build_share_menu;

#endif
