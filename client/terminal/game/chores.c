#include "client/terminal/game/chores.h"

#include "client/terminal/game/documents.h"
#include "common/text/json_write.h"

/* Even with instant shots, there is time to take the turn back. */
enum { AUTO_PAUSE_MS = 400 };

/* Each is a request, so the line interface compares only this many items of one list. */
enum { MOST_SHEETS = 32 };

static void send_for_dice(game *game, const char *type, buffer *fields)
{
    if (game_dice_seat(game) != game->seat)
        json_int(fields, "seat", game_dice_seat(game));
    game_send(game, type, fields);
}

static void send_gift(game *game)
{
    int seat = game->gift.seat;
    buffer fields = {0};
    json_int(&fields, "targetindex",
             game_in_battle(game) ? dump_index_of_seat(game_battle(game), seat) : seat);
    json_int(&fields, "stacks", game->gift.stacks);
    game->gift.stacks = 0;
    send_for_dice(game, "dice.share", &fields);
}

/* A press during the cooldown is kept until it is over, so that tapping fast never fails. */
static void use_dice_if_ready(game *game)
{
    if (!game_wants_dice(game) || game_awaits(game, "dice.roll") || game_awaits(game, "dice.share"))
        return;
    bool paused = json_get_bool(game_room(game), "paused");
    if (!paused && game_room_clock_ms(game) <= json_get_int(game_own_dice(game), "readyat", -1))
        return;
    if (game->gift.stacks) {
        send_gift(game);
    } else {
        game->rolls_wanted--;
        send_for_dice(game, "dice.roll", &(buffer){0});
    }
}

static void play_auto(game *game)
{
    int64_t now = link_now_ms();
    if (!game_plays_auto(game) || game_awaits(game, "hero.auto") || !game_is_own_turn(game) ||
        playback_is_busy(&game->playback) || game_awaits(game, "battle.act") ||
        json_get_bool(game_room(game), "paused") || now < game->auto_at_ms)
        return;
    game->auto_at_ms = now + AUTO_PAUSE_MS;
    buffer fields = {0};
    json_string(&fields, "action", "auto");
    game_act(game, &fields);
}

/* The screen shows one item's card at a time; lines print them all. */
static const char *missing_sheet(const game *game)
{
    const sheets *sheets = &game->sheets;
    if (!json_get(sheets->replies, ""))
        return "";
    if (game->menu != MENU_BAG || game_folds_bag(game))
        return NULL;
    int listed = 0;
    FOR_EACH_IN (item, game_room(game), "bag") {
        const char *name = json_get_text(item, "item");
        bool is_shown = game->full_screen ? strcmp(name, text_of(&sheets->wanted)) == 0
                                          : game_lists_item(game, item) && listed++ < MOST_SHEETS;
        if (is_shown && *json_get_text(item, "slot") && !json_get(sheets->replies, name))
            return name;
    }
    return NULL;
}

static void fetch_sheets(game *game)
{
    sheets *sheets = &game->sheets;
    if (game_awaits(game, "hero.sheet"))
        return;
    bool shows_sheet =
        game->menu == MENU_BAG || (game->menu == MENU_CONFIRM && game->note.shows_reclaims);
    const cJSON *seat = shows_sheet ? game_person(game, game->subject) : NULL;
    if (!cJSON_Compare(seat, sheets->seat, true)) {
        cJSON_Delete(sheets->replies);
        cJSON_Delete(sheets->seat);
        sheets->replies = seat ? cJSON_CreateObject() : NULL;
        sheets->seat = cJSON_Duplicate(seat, true);
    }
    const char *item = seat ? missing_sheet(game) : NULL;
    if (!item)
        return;
    text_set(&sheets->asked, item);
    buffer fields = {0};
    json_int(&fields, "seat", game->subject);
    if (*item)
        json_string(&fields, "item", item);
    game_send(game, "hero.sheet", &fields);
}

void chores_take_sheet(game *game, cJSON *reply)
{
    if (!cJSON_AddItemToObject(game->sheets.replies, text_of(&game->sheets.asked), reply))
        cJSON_Delete(reply);
}

void chores_follow_room(game *game, const cJSON *before, const cJSON *after)
{
    if (dump_differs(before, after, "pack"))
        game_send(game, "room.pack", NULL);
    if (dump_int(before, "spectators", 0) != dump_int(after, "spectators", 0) &&
        !game_awaits(game, "room.spectators"))
        game_send(game, "room.spectators", NULL);
}

void chores_do(game *game)
{
    documents_follow(game);
    use_dice_if_ready(game);
    play_auto(game);
    fetch_sheets(game);
}
