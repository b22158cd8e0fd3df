#include "client/terminal/game/chronicle.h"

#include <time.h>

#include "client/terminal/text/describe.h"

static bool is_player(const cJSON *seat)
{
    return seat && !dump_is_bot(seat);
}

static void log_seat(logbook *logbook, const cJSON *before, const cJSON *after)
{
    const char *name = term_fighter(after), *hero = term_at(after, "hero");
    if (is_player(before) && !is_player(after))
        logbook_add(logbook, DIM "%s has left.", json_get_text(before, "name"));
    else if (is_player(after) && !is_player(before))
        logbook_add(logbook, GREEN "%s joins as %s.", name, hero);
    else if (before && !after)
        logbook_add(logbook, DIM "The bot %s is gone.", term_fighter(before));
    else if (after && !before)
        logbook_add(logbook, DIM "A bot joins as %s.", hero);
    else if (is_player(after) && !dump_is(before, "presence", json_get_text(after, "presence")))
        logbook_add(logbook, DIM "%s is %s.", name,
                    dump_is(after, "presence", "away") ? "away" : "back");
    else if (after && dump_differs(before, after, "hero"))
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
    buffer_add_format(&line, YELLOW "%s's Dice stacks rise to %d.", term_fighter(after), stacks);
    int topic = game->playback.merges_rolls ? -1 - dump_int(after, "seat", 0) : 0;
    logbook_update(&game->logbook, topic, buffer_text(&line));
    buffer_free(&line);
}

void chronicle_changes(game *game, const cJSON *after)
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
    int planned = dump_int(after, "planned", -1);
    bool names_encounter = *json_get_text(after, "plannedencounter");
    if (names_encounter && dump_differs(before, after, "plannedencounter"))
        logbook_add(logbook, YELLOW "The host plans a battle: %s.",
                    term_at(after, "plannedencounter"));
    else if (planned >= 0 && !names_encounter &&
             (dump_differs(before, after, "planned") ||
              dump_differs(before, after, "plannedencounter")))
        logbook_add(logbook, YELLOW "The host plans a battle at powerlevel %d.", planned);
    if (json_get_bool(before, "paused") != json_get_bool(after, "paused"))
        logbook_add(logbook, YELLOW "The game %s.",
                    json_get_bool(after, "paused") ? "is paused" : "goes on");
    if (json_get_bool(before, "locked") != json_get_bool(after, "locked"))
        logbook_add(logbook, YELLOW "The room is %s.",
                    json_get_bool(after, "locked") ? "locked" : "unlocked");
}

void chronicle_vote(game *game, const cJSON *journey)
{
    const cJSON *settled = json_get(journey, "settled");
    bool is_plain = dump_is(settled, "by", "agreement") && !json_get_bool(settled, "timedout");
    if (settled && !is_plain && dump_differs(game_journey(game), journey, "settled"))
        logbook_add(&game->logbook, YELLOW "%s", json_get_text(settled, "text"));
}

static void add_chat(buffer *out, const cJSON *chat)
{
    out->length = 0;
    buffer_add_format(out,
                      dump_int(chat, "seat", 0) < 0 ? DIM "(watching) " CYAN "<%s>" PLAIN " %s"
                                                    : ACCENT "<%s>" BOLD " %s",
                      json_get_text(chat, "name"), json_get_text(chat, "text"));
    buffer_text(out);
}

void chronicle_chat(game *game, const cJSON *chat)
{
    int64_t line = json_get_int(chat, "line", 0);
    if (line && line <= game->last_chat_line)
        return;
    game->last_chat_line = line;
    add_chat(&game->last_chat, chat);
    game->chat_at_ms = link_now_ms();
    logbook_update(&game->logbook, 0, text_of(&game->last_chat));
}

/* The dump tells of arrivals, departures, the host and votes in more detail. */
void chronicle_news(game *game, const cJSON *news)
{
    /* The fight keeps its seed, so only this tells that the next state is a new battle's. */
    if (dump_is(news, "kind", "restarted"))
        playback_clear(&game->playback);
    if (!IS_ONE_OF(json_get_text(news, "kind"), "joined", "left", "host", "vote"))
        logbook_add(&game->logbook, YELLOW "%s", json_get_text(news, "text"));
}

