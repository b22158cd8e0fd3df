/* A hero's sheet and gear, and what each item of the bag would change. */
#include "client/terminal/menu/builders.h"

static const cJSON *sheet_with(const game *game, const char *item)
{
    return json_get(json_get(game->sheets.replies, item), "sheet");
}

static bool may_dress(const game *game, const cJSON *seat)
{
    return !game_in_battle(game) && !game_is_match(game) && game_may_dress(game, seat);
}

static void add_sheet(menu *menu, const game *game, const cJSON *seat)
{
    const cJSON *sheet = sheet_with(game, "");
    menu_entry *entry = menu_add(menu, term_fighter(seat), "", "%s", "");
    buffer_add_text(&entry->note, DIM "sheet");
    if (sheet)
        describe_sheet(&entry->detail, sheet);
    if (dump_count(sheet, "attacks")) {
        buffer_add_text(&entry->detail, "\n" DIM "Attack " PLAIN);
        describe_attacks(&entry->detail, sheet);
    }
    describe_spells(&menu_add(menu, "Spells", "", "%s", "")->detail, sheet);
}

static void add_worn(menu *menu, const game *game, const cJSON *worn, bool changes)
{
    const char *name = term(dump_string(worn)), *slot = dump_key(worn);
    menu_entry *entry = menu_add(menu, name, "", "unequip %s for %d", slot, game->subject + 1);
    buffer_add_format(&entry->note, GREEN "%s", slot);
    buffer_add_format(&entry->detail, ACCENT "%s" DIM " (%s, worn)" PLAIN, name, slot);
    if (changes)
        buffer_add_text(&entry->detail, "\n\nChoose it to put it in the bag.");
    else
        buffer_free(&entry->command);
}

static void add_comparison(buffer *out, const game *game, const char *item)
{
    const cJSON *reply = json_get(game->sheets.replies, item);
    if (sheet_with(game, "") && sheet_with(game, item)) {
        buffer_add_text(out, "\n");
        describe_difference(out, sheet_with(game, ""), sheet_with(game, item));
    } else if (dump_is(reply, "type", "error")) {
        buffer_add_format(out, "\n\n" YELLOW "%s", describe_refusal(reply));
    }
}

static void add_bag_item(menu *menu, const game *game, const cJSON *item, bool changes)
{
    const char *name = json_get_text(item, "item"), *slot = json_get_text(item, "slot");
    menu_entry *entry = menu_add(menu, term(name), "", "equip %s for %d", name, game->subject + 1);
    entry->name = name;
    if (!*slot || !changes)
        buffer_free(&entry->command);
    buffer_add_format(&entry->note, DIM "×%d", dump_int(item, "count", 1));
    buffer_add_format(&entry->detail, ACCENT "%s" DIM " (%s, in the bag)" PLAIN "\n\n%s",
                      term(name), dump_item_group(item), term_at(item, "description"));
    add_comparison(&entry->detail, game, name);
    const char *worn = json_get_text(json_get(game_person(game, game->subject), "equipment"), slot);
    if (!*slot)
        buffer_add_text(&entry->detail, "\n\n" DIM "Use it in battle, on your turn.");
    else if (changes && *worn)
        buffer_add_format(&entry->detail, "\n\n" GREEN "Choose it to swap with the %s.",
                          term(worn));
    else if (changes)
        buffer_add_text(&entry->detail, "\n\n" GREEN "Choose it to put it on.");
}

static void add_bots(menu *menu, const game *game)
{
    int before = menu->count;
    FOR_EACH_IN (seat, game_room(game), "seats") {
        if (!dump_is_bot(seat) || !may_dress(game, seat))
            continue;
        menu_entry *entry = menu_add(menu, term_fighter(seat), "This bot's sheet and gear.",
                                     "bag %d", dump_int(seat, "seat", 0) + 1);
        buffer_add_text(&entry->note, DIM "bot");
    }
    if (menu->count > before)
        menu_add(menu, "Dress the bots", "Each puts on the best gear in the bag.", "outfit bots");
}

static void add_groups(menu *menu, const game *game)
{
    static const char *const groups[][2] = {{"weapon", "Weapons"},  {"offhand", "Offhands"},
                                            {"helmet", "Helmets"},  {"armor", "Armor"},
                                            {"legwear", "Legwear"}, {"consumable", "Consumables"}};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        int count = 0;
        FOR_EACH_IN (item, game_room(game), "bag")
            count += strcmp(dump_item_group(item), groups[i][0]) == 0;
        if (!count)
            continue;
        menu_entry *entry =
            menu_add(menu, groups[i][1], "List these items of the bag.", "find %s", groups[i][0]);
        buffer_add_format(&entry->note, DIM "%d kind%s", count, count == 1 ? "" : "s");
    }
}

static void add_items(menu *menu, const game *game, bool changes)
{
    if (game_folds_bag(game)) {
        add_groups(menu, game);
        return;
    }
    FOR_EACH_IN (item, game_room(game), "bag") {
        if (game_lists_item(game, item))
            add_bag_item(menu, game, item, changes);
    }
}

void build_bag_menu(menu *menu, const game *game)
{
    const cJSON *seat = game_person(game, game->subject);
    buffer_add_text(&menu->title, "Equipment and bag");
    menu->has_cards = true;
    menu->topic = game->subject;
    menu->empty = "That seat is free.";
    if (!seat)
        return;
    bool changes = may_dress(game, seat);
    menu->is_narrowed = game_is_searching(game);
    if (menu->is_narrowed) {
        add_items(menu, game, changes);
        return;
    }
    add_sheet(menu, game, seat);
    if (changes)
        menu_add(menu, "Wear the best", "Put on the best gear in the bag, as a bot would judge it.",
                 "outfit %d", game->subject + 1);
    FOR_EACH_IN (worn, seat, "equipment")
        add_worn(menu, game, worn, changes);
    add_items(menu, game, changes);
    if (seat == game_own_seat(game))
        add_bots(menu, game);
}
