#include "client/terminal/command/table.h"

#include "common/text/utf8.h"

static const cJSON *find_named(const cJSON *object, const char *key, const char *name)
{
    FOR_EACH_IN (entry, object, key) {
        if (name_equals(json_get_text(entry, "name"), name))
            return entry;
    }
    return NULL;
}

const cJSON *operand_seat(const game *game, const char *who)
{
    const cJSON *numbered = dump_seat(game_room(game), text_number(who) - 1);
    return numbered ? numbered : find_named(game_room(game), "seats", who);
}

const cJSON *operand_person(const game *game, const char *who)
{
    if (*who == '#' && text_number(who + 1) >= 0)
        return game_person(game, -1 - text_number(who + 1));
    const cJSON *seat = operand_seat(game, who);
    return seat ? seat : find_named(game->spectators, "spectators", who);
}
