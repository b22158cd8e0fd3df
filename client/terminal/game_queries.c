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
