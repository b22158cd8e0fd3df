/* The choices of the moment, built afresh from the game whenever they are shown. */
#ifndef ONCEMORE_TERMINAL_MENU_H
#define ONCEMORE_TERMINAL_MENU_H

#include "client/terminal/game.h"

typedef struct menu_entry {
    buffer label, note, detail; /* styled; the note stands beside the label */
    buffer command;             /* empty for an entry that is only to be read */
    const char *blocked;        /* why it cannot be chosen, or NULL */
    int focus;                  /* the participant that it is about, or -1 */
} menu_entry;

typedef struct menu {
    buffer title;
    const char *empty; /* shown when there are no entries */
    bool has_cards;    /* its details want a page, not a line */
    menu_entry *entries;
    int count;
    int preferred; /* where the cursor starts */
} menu;

void menu_build(menu *menu, const game *game);
void menu_free(menu *menu);

/* False if there is none of that name here. */
bool menu_open(game *game, const char *name);

/* `more` is added to the entry's command: a target, for an option. */
void menu_choose(game *game, const menu *menu, int index, const char *more);

const char *menu_why_blocked(const cJSON *option);

/* For the builders. An entry lasts until the next is added. */
menu_entry *menu_add(menu *menu, const char *label, const char *detail, const char *command_format,
                     ...) __attribute__((format(printf, 4, 5)));

typedef void menu_builder(menu *menu, const game *game);
menu_builder build_title_menu, build_solo_menu, build_saved_menu, build_rooms_menu;
menu_builder build_lobby_menu, build_heroes_menu, build_bot_menu, build_powerlevels_menu,
    build_bag_menu, build_room_menu, build_kick_menu, build_leave_menu;
menu_builder build_turn_menu, build_targets_menu, build_inspect_menu, build_share_menu;

/* An entry for each hero, whose command is `verb` and its name. */
void menu_add_heroes(menu *menu, const game *game, const char *verb);

#endif
