#include "client/terminal/game.h"

const cJSON *game_room(const game *game)
{
    return game->seated ? json_get(json_get(game->state, "state"), "room") : NULL;
}

const cJSON *game_battle(const game *game)
{
    return game->seated ? json_get(json_get(game->state, "state"), "battle") : NULL;
}

const cJSON *game_own_seat(const game *game)
{
    return dump_seat(game_room(game), game->seat);
}

bool game_in_battle(const game *game)
{
    return dump_is(game_room(game), "phase", "battle");
}

const cJSON *game_own_dice(const game *game)
{
    if (!game_in_battle(game))
        return json_get(game_own_seat(game), "dice");
    const cJSON *battle = game_battle(game);
    return json_get(dump_participant(battle, dump_index_of_seat(battle, game->seat)), "dice");
}

bool game_is_host(const game *game)
{
    return game->seat >= 0 && dump_int(game_room(game), "host", -1) == game->seat;
}

bool game_is_own_turn(const game *game)
{
    const cJSON *battle = game_battle(game);
    const cJSON *open = dump_participant(battle, dump_int(battle, "open", -1));
    return game_in_battle(game) && json_get_bool(battle, "waiting") && game->seat >= 0 &&
           dump_int(open, "seat", -1) == game->seat;
}

bool game_wants_dice(const game *game)
{
    return game->rolls_wanted || game->gift.stacks;
}

int64_t game_room_clock_ms(const game *game)
{
    const cJSON *room = game_room(game);
    bool anyone_online = false;
    FOR_EACH_IN (seat, room, "seats")
        anyone_online |= dump_is(seat, "presence", "online");
    bool runs = anyone_online && !json_get_bool(room, "paused");
    return json_get_int(room, "now", 0) + (runs ? link_now_ms() - game->state_at_ms : 0);
}

int game_seconds_left(const game *game)
{
    int64_t deadline = json_get_int(game_battle(game), "deadline", -1);
    if (deadline < 0 || !game_in_battle(game))
        return -1;
    int64_t seconds = (deadline - game_room_clock_ms(game) + 999) / 1000;
    return seconds < 0 ? 0 : seconds > INT32_MAX ? INT32_MAX : (int)seconds;
}

void game_add_invite(const game *game, buffer *out)
{
    link_address address = game->session.home;
    address.websocket = true;
    char text[LINK_ADDRESS_BYTES];
    link_address_format(&address, text);
    const char *rest = strstr(text, "://");
    buffer_add_format(out, "%s%s/r/%s", address.tls ? "https" : "http", rest ? rest : text,
                      json_get_text(game_room(game), "code"));
}

static bool is_player(const cJSON *seat)
{
    return seat && !dump_is(seat, "presence", "bot");
}

static void log_seat(logbook *logbook, const cJSON *before, const cJSON *after)
{
    const char *name = json_get_text(after, "name"), *hero = json_get_text(after, "hero");
    if (is_player(before) && !is_player(after))
        logbook_add(logbook, DIM "%s has left.", json_get_text(before, "name"));
    else if (is_player(after) && !is_player(before))
        logbook_add(logbook, GREEN "%s joins as %s.", name, hero);
    else if (after && !before)
        logbook_add(logbook, DIM "A bot joins as %s.", hero);
    else if (is_player(after) && !dump_is(before, "presence", json_get_text(after, "presence")))
        logbook_add(logbook, DIM "%s is %s.", name,
                    dump_is(after, "presence", "away") ? "away" : "back");
    else if (after && !dump_is(before, "hero", hero))
        logbook_add(logbook, DIM "%s is now the %s.", name, hero);
    else if (is_player(after) && json_get_bool(before, "auto") != json_get_bool(after, "auto"))
        logbook_add(logbook, DIM "%s %s.", name,
                    json_get_bool(after, "auto") ? "lets the bot play" : "takes over from the bot");
}

void game_log_changes(logbook *logbook, const cJSON *before, const cJSON *after)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        log_seat(logbook, dump_seat(before, seat), dump_seat(after, seat));
    const cJSON *host = dump_seat(after, dump_int(after, "host", -1));
    if (host && dump_int(before, "host", -1) != dump_int(after, "host", -1))
        logbook_add(logbook, YELLOW "%s is now the host.", json_get_text(host, "name"));
    if (json_get_bool(before, "paused") != json_get_bool(after, "paused"))
        logbook_add(logbook, YELLOW "The game %s.",
                    json_get_bool(after, "paused") ? "is paused" : "goes on");
    if (json_get_bool(before, "locked") != json_get_bool(after, "locked"))
        logbook_add(logbook, YELLOW "The room is %s.",
                    json_get_bool(after, "locked") ? "locked" : "unlocked");
}
