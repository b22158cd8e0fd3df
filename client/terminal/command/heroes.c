/* Playing the bots' heroes as well as one's own. */
#include <strings.h>

#include "client/terminal/command/table.h"
#include "common/text/json_write.h"

static void send_command(game *game, const char *who, bool on)
{
    const cJSON *seat = operand_seat(game, who);
    if (!*who) {
        game->menu = MENU_COMMAND;
        return;
    }
    if (!seat && strcasecmp(who, "all") != 0) {
        game_notice(game, "Name a bot or its seat, or type all.");
        return;
    }
    buffer fields = {0};
    json_bool(&fields, "on", on);
    if (seat) {
        json_int(&fields, "seat", dump_int(seat, "seat", -1));
        guard_occupant(game, &fields, seat);
    } else {
        game->menu = MENU_MAIN;
    }
    game_send(game, "room.command", &fields);
}

static void take_command(game *game, const char *who)
{
    send_command(game, who, true);
}

static void release(game *game, const char *who)
{
    send_command(game, who, false);
}

const command hero_commands[] = {
    {"command", "[BOT|all]", "Choose a bot's moves yourself", IN_ROOM, take_command, NULL},
    {"release", "[BOT|all]", "Hand a hero back to its bot", IN_ROOM, release, NULL},
    {0},
};
