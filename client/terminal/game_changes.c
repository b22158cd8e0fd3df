/* What changed in the room, as lines of the log. */
#include "client/terminal/game.h"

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

/* Between battles no shot tells of a roll or a gift. */
static void log_stacks(game *game, const cJSON *before, const cJSON *after)
{
    int stacks = dump_int(json_get(after, "dice"), "stacks", 0);
    if (!before || stacks <= dump_int(json_get(before, "dice"), "stacks", 0))
        return;
    buffer line = {0};
    buffer_add_format(&line, YELLOW "%s's Dice stacks rise to %d.", json_get_text(after, "name"),
                      stacks);
    int topic = game->playback.merges_rolls ? -1 - dump_int(after, "seat", 0) : 0;
    logbook_update(&game->logbook, topic, buffer_text(&line));
    buffer_free(&line);
}

void game_log_changes(game *game, const cJSON *after)
{
    logbook *logbook = &game->logbook;
    const cJSON *before = game_room(game);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        log_seat(logbook, dump_seat(before, seat), dump_seat(after, seat));
        if (dump_is(before, "phase", "lobby") && dump_is(after, "phase", "lobby"))
            log_stacks(game, dump_seat(before, seat), dump_seat(after, seat));
    }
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
