#include "client/terminal/game/game.h"

#include <stdio.h>

#include "common/text/utf8.h"

bool game_awaits(const game *game, const char *type)
{
    return outbox_has(&game->session.outbox, type);
}

void game_server_name(const game *game, char name[LINK_ADDRESS_BYTES])
{
    if (game->session.private)
        snprintf(name, LINK_ADDRESS_BYTES, SAVED_PRIVATE);
    else
        link_address_format(&game->session.home, name);
}

bool game_is_kept(const game *game)
{
    return !game->session.private || game->private.stores;
}

const cJSON *game_room(const game *game)
{
    return game->seated ? json_get(json_get(game->state, "state"), "room") : NULL;
}

const cJSON *game_battle(const game *game)
{
    return game->seated ? json_get(json_get(game->state, "state"), "battle") : NULL;
}

const cJSON *game_journey(const game *game)
{
    return game->seated ? json_get(json_get(game->state, "state"), "journey") : NULL;
}

const cJSON *game_offer(const game *game)
{
    return game->pack ? game->pack : game->hello;
}

const cJSON *game_option(const game *game, int index)
{
    const cJSON *battle = game_battle(game);
    int own = dump_count(battle, "options");
    return index < own ? dump_at(battle, "options", index)
                       : dump_at(battle, "teamoptions", index - own);
}

int game_find_option(const game *game, const char *action, const char *name)
{
    const cJSON *option;
    for (int index = 0; (option = game_option(game, index)); index++)
        if (dump_is(option, "action", action) &&
            (!name || name_equals(json_get_text(option, "name"), name)))
            return index;
    return -1;
}

const cJSON *game_person(const game *game, int subject)
{
    FOR_EACH_IN (spectator, game->spectators, "spectators") {
        if (-1 - dump_int(spectator, "id", 0) == subject)
            return spectator;
    }
    return dump_seat(game_room(game), subject);
}

int game_powerlevel(const game *game)
{
    int planned = dump_int(game_room(game), "planned", -1);
    return planned >= 0 ? planned : dump_int(game_room(game), "suggested", -1);
}

bool game_on_journey(const game *game)
{
    return game_journey(game) && dump_is(game_journey(game), "outcome", "");
}

bool game_ended_journey(const game *game)
{
    return !game_on_journey(game) && json_get_bool(game_journey(game), "ownsbattle") &&
           !json_get_bool(game_journey(game), "abandoned");
}

bool game_is_match(const game *game)
{
    return json_get_bool(game_room(game), "match");
}

bool game_is_on_auto(const game *game)
{
    return game->plays_auto || json_get_bool(game_own_seat(game), "auto");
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
    int64_t deadline = game_in_battle(game)    ? json_get_int(game_battle(game), "deadline", -1)
                       : game_on_journey(game) ? json_get_int(game_journey(game), "deadline", -1)
                                               : json_get_int(game_room(game), "startat", -1);
    deadline = json_get_int(game_battle(game), "coverat", deadline);
    if (deadline < 0)
        return -1;
    int64_t seconds = (deadline - game_room_clock_ms(game) + 999) / 1000;
    return seconds < 0 ? 0 : seconds > INT32_MAX ? INT32_MAX : (int)seconds;
}

void game_add_site(const game *game, buffer *out)
{
    link_address address = game->session.home;
    address.websocket = true;
    char text[LINK_ADDRESS_BYTES];
    link_address_format(&address, text);
    buffer_add_text(out, text);
}

void game_add_invite(const game *game, buffer *out)
{
    game_add_site(game, out);
    buffer_add_format(out, "/r/%s", json_get_text(game_room(game), "code"));
}
