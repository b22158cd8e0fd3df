#include "client/terminal/menu.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/terminal/command.h"
#include "client/terminal/describe.h"
#include "common/text/alloc.h"

static void build_main_menu(menu *menu, const game *game)
{
    if (!game->seated)
        build_title_menu(menu, game);
    else if (game_in_battle(game))
        build_turn_menu(menu, game);
    else
        build_lobby_menu(menu, game);
}

static const struct {
    const char *name; /* NULL if only a command opens it */
    bool in_room;
    menu_builder *build;
} kinds[MENU_KIND_COUNT] = {
    [MENU_MAIN] = {NULL, false, build_main_menu},
    [MENU_SOLO] = {"solo", false, build_solo_menu},
    [MENU_SAVED] = {"saved", false, build_saved_menu},
    [MENU_ROOMS] = {NULL, false, build_rooms_menu},
    [MENU_HEROES] = {NULL, true, build_heroes_menu},
    [MENU_BOT] = {"bot", true, build_bot_menu},
    [MENU_POWERLEVELS] = {"powerlevels", true, build_powerlevels_menu},
    [MENU_BAG] = {NULL, true, build_bag_menu},
    [MENU_ROOM] = {"room", true, build_room_menu},
    [MENU_KICK] = {NULL, true, build_kick_menu},
    [MENU_LEAVE] = {"leave", true, build_leave_menu},
    [MENU_TARGETS] = {NULL, true, build_targets_menu},
    [MENU_INSPECT] = {NULL, true, build_inspect_menu},
    [MENU_SHARE] = {NULL, true, build_share_menu},
};

void menu_build(menu *menu, const game *game)
{
    *menu = (struct menu){.empty = ""};
    kinds[game->menu].build(menu, game);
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

bool menu_open(game *game, const char *name)
{
    for (menu_kind kind = MENU_MAIN; kind < MENU_KIND_COUNT; kind++) {
        if (kinds[kind].name && strcmp(kinds[kind].name, name) == 0 &&
            kinds[kind].in_room == game->seated) {
            game->menu = kind;
            return true;
        }
    }
    return false;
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

menu_entry *menu_add(menu *menu, const char *label, const char *detail, const char *command_format,
                     ...)
{
    menu->entries = alloc_resize(menu->entries, (size_t)(menu->count + 1) * sizeof *menu->entries);
    menu_entry *entry = &menu->entries[menu->count++];
    *entry = (menu_entry){.focus = -1};
    buffer_add_text(&entry->label, label);
    buffer_add_text(&entry->detail, detail);
    char command[1024];
    va_list arguments;
    va_start(arguments, command_format);
    vsnprintf(command, sizeof command, command_format, arguments);
    va_end(arguments);
    text_set(&entry->command, command);
    return entry;
}

void menu_add_heroes(menu *menu, const game *game, const char *verb)
{
    menu->has_cards = true;
    menu->empty = "Waiting for the server…";
    FOR_EACH_IN (hero, game->hello, "heroes") {
        const char *name = json_get_text(hero, "name");
        menu_entry *entry = menu_add(menu, name, "", "%s %s", verb, name);
        describe_hero(&entry->detail, hero);
        FOR_EACH_IN (seat, game_room(game), "seats") {
            if (dump_is(seat, "hero", name) && !entry->note.length)
                buffer_add_format(&entry->note, DIM "%s",
                                  seat == game_own_seat(game) ? "you" : "in party");
        }
    }
}
