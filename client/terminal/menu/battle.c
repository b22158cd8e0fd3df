/* The menus of a battle: the server's options, their targets, and who is who. */
#include "client/terminal/menu/builders.h"

/* With more spells or items than this, they get a list of their own. */
enum { MOST_UNFOLDED_OPTIONS = 12 };

static bool is_all_wasted(const cJSON *battle, const cJSON *option)
{
    const char *side = IS_ONE_OF(json_get_text(option, "scope"), "all_enemy", "random_enemy")
                           ? "ienemy"
                           : "iparty";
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
        buffer_add_format(out, " " RED "%s: %s.", term_fighter(dump_participant(battle, target)),
                          describe_waste(option, target));
    }
}

static void add_option(menu *menu, const cJSON *battle, const cJSON *option, int index)
{
    const char *element = json_get_text(option, "element"), *cost = json_get_text(option, "cost");
    menu_entry *entry = menu_add(menu, term_at(option, "name"), "", "choose %d", index + 1);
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
        buffer_add_format(&entry->note, BLUE "%s", term_cost(cost));
    if (!dump_is(option, "action", "pass"))
        buffer_add_format(&entry->detail, DIM "[%s%s" DIM "%s%s] " PLAIN, element_style(element),
                          term_element(element), *element ? ", " : "", describe_scope(option));
    buffer_add_text(&entry->detail, term_at(option, "description"));
    if (*element && !entry->blocked)
        add_wastes(&entry->detail, battle, option);
}

static void add_turn_title(menu *menu, const game *game)
{
    buffer_add_text(&menu->title, game->full_screen ? ON_GREEN " Your turn" : "Your turn");
    if (game_commands_any(game))
        buffer_add_format(&menu->title, ": %s", term_fighter(game_open_fighter(game)));
    buffer_add_text(&menu->title, game->full_screen ? " " : "");
    menu->topic = dump_int(game_open_fighter(game), "seat", 0);
}

/* Adds one entry for all options of this action, if they are too many to list. */
static bool fold(menu *menu, const game *game, const char *action, const char *label)
{
    int count = 0, knockdowns = 0;
    FOR_EACH_IN (option, game_battle(game), "options") {
        bool counts = dump_is(option, "action", action);
        count += counts;
        knockdowns += counts && dump_is(option, "blocked", "") && dump_count(option, "knockdowns");
    }
    if (count <= MOST_UNFOLDED_OPTIONS || game_is_searching(game))
        return false;
    menu_entry *entry = menu_add(menu, label, "", "menu %ss", action);
    buffer_add_format(&entry->note, "%s" DIM "%d", knockdowns ? ON_YELLOW "WEAK" PLAIN " " : "",
                      count);
    return true;
}

static void add_options(menu *menu, const game *game)
{
    const cJSON *battle = game_battle(game);
    const char *previous = "";
    bool is_folded = false;
    int index = 0;
    add_turn_title(menu, game);
    FOR_EACH_IN (option, battle, "options") {
        const char *action = json_get_text(option, "action");
        if (strcmp(action, previous) != 0)
            is_folded = IS_ONE_OF(action, "spell", "item") &&
                        fold(menu, game, action, *action == 's' ? "Spells" : "Items");
        if (!is_folded)
            add_option(menu, battle, option, index);
        previous = action;
        index++;
    }
    FOR_EACH_IN (option, battle, "teamoptions") {
        if (dump_is(option, "blocked", ""))
            add_option(menu, battle, option, index);
        index++;
    }
}

static void add_all_of(menu *menu, const game *game, const char *action, const char *label)
{
    buffer_add_text(&menu->title, label);
    menu->empty = "It is not your turn.";
    if (!game_is_own_turn(game))
        return;
    buffer_add_format(&menu->title, " of %s", term_fighter(game_open_fighter(game)));
    int index = 0;
    FOR_EACH_IN (option, game_battle(game), "options") {
        if (dump_is(option, "action", action))
            add_option(menu, game_battle(game), option, index);
        index++;
    }
}

void build_spells_menu(menu *menu, const game *game)
{
    add_all_of(menu, game, "spell", "Spells");
}

void build_items_menu(menu *menu, const game *game)
{
    add_all_of(menu, game, "item", "Items");
}

void build_turn_menu(menu *menu, const game *game)
{
    const cJSON *battle = game_battle(game);
    if (game_is_own_turn(game) && !game_plays_auto(game)) {
        add_options(menu, game);
        return;
    }
    const cJSON *open = game_open_fighter(game);
    const cJSON *seat = dump_seat(game_room(game), dump_int(open, "seat", -1));
    const cJSON *commander = dump_seat(game_room(game), dump_int(seat, "commander", -1));
    if (json_get_bool(battle, "waiting") && !game_is_own_turn(game)) {
        buffer_add_text(&menu->title, "Waiting for ");
        if (commander)
            buffer_add_format(&menu->title, "%s as ", json_get_text(commander, "name"));
        buffer_add_text(&menu->title, term_fighter(open));
    }
    if (game->seat >= 0 && dump_index_of_seat(battle, game->seat) < 0)
        menu->empty = "You join in the next battle.";
    else if (game_is_on_auto(game))
        menu->empty = "The bot is playing for you.";
    else if (dump_is(commander ? commander : seat, "presence", "away"))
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
    buffer_add_format(&menu->title, "%s: on whom?", term_at(option, "name"));
    double best = 0;
    FOR_EACH_IN (number, option, "targets") {
        int index = dump_value(number, -1);
        const cJSON *target = dump_participant(battle, index);
        menu_entry *entry = menu_add(menu, term_fighter(target), "", "choose %d %d",
                                     game->subject + 1, menu->count + 1);
        entry->focus = index;
        describe_matchup(&entry->note, battle, option, index);
        buffer_add_format(&entry->note, "%s%d %s", health_style(target), dump_int(target, "hp", 0),
                          term("HP"));
        if (dump_is_hero(target) && dump_int(target, "maxsp", 0))
            buffer_add_format(&entry->note, BLUE " %d %s", dump_int(target, "sp", 0), term("SP"));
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
            menu_entry *entry = menu_add(menu, term_fighter(who), "", "back");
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
        if (number == game_dice_seat(game))
            continue;
        menu_entry *entry =
            menu_add(menu, term_fighter(seat), "Their next hits get the crit chance.", "share %d",
                     number + 1);
        entry->focus = dump_index_of_seat(game_battle(game), number);
    }
}
