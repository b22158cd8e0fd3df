#include "client/terminal/command/table.h"

#include "client/terminal/text/terms.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"

static const cJSON *find_named(const cJSON *object, const char *key, const char *name)
{
    FOR_EACH_IN (entry, object, key) {
        if (name_equals(json_get_text(entry, "name"), name) ||
            name_equals(term_fighter(entry), name))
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

const char *operand_name(const cJSON *first, const char *key, const char *typed)
{
    const char *meant = typed;
    for (const cJSON *entry = first; entry; entry = entry->next) {
        if (name_equals(typed, json_get_text(entry, key)))
            return typed;
        if (term_is_meant(typed, json_get_text(entry, key)))
            meant = json_get_text(entry, key);
    }
    return meant;
}

void guard_occupant(const game *game, buffer *fields, const cJSON *seat)
{
    if (!game->is_scripted && json_get(seat, "occupant"))
        json_int(fields, "occupant", json_get_int(seat, "occupant", 0));
}
