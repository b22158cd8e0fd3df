#include "client/terminal/menu/builders.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/text/alloc.h"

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

void menu_add_heroes(menu *menu, const game *game, const char *verb, const char *after)
{
    menu->has_cards = true;
    menu->empty = "Waiting for the server…";
    FOR_EACH_IN (hero, game_offer(game), "heroes") {
        const char *name = json_get_text(hero, "name");
        menu_entry *entry = menu_add(menu, term(name), "", "%s %s%s", verb, name, after);
        entry->name = name;
        describe_hero(&entry->detail, hero);
        if (cJSON_IsFalse(json_get(game->pack, "current")))
            buffer_add_text(&entry->detail,
                            "\n\n" YELLOW "This room keeps an older pack, with these heroes.");
        FOR_EACH_IN (seat, game_room(game), "seats") {
            if (dump_is(seat, "hero", name) && !entry->note.length)
                buffer_add_format(&entry->note, DIM "%s",
                                  seat == game_own_seat(game) ? "you" : "in party");
        }
    }
}
