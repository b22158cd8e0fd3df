#include "client/terminal/game/game.h"

#include <stdio.h>

#include "client/terminal/text/terms.h"
#include "common/text/utf8.h"

enum { MOST_UNFOLDED_ITEMS = 24 };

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
            (!name || term_is_meant(name, json_get_text(option, "name"))))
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
    return json_get_bool(game_own_seat(game), "auto");
}

const cJSON *game_own_seat(const game *game)
{
    return dump_seat(game_room(game), game->seat);
}

bool game_in_battle(const game *game)
{
    return dump_is(game_room(game), "phase", "battle");
}

static const cJSON *dice_of(const game *game, int seat)
{
    if (!game_plays_seat(game, seat))
        return NULL;
    if (!game_in_battle(game))
        return json_get(dump_seat(game_room(game), seat), "dice");
    const cJSON *battle = game_battle(game);
    return json_get(dump_participant(battle, dump_index_of_seat(battle, seat)), "dice");
}

int game_dice_seat(const game *game)
{
    const int seats[] = {dump_int(game_open_fighter(game), "seat", -1), game->seat, 0, 1, 2, 3};
    for (size_t i = 0; i < sizeof seats / sizeof *seats; i++)
        if (dice_of(game, seats[i]))
            return seats[i];
    return game->seat;
}

const cJSON *game_own_dice(const game *game)
{
    return dice_of(game, game_dice_seat(game));
}

bool game_is_host(const game *game)
{
    return game->seat >= 0 && dump_int(game_room(game), "host", -1) == game->seat;
}

bool game_plays_seat(const game *game, int seat)
{
    int commander = dump_int(dump_seat(game_room(game), seat), "commander", -1);
    return game->seat >= 0 && (seat == game->seat || commander == game->seat);
}

bool game_commands_any(const game *game)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (seat != game->seat && game_plays_seat(game, seat))
            return true;
    return false;
}

bool game_may_dress(const game *game, const cJSON *seat)
{
    return game_plays_seat(game, dump_int(seat, "seat", -1)) ||
           (dump_is_bot(seat) && game_is_host(game));
}

const cJSON *game_open_fighter(const game *game)
{
    const cJSON *battle = game_battle(game);
    return game_in_battle(game) ? dump_participant(battle, dump_int(battle, "open", -1)) : NULL;
}

bool game_is_own_turn(const game *game)
{
    return json_get_bool(game_battle(game), "waiting") &&
           game_plays_seat(game, dump_int(game_open_fighter(game), "seat", -1));
}

bool game_plays_auto(const game *game)
{
    const cJSON *open = dump_seat(game_room(game), dump_int(game_open_fighter(game), "seat", -1));
    return json_get_bool(game_own_seat(game), "paced") ||
           (game_is_own_turn(game) && json_get_bool(open, "paced"));
}

const char *game_title(const game *game)
{
    if (!game->hello)
        return "";
    return *json_get_text(game->hello, "title") ? term_at(game->hello, "title") : "Oncemore";
}

bool game_is_searching(const game *game)
{
    return game->search.text.length && game->search.menu == game->menu;
}

bool game_search_finds(const game *game, const char *text)
{
    if (!game_is_searching(game))
        return true;
    buffer part = {0}, whole = {0};
    name_fold(&part, text_of(&game->search.text));
    name_fold(&whole, text);
    bool is_found = strstr(buffer_text(&whole), buffer_text(&part));
    buffer_free(&part);
    buffer_free(&whole);
    return is_found;
}

bool game_folds_bag(const game *game)
{
    return !game_is_searching(game) && dump_count(game_room(game), "bag") > MOST_UNFOLDED_ITEMS;
}

bool game_lists_item(const game *game, const cJSON *item)
{
    return game_search_finds(game, term_at(item, "item")) ||
           name_equals(text_of(&game->search.text), dump_item_group(item));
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
