#include "client/terminal/lines/scene.h"
#include "client/terminal/command/command.h"
#include "client/terminal/game/invite.h"
#include "client/terminal/text/describe.h"

static void add_participant(buffer *out, const cJSON *room, const cJSON *who)
{
    buffer_add_format(out, "  %s: ", term_fighter(who));
    describe_vitals(out, who, dump_is_hero(who));
    describe_tags(out, who, dump_seat(room, dump_int(who, "seat", -1)), true);
    buffer_add_text(out, "\n");
}

static void add_battle(buffer *out, const game *game)
{
    const cJSON *battle = game_battle(game);
    buffer_add_format(out, "Round %d. Order:", dump_int(battle, "round", 1));
    FOR_EACH_IN (index, battle, "order")
        buffer_add_format(out, " %s%s",
                          term_fighter(dump_participant(battle, dump_value(index, -1))),
                          index->next ? "," : "");
    buffer_add_text(out, "\n");
    for (int heroes = 0; heroes <= 1; heroes++) {
        buffer_add_text(out, heroes ? "Party\n" : "Foes\n");
        FOR_EACH_IN (who, battle, "participants") {
            if (dump_in_party(who) == heroes)
                add_participant(out, game_room(game), who);
        }
    }
}

static void add_seat(buffer *out, const game *game, const cJSON *seat)
{
    const cJSON *vitals = dump_vitals(game_journey(game), seat);
    buffer_add_format(out, "  Seat %d: %s, level %d %s, ", dump_int(seat, "seat", 0) + 1,
                      term_fighter(seat), dump_int(seat, "level", 1), term_at(seat, "hero"));
    if (dump_int(seat, "xpnext", 0))
        buffer_add_format(out, "XP %d/%d ", dump_int(seat, "xp", 0), dump_int(seat, "xpnext", 0));
    else
        buffer_add_text(out, "top level ");
    if (vitals)
        describe_vitals(out, vitals, true);
    describe_vote(out, game_journey(game), seat);
    describe_role(out, game_room(game), seat);
    buffer_add_text(out, "(");
    describe_list(out, seat, "equipment");
    buffer_add_text(out, dump_count(seat, "equipment") ? ")\n" : "no equipment)\n");
}

static void add_journey(buffer *out, const game *game)
{
    const cJSON *journey = game_journey(game);
    if (game_on_journey(game)) {
        buffer_add_text(out, "Route: ");
        describe_route(out, journey);
        buffer_add_text(out, dump_count(journey, "boons") ? "\nBoons: " : "");
        describe_list(out, journey, "boons");
        buffer_add_text(out, "\n");
    } else if (game_ended_journey(game)) {
        describe_tallies(out, game_room(game), journey);
        buffer_add_text(out, "\n");
    }
}

static void add_lobby(buffer *out, const game *game)
{
    const cJSON *room = game_room(game);
    buffer_add_format(out, "Room %s", json_get_text(room, "code"));
    buffer_add_text(out, json_get_bool(room, "public") ? " (public)" : "");
    if (invite_is_possible(game)) {
        buffer_add_text(out, ". Invite link: ");
        invite_add_link(game, out);
        buffer_add_text(out, invite_reach(game));
    }
    buffer_add_text(out, "\n");
    add_journey(out, game);
    FOR_EACH_IN (seat, room, "seats")
        add_seat(out, game, seat);
    if (*term_currency())
        buffer_add_format(out, "%s: %.0f\n", term_currency(), dump_real(room, "money"));
    if (dump_count(room, "bag")) {
        buffer_add_text(out, "Bag: ");
        describe_list(out, room, "bag");
        buffer_add_text(out, "\n");
    }
}

void lines_add_scene(buffer *out, const game *game)
{
    if (game_in_battle(game))
        add_battle(out, game);
    else if (game->seated)
        add_lobby(out, game);
    if (game_seconds_left(game) >= 0)
        buffer_add_format(out, "%d seconds to %s.\n", game_seconds_left(game),
                          game_in_battle(game) || game_on_journey(game) ? "choose" : "the start");
    if (game_own_dice(game)) {
        describe_dice(out, game_own_dice(game));
        buffer_add_text(out, "\n");
    }
}

static void add_indented(buffer *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (*at != '\n')
            buffer_add_char(out, *at);
        else if (at[1] != '\n')
            buffer_add_text(out, "\n      ");
    }
}

void lines_add_menu(buffer *out, const menu *menu)
{
    if (menu->title.length)
        buffer_add_format(out, "%s\n", text_of(&menu->title));
    if (!menu->count && *menu->empty)
        buffer_add_format(out, "%s\n", menu->empty);
    for (int i = 0; i < menu->count; i++) {
        const menu_entry *entry = &menu->entries[i];
        buffer_add_format(out, "%3d) %s", i + 1, text_of(&entry->label));
        const char *note = text_of(&entry->note), *detail = text_of(&entry->detail);
        if (text_width(note))
            buffer_add_format(out, " (%s)", note + strspn(note, " "));
        if (entry->blocked)
            buffer_add_format(out, " - blocked: %s", entry->blocked);
        if (text_width(detail))
            buffer_add_text(out, menu->has_cards ? "\n      " : " - ");
        add_indented(out, detail);
        buffer_add_text(out, "\n");
    }
}

void lines_add_help(buffer *out)
{
    buffer_add_text(out, "Type an option's number, or a command:\n"
                         "  OPTION TARGET            Choose both at once, as in: 2 1\n"
                         "  look                     Show the room and the options again\n"
                         "  wait                     Wait for your turn, or the battle's end\n"
                         "  wait battle|end          Wait for a battle to start, or to end\n"
                         "  wait players N           Wait until that many players are online\n");
    command_add_help(out);
}
