/* The ways into a room. */
#include <strings.h>

#include "client/terminal/command.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "protocol/limits.h"

static void note_entry(game *game, const char *name, const char *operands)
{
    buffer line = {0};
    buffer_add_format(&line, "%s %s", name, operands);
    text_set(&game->entry, buffer_text(&line));
    buffer_free(&line);
}

static void send_entry(game *game, const char *type, buffer *fields)
{
    json_string(fields, "name", text_of(&game->name));
    if (game->hero.length)
        json_string(fields, "hero", text_of(&game->hero));
    if (game->password.length && strcmp(type, "room.join") != 0)
        json_string(fields, "password", text_of(&game->password));
    game->menu = MENU_MAIN;
    game_send(game, type, fields);
}

static void create_room(game *game, bool public)
{
    buffer fields = {0};
    json_bool(&fields, "public", public);
    if (game->settings->turn_seconds >= 0)
        json_int(&fields, "turnseconds", game->settings->turn_seconds);
    send_entry(game, "room.create", &fields);
}

static void solo(game *game, const char *hero)
{
    note_entry(game, "solo", hero);
    if (*hero)
        text_set(&game->hero, hero);
    game->wants_bots = true;
    create_room(game, false);
}

static void create(game *game, const char *kind)
{
    if (*kind && strcasecmp(kind, "public") != 0) {
        game_notice(game, "Type create, or create public.");
        return;
    }
    note_entry(game, "create", kind);
    create_room(game, *kind);
}

static void quick(game *game, const char *unused)
{
    note_entry(game, "quick", unused);
    send_entry(game, "room.quickjoin", &(buffer){0});
}

static void send_join(game *game, const char *room, bool spectate)
{
    note_entry(game, spectate ? "watch" : "join", room);
    buffer fields = {0};
    json_string(&fields, "room", room);
    if (spectate)
        json_bool(&fields, "spectate", true);
    send_entry(game, "room.join", &fields);
}

static bool resume_invite(game *game, const char *room, bool spectate)
{
    char server[LINK_ADDRESS_BYTES];
    game_server_name(game, server);
    for (const saved_seat *seat = game->saved.seats; seat < game->saved.seats + game->saved.count;
         seat++) {
        bool is_here = strcmp(seat->server, server) == 0 ||
                       (game->settings->address && game_can_continue(game, seat));
        bool is_mine = !*game->settings->name || name_equals(seat->name, text_of(&game->name));
        if (is_here && is_mine && !seat->in_use && seat->spectator == spectate &&
            strcasecmp(seat->room, room) == 0) {
            note_entry(game, spectate ? "watch" : "join", room);
            game->rejoins = true;
            game_continue(game, seat);
            return true;
        }
    }
    return false;
}

void command_accept_invite(game *game, const char *room, bool spectate)
{
    game->entry_is_goal = true;
    if (resume_invite(game, room, spectate))
        return;
    if (*game->settings->name || !game->full_screen) {
        send_join(game, room, spectate);
        return;
    }
    note_entry(game, spectate ? "watch" : "join", room);
    game_ask(game, "Your name", "enter", text_of(&game->name));
}

static void enter_room(game *game, const char *where, bool spectate)
{
    link_address address;
    if (!*where) {
        game_ask(game, game->session.private ? "Invite link or address" : "Room code or link",
                 spectate ? "watch" : "join", "");
        return;
    }
    if (strpbrk(where, "/:.") || strcmp(where, "localhost") == 0) {
        const char *problem = link_address_parse(&address, where);
        if (problem) {
            game_notice(game, "%s", problem);
            return;
        }
        game_connect(game, &address);
        where = address.room;
    } else if (game->session.private) {
        game_notice(game, "A code needs its server: give the whole invite link.");
        return;
    }
    if (*where && !resume_invite(game, where, spectate))
        send_join(game, where, spectate);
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
    game->room_page = command_number(page) > 0 ? command_number(page) - 1 : 0;
    buffer fields = {0};
    json_int(&fields, "page", game->room_page);
    game_send(game, "room.list", &fields);
}

static void continue_saved(game *game, const char *which)
{
    for (int i = 0; i < game->saved.count; i++) {
        const saved_seat *seat = &game->saved.seats[i];
        bool chosen = *which ? *which == '#' ? command_number(which + 1) == i
                                             : strcasecmp(seat->room, which) == 0
                             : !seat->in_use;
        if (chosen && game_can_continue(game, seat)) {
            note_entry(game, "watch", seat->room);
            game->rejoins = seat->spectator;
            game->menu = MENU_MAIN;
            game_continue(game, seat);
            return;
        }
    }
    game_notice(game, "There is no such saved game.");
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
    if (strcmp(text_of(&game->name), name) == 0)
        command_run(game, text_of(&game->entry));
    else
        game_ask(game, "Your name", "enter", text_of(&game->name));
}

static void set_password(game *game, const char *password)
{
    text_set(&game->password, password);
    if (game->full_screen)
        command_run(game, text_of(&game->entry));
}

const command entry_commands[] = {
    {"solo", "[HERO]", "Start a battle with three bots", OUTSIDE, solo},
    {"create", "[public]", "Make a room", OUTSIDE, create},
    {"join", "CODE|LINK", "Take a seat in a room", OUTSIDE, join},
    {"watch", "CODE|LINK", "Be a spectator", OUTSIDE, watch},
    {"quick", "", "Join any public room", OUTSIDE, quick},
    {"list", "[PAGE]", "List the public rooms", OUTSIDE, list_rooms},
    {"continue", "[CODE]", "Go back to a saved seat", OUTSIDE, continue_saved},
    {"name", "NAME", "Set your name", OUTSIDE, set_name},
    {"password", "TEXT", "Give the server's password", OUTSIDE, set_password},
    {"enter", "NAME", NULL, OUTSIDE, enter_as},
    {0},
};
