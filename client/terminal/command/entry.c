/* The ways into a room. */
#include <stdio.h>
#include <strings.h>

#include "client/terminal/command/table.h"
#include "client/terminal/game/entry.h"
#include "common/text/utf8.h"
#include "protocol/limits.h"

static void create_with_bots(game *game, const char *hero, entry_sequel sequel)
{
    if (*hero)
        text_set(&game->hero, operand_name(dump_first(game->hello, "heroes"), "name", hero));
    entry_begin(game, (room_entry){.way = ENTRY_CREATE, .sequel = sequel});
}

static void play(game *game, const char *hero)
{
    create_with_bots(game, hero, THEN_JOURNEY);
}

static void solo(game *game, const char *hero)
{
    create_with_bots(game, hero, THEN_BATTLE);
}

static void create(game *game, const char *kind)
{
    if (*kind && strcasecmp(kind, "public") != 0)
        game_notice(game, "Type create, or create public.");
    else
        entry_begin(game, (room_entry){.way = ENTRY_CREATE, .public = *kind});
}

static void quick(game *game, const char *unused)
{
    (void)unused;
    entry_begin(game, (room_entry){.way = ENTRY_QUICK});
}

static bool is_code(const char *text)
{
    size_t length = strcspn(text, "/:.");
    return strcmp(text, "localhost") != 0 &&
           (!text[length] || (length == ROOM_CODE_LENGTH && strcmp(text + length, ".") == 0));
}

static void enter_room(game *game, const char *where, bool spectate)
{
    if (!*where) {
        game_ask(game, game->session.private ? "Invite link or address" : "Room code or link",
                 spectate ? "watch" : "join", "");
    } else if (!is_code(where)) {
        link_address address;
        const char *problem = link_address_parse(&address, where);
        if (problem)
            game_notice(game, "%s", problem);
        else
            entry_follow_link(game, &address, spectate, false);
    } else if (game->session.private) {
        game_notice(game, "A code needs its server: give the whole invite link.");
    } else {
        room_entry entry = {.way = ENTRY_JOIN, .spectate = spectate};
        snprintf(entry.room, sizeof entry.room, "%.*s",
                 (int)utf8_prefix(where, ROOM_CODE_LENGTH + 1), where);
        entry.room[strcspn(entry.room, ".")] = '\0';
        entry_begin(game, entry);
    }
}

static void join(game *game, const char *where)
{
    enter_room(game, where, game->settings->spectate);
}

static void watch(game *game, const char *where)
{
    enter_room(game, where, true);
}

static void list_rooms(game *game, const char *page)
{
    game->room_page = text_number(page) > 0 ? text_number(page) - 1 : 0;
    game_send_int(game, "room.list", "page", game->room_page);
}

/* `which` is a room's code, #PLACE in the file, or "" for the latest. */
static const saved_seat *find_saved(const game *game, const char *which)
{
    for (int i = 0; i < game->saved.count; i++) {
        const saved_seat *seat = &game->saved.seats[i];
        bool chosen = *which == '#' ? text_number(which + 1) == i
                      : *which      ? strcasecmp(seat->room, which) == 0
                                    : !seat->in_use;
        if (chosen && entry_can_continue(game, seat))
            return seat;
    }
    return NULL;
}

static void continue_saved(game *game, const char *which)
{
    const saved_seat *seat = find_saved(game, which);
    if (seat)
        entry_continue(game, seat);
    else
        game_notice(game, "There is no such saved game.");
}

static void warn_of_forgetting(const game *game, const char *which, note *question)
{
    const saved_seat *seat = *which ? find_saved(game, which) : NULL;
    if (!seat)
        return;
    buffer_add_format(&question->title, "Forget %s in %s", seat->name, seat->room);
    buffer_add_format(&question->text, "This computer loses its way back to that seat. %s",
                      saved_is_private(seat) ? "The campaign has no other."
                                             : "The room's host can hand it back with a link.");
}

static void forget(game *game, const char *which)
{
    const saved_seat *seat = find_saved(game, which);
    game->menu = *which ? MENU_MAIN : MENU_FORGET;
    if (!*which)
        return;
    buffer token = {0};
    text_set(&token, seat ? seat->token : "");
    const char *problem =
        seat ? saved_forget(&game->saved, token.data) : "There is no such saved game.";
    if (problem)
        game_notice(game, "%s", problem);
    buffer_free(&token);
}

static void set_name(game *game, const char *name)
{
    if (!*name)
        game_ask(game, "Your name", "name", text_of(&game->name));
    else if (utf8_count(name) > PLAYER_NAME_MAX_CHARACTERS)
        game_notice(game, "A name has at most %d characters.", PLAYER_NAME_MAX_CHARACTERS);
    else
        text_set(&game->name, name);
}

static void enter_as(game *game, const char *name)
{
    set_name(game, name);
    game->entry.asks_name = strcmp(text_of(&game->name), name) != 0;
    entry_attempt(game);
}

static void set_password(game *game, const char *password)
{
    text_set(&game->password, password);
    if (game->full_screen)
        entry_attempt(game);
}

const command entry_commands[] = {
    {"play", "[HERO]", "Set out on the first journey with three bots", OUTSIDE, play, NULL},
    {"solo", "[HERO]", "Start a battle with three bots", OUTSIDE, solo, NULL},
    {"create", "[public]", "Make a room", OUTSIDE, create, NULL},
    {"join", "CODE|LINK", "Take a seat in a room", OUTSIDE, join, NULL},
    {"watch", "CODE|LINK", "Be a spectator", OUTSIDE, watch, NULL},
    {"quick", "", "Join any public room", OUTSIDE, quick, NULL},
    {"list", "[PAGE]", "List the public rooms", OUTSIDE, list_rooms, NULL},
    {"continue", "[CODE]", "Go back to a saved seat", OUTSIDE, continue_saved, NULL},
    {"forget", "CODE", "Drop a saved seat", OUTSIDE, forget, warn_of_forgetting},
    {"name", "NAME", "Set your name", OUTSIDE, set_name, NULL},
    {"password", "TEXT", "Give the server's password", OUTSIDE, set_password, NULL},
    {"enter", "NAME", NULL, OUTSIDE, enter_as, NULL},
    {0},
};
