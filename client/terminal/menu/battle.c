/* The menus of a battle: the server's options, their targets, and who is who. */
#include "client/terminal/menu/builders.h"

static bool is_all_wasted(const cJSON *battle, const cJSON *option)
{
    const char *side = dump_is(option, "scope", "all_enemy") ? "ienemy" : "iparty";
    int reached = dump_is(option, "scope", "self") ? 1 : dump_count(battle, side);
    if (dump_is(option, "scope", "all"))
        reached += dump_count(battle, "ienemy");
    int wasted = dump_count(option, "wasted"), targets = dump_count(option, "targets");
    return wasted && wasted >= (targets ? targets : reached);
}

/* A target's menu says it for each, but an option that hits all has none. */
static void add_wastes(buffer *out, const cJSON *battle, const cJSON *option)
{
    FOR_EACH_IN (number, option, "wasted") {
        int target = dump_value(number, -1);
        buffer_add_format(out, " " RED "%s: %s.",
                          json_get_text(dump_participant(battle, target), "name"),
                          describe_waste(option, target));
    }
}

static void add_option(menu *menu, const cJSON *battle, const cJSON *option, int index)
{
    const char *element = json_get_text(option, "element"), *cost = json_get_text(option, "cost");
    menu_entry *entry = menu_add(menu, json_get_text(option, "name"), "", "choose %d", index + 1);
    int ready_in = dump_int(option, "readyin", 0);
    if (*json_get_text(option, "blocked"))
        entry->blocked = describe_why_blocked(option);
    else if (dump_count(option, "knockdowns"))
        buffer_add_text(&entry->note, ON_YELLOW "WEAK" PLAIN " ");
    else if (is_all_wasted(battle, option))
        buffer_add_text(&entry->note, RED "no use ");
    if (ready_in > 0)
        buffer_add_format(&entry->note, YELLOW "in %d turn%s", ready_in, ready_in == 1 ? "" : "s");
    else if (dump_is(option, "action", "item"))
        buffer_add_format(&entry->note, DIM "×%d", dump_int(option, "count", 1));
    else
        buffer_add_format(&entry->note, BLUE "%s", cost);
    if (!dump_is(option, "action", "pass"))
        buffer_add_format(&entry->detail, DIM "[%s%s" DIM "%s%s] " PLAIN, element_style(element),
                          element, *element ? ", " : "", describe_scope(option));
    buffer_add_text(&entry->detail, json_get_text(option, "description"));
    if (*element && !entry->blocked)
        add_wastes(&entry->detail, battle, option);
}

static void add_options(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, game->full_screen ? ON_GREEN " Your turn " : "Your turn");
    const cJSON *option;
    for (int i = 0; (option = game_option(game, i)); i++) {
        bool is_team_move = i >= dump_count(game_battle(game), "options");
        if (!is_team_move || !*json_get_text(option, "blocked"))
            add_option(menu, game_battle(game), option, i);
    }
}

void build_turn_menu(menu *menu, const game *game)
{
    const cJSON *battle = game_battle(game);
    if (game_is_own_turn(game) && !game->plays_auto) {
        add_options(menu, game);
        return;
    }
    const cJSON *open = dump_participant(battle, dump_int(battle, "open", -1));
    if (json_get_bool(battle, "waiting") && !game->plays_auto)
        buffer_add_format(&menu->title, "Waiting for %s", json_get_text(open, "name"));
    if (game->seat >= 0 && dump_index_of_seat(battle, game->seat) < 0)
        menu->empty = "You join in the next battle.";
    else if (game_is_on_auto(game))
        menu->empty = "The bot is playing for you.";
    else if (dump_is(dump_seat(game_room(game), dump_int(open, "seat", -1)), "presence", "away"))
        menu->empty = "They are away. The bot steps in when the timer runs out.";
    else if (game->full_screen && dump_int(game_own_dice(game), "tier", -1) >= 0 &&
             dump_int(game_own_dice(game), "rolls", -1) != 0)
        menu->empty = DIM "Press " ACCENT "d" DIM " to roll the Dice while you wait.";
}

/* Where the cursor starts: on a foe that would fall, else on the most hurt. */
static double appeal(const cJSON *battle, const cJSON *option, int index)
{
    const cJSON *target = dump_participant(battle, index);
    int resistance = dump_resistance(target, json_get_text(option, "element"));
    double health = dump_real(target, "hp") / (dump_real(target, "maxhp") + 1);
    if (*describe_waste(option, index))
        return -4 - health;
    if (dump_place_of(option, "knockdowns", index) >= 0)
        return 4 - health;
    return (resistance >= WEAKNESS ? 2 : resistance < 100 ? -2 : 0) - health;
}

void build_targets_menu(menu *menu, const game *game)
{
    const cJSON *battle = game_battle(game), *option = game_option(game, game->subject);
    buffer_add_format(&menu->title, "%s: on whom?", json_get_text(option, "name"));
    double best = 0;
    FOR_EACH_IN (number, option, "targets") {
        int index = dump_value(number, -1);
        const cJSON *target = dump_participant(battle, index);
        menu_entry *entry = menu_add(menu, json_get_text(target, "name"), "", "choose %d %d",
                                     game->subject + 1, menu->count + 1);
        entry->focus = index;
        describe_matchup(&entry->note, battle, option, index);
        buffer_add_format(&entry->note, "%s%d HP", health_style(target), dump_int(target, "hp", 0));
        if (dump_is_hero(target))
            buffer_add_format(&entry->note, BLUE " %d SP", dump_int(target, "sp", 0));
        describe_tags(&entry->detail, target, NULL, true);
        if (menu->count == 1 || appeal(battle, option, index) > best) {
            best = appeal(battle, option, index);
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
            if (dump_in_party(who) != heroes)
                continue;
            menu_entry *entry = menu_add(menu, json_get_text(who, "name"), "", "back");
            buffer_add_text(&entry->note, dump_is_hero(who) ? GREEN "hero"
                                          : heroes          ? GREEN "ally"
                                                            : RED "foe");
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