/* The news that came after this many chat lines, but for the player's own arrival. */
static void log_old_news(game *game, const cJSON *history, int lines)
{
    FOR_EACH_IN (news, history, "news") {
        if (dump_int(news, "after", 0) == lines &&
            !(dump_is(news, "kind", "joined") && dump_int(news, "seat", -1) == game->seat))
            logbook_add(&game->logbook, DIM "%s", json_get_text(news, "text"));
    }
}

static void log_history(game *game, const cJSON *history)
{
    FOR_EACH_IN (blurb, history, "log") {
        if (!game->playback.shots_played)
            logbook_add(&game->logbook, DIM "%s", dump_string(blurb));
    }
    int lines = 0;
    FOR_EACH_IN (chat, history, "chat") {
        log_old_news(game, history, lines++);
        chronicle_chat(game, chat);
    }
    log_old_news(game, history, lines);
}

static void log_missed_battles(game *game, const cJSON *history)
{
    int missed = 0;
    while (dump_at(history, "battles", missed) &&
           !dump_is(dump_at(history, "battles", missed), "replay", text_of(&game->last_replay)))
        missed++;
    while (missed--) {
        const cJSON *battle = dump_at(history, "battles", missed);
        text_set(&game->last_replay, json_get_text(battle, "replay"));
        if (!game->is_returning || playback_tells_of(&game->playback, text_of(&game->last_replay)))
            continue;
        buffer line = {0};
        buffer_add_text(&line, GOLD "While you were away: ");
        describe_finished_battle(&line, battle);
        logbook_update(&game->logbook, 0, buffer_text(&line));
        buffer_free(&line);
    }
}

void chronicle_history(game *game, const cJSON *history)
{
    if (game->catch_up == CATCH_UP_ON_ALL)
        log_history(game, history);
    FOR_EACH_IN (chat, history, "chat")
        chronicle_chat(game, chat);
    log_missed_battles(game, history);
}

void chronicle_announcement(game *game, const cJSON *notice)
{
    int64_t time_ms = json_get_int(notice, "time", 0);
    if (time_ms && time_ms == game->last_announcement_time)
        return;
    game->last_announcement_time = time_ms;
    time_t when = (time_t)(time_ms / 1000);
    struct tm local;
    char clock[16] = "";
    if (time_ms && localtime_r(&when, &local))
        strftime(clock, sizeof clock, " (%H:%M)", &local);
    game->announcement.length = 0;
    buffer_add_format(&game->announcement, ON_YELLOW "Announcement:" GOLD " %s" DIM "%s",
                      json_get_text(notice, "text"), clock);
    game->announced_at_ms = link_now_ms();
    logbook_update(&game->logbook, 0, buffer_text(&game->announcement));
}

void chronicle_pack_report(game *game, const cJSON *report)
{
    FOR_EACH_IN (problem, report, "problems")
        logbook_add(&game->logbook, "%s%s", dump_is(problem, "level", "error") ? RED : YELLOW,
                    json_get_text(problem, "text"));
    logbook_add(&game->logbook,
                json_get_bool(report, "loaded")
                    ? GREEN "The pack is loaded. The command restart begins a fight again on it."
                    : RED "The pack has errors, so the last good one stays.");
}

static void add_journey_news(const game *game, buffer *out)
{
    const cJSON *journey = game_journey(game);
    if (!game_on_journey(game)) {
        describe_ending(out, journey);
        return;
    }
    if (*json_get_text(journey, "news"))
        buffer_add_format(out, GREEN "%s\n", json_get_text(journey, "news"));
    else if (dump_int(journey, "stop", 0) == 1)
        buffer_add_format(out, "%s\n", term_at(journey, "description"));
    buffer_add_text(out, ACCENT);
    describe_progress(out, journey);
}

void chronicle_journey(game *game)
{
    if (!game_journey(game) || game_in_battle(game))
        return;
    buffer news = {0};
    add_journey_news(game, &news);
    if (strcmp(buffer_text(&news), text_of(&game->journey_told)) != 0) {
        text_set(&game->journey_told, news.data);
        logbook_update(&game->logbook, 0, news.data);
    }
    buffer_free(&news);
}
