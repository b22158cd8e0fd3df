/* The menus of a battle: the server's options, their targets, and who is who. */
#include "client/terminal/describe.h"
#include "client/terminal/menu.h"

const char *menu_why_blocked(const cJSON *option)
{
    if (dump_is(option, "blocked", "cannot_pay"))
        return "you cannot pay its cost.";
    if (dump_is(option, "blocked", "bad_target"))
        return dump_is(option, "scope", "dead") ? "no ally has fallen." : "it has no target.";
    if (dump_is(option, "blocked", "paused"))
        return "the game is paused.";
    return json_get_text(option, "blocked");
}

static const char *scope_text(const cJSON *option)
{
    static const char *const scopes[][2] = {{"self", "yourself"},      {"one_enemy", "one foe"},
                                            {"all_enemy", "all foes"}, {"one_ally", "one ally"},
                                            {"all_ally", "the party"}, {"dead", "a fallen ally"},
                                            {"all", "everyone"},       {NULL, NULL}};
    for (int i = 0; scopes[i][0]; i++)
        if (dump_is(option, "scope", scopes[i][0]))
            return scopes[i][1];
    return "";
}

static bool finds_a_weakness(const cJSON *battle, const cJSON *option)
{
    FOR_EACH_IN (foe, battle, "participants") {
        if (!dump_is_hero(foe) && !dump_is_out(foe) &&
            dump_resistance(foe, json_get_text(option, "element")) >= WEAKNESS)
            return true;
    }
    return false;
}

static void add_option(menu *menu, const cJSON *battle, const cJSON *option)
{
    const char *element = json_get_text(option, "element"), *cost = json_get_text(option, "cost");
    menu_entry *entry =
        menu_add(menu, json_get_text(option, "name"), "", "choose %d", menu->count + 1);
    if (*json_get_text(option, "blocked"))
        entry->blocked = menu_why_blocked(option);
    else if (finds_a_weakness(battle, option))
        buffer_add_text(&entry->note, ON_YELLOW "WEAK" PLAIN " ");
    if (dump_is(option, "action", "item"))
        buffer_add_format(&entry->note, DIM "×%d", dump_int(option, "count", 1));
    else
        buffer_add_format(&entry->note, BLUE "%s", cost);
    if (!dump_is(option, "action", "pass"))
        buffer_add_format(&entry->detail, DIM "[%s%s" DIM "%s%s] " PLAIN, element_style(element),
                          element, *element ? ", " : "", scope_text(option));
    buffer_add_text(&entry->detail, json_get_text(option, "description"));
}

void build_turn_menu(menu *menu, const game *game)
{
    const cJSON *battle = game_battle(game);
    if (game_is_own_turn(game)) {
        buffer_add_text(&menu->title, game->full_screen ? ON_GREEN " Your turn " : "Your turn");
        FOR_EACH_IN (option, battle, "options")
            add_option(menu, battle, option);
        return;
    }
    const cJSON *open = dump_participant(battle, dump_int(battle, "open", -1));
    if (json_get_bool(battle, "waiting"))
        buffer_add_format(&menu->title, "Waiting for %s", json_get_text(open, "name"));
    if (game->seat >= 0 && dump_index_of_seat(battle, game->seat) < 0)
        menu->empty = "You join in the next battle.";
    else if (json_get_bool(game_own_seat(game), "auto"))
        menu->empty = "The bot is playing for you.";
    else if (dump_is(dump_seat(game_room(game), dump_int(open, "seat", -1)), "presence", "away"))
        menu->empty = "They are away. The bot steps in if they are not back soon.";
    else if (game->full_screen && dump_int(game_own_dice(game), "tier", -1) >= 0 &&
             dump_int(game_own_dice(game), "rolls", -1) != 0)
        menu->empty = DIM "Press " ACCENT "d" DIM " to roll the Dice while you wait.";
}

/* Where the cursor starts: on a weakness that can still knock down, else on the most hurt. */
static double appeal(const cJSON *target, const char *element)
{
    int resistance = dump_resistance(target, element);
    double health = dump_real(target, "hp") / (dump_real(target, "maxhp") + 1);
    if (resistance >= WEAKNESS)
        return (json_get_bool(target, "down") ? 2 : 4) - health;
    return (resistance <= 0 ? -4 : resistance < 100 ? -2 : 0) - health;
}

void build_targets_menu(menu *menu, const game *game)
{
    const cJSON *battle = game_battle(game), *option = dump_at(battle, "options", game->option);
    const char *element = json_get_text(option, "element");
    buffer_add_format(&menu->title, "%s: on whom?", json_get_text(option, "name"));
    double best = 0;
    FOR_EACH_IN (number, option, "targets") {
        const cJSON *target = dump_participant(battle, dump_value(number, -1));
        menu_entry *entry = menu_add(menu, json_get_text(target, "name"), "", "choose %d %d",
                                     game->option + 1, menu->count + 1);
        entry->focus = dump_value(number, -1);
        describe_matchup(&entry->note, target, element);
        buffer_add_format(&entry->note, " %s%d HP", health_style(target),
                          dump_int(target, "hp", 0));
        describe_tags(&entry->detail, target, NULL, true);
        if (menu->count == 1 || appeal(target, element) > best) {
            best = appeal(target, element);
            menu->preferred = menu->count - 1;
        }
    }
}

void build_inspect_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Inspect");
    menu->has_cards = true;
    for (int heroes = 0; heroes <= 1; heroes++) {
        FOR_EACH_IN (who, game_battle(game), "participants") {
            if (dump_is_hero(who) != heroes)
                continue;
            menu_entry *entry = menu_add(menu, json_get_text(who, "name"), "", "back");
            buffer_add_text(&entry->note, heroes ? GREEN "hero" : RED "foe");
            describe_sheet(&entry->detail, who);
        }
    }
}

void build_share_menu(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, "Give Dice stacks to");
    menu->empty = "You have no ally.";
    FOR_EACH_IN (seat, game_room(game), "seats") {
        int number = dump_int(seat, "seat", 0);
        if (number == game->seat)
            continue;
        menu_entry *entry =
            menu_add(menu, json_get_text(seat, "name"), "Their next hits get the crit chance.",
                     "share %d", number + 1);
        entry->focus = dump_index_of_seat(game_battle(game), number);
    }
}
