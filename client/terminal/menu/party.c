/* Who plays which hero, and against whom. */
#include "client/terminal/menu/builders.h"

static int count_bots(const game *game, int commander)
{
    int count = 0;
    FOR_EACH_IN (seat, game_room(game), "seats")
        count += dump_is_bot(seat) && dump_int(seat, "commander", -1) == commander;
    return count;
}

void menu_add_command(menu *menu, const game *game)
{
    if (game->seat >= 0 && (count_bots(game, -1) || count_bots(game, game->seat)))
        menu_add(menu, "Command heroes", "Choose the bots' moves yourself, for one or for all.",
                 "command");
}

static void add_bot(menu *menu, const game *game, const cJSON *seat)
{
    int number = dump_int(seat, "seat", 0), commander = dump_int(seat, "commander", -1);
    menu_entry *entry = menu_add(menu, term_fighter(seat),
                                 commander < 0 ? "Choose its moves yourself." : "Let its bot play.",
                                 "%s %d", commander < 0 ? "command" : "release", number + 1);
    if (commander == game->seat)
        buffer_add_text(&entry->note, ACCENT "yours");
    else
        describe_role(&entry->note, game_room(game), seat);
    if (commander >= 0 && commander != game->seat && !game_is_host(game))
        entry->blocked = "another player commands it.";
    entry->focus = dump_index_of_seat(game_battle(game), number);
}

void build_command_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Command heroes");
    menu->empty = game->seat < 0 ? "Take a seat first." : "There is no bot in the party.";
    menu->keeps_place = true;
    if (game->seat < 0)
        return;
    if (count_bots(game, -1))
        menu_add(menu, "Take them all", "You choose for every hero that a bot plays.",
                 "command all");
    else if (count_bots(game, game->seat))
        menu_add(menu, "Return them all", "The bots choose again.", "release all");
    FOR_EACH_IN (seat, game_room(game), "seats") {
        if (dump_is_bot(seat))
            add_bot(menu, game, seat);
    }
}

void build_encounters_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Plan an encounter");
    menu->empty = "This room's pack has none.";
    bool is_placed = false;
    for (const cJSON *each = terms_first_encounter(); each; each = each->next) {
        const char *name = json_get_text(each, "name");
        menu_entry *entry = menu_add(menu, term(name), RED, "encounter %s", name);
        buffer_add_format(&entry->note, DIM "powerlevel %d", terms_powerlevel(each));
        describe_items(&entry->detail, terms_foes(each));
        buffer_add_format(&entry->detail, "." PLAIN " %s", term_at(each, "description"));
        if (dump_is(game_room(game), "plannedencounter", name) ||
            (!is_placed && terms_powerlevel(each) == game_powerlevel(game))) {
            menu->preferred = menu->count - 1;
            is_placed = true;
        }
    }
}
