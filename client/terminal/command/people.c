/* Chat, seats, and how a room governs itself. */
#include <strings.h>

#include "client/terminal/command/table.h"
#include "client/terminal/game/documents.h"
#include "client/terminal/game/invite.h"
#include "client/terminal/text/terms.h"
#include "common/text/json_write.h"

static void say(game *game, const char *text)
{
    if (*text)
        game_send_text(game, "room.chat", "text", text);
    else
        game_ask(game, "Say", "say", "");
}

/* With neither on nor off, `on` becomes its opposite. */
static bool read_switch(game *game, const char *word, bool *on)
{
    if (*word && strcasecmp(word, "on") != 0 && strcasecmp(word, "off") != 0) {
        game_notice(game, "That takes on or off.");
        return false;
    }
    *on = *word ? strcasecmp(word, "on") == 0 : !*on;
    game->menu = MENU_MAIN;
    return true;
}

static void send_switch(game *game, const char *type, const char *word, bool on)
{
    buffer fields = {0};
    if (!read_switch(game, word, &on))
        return;
    json_bool(&fields, "on", on);
    game_send(game, type, &fields);
}

/* Unpaced, the server's Auto outruns the shots, so that is only for lines, which show none. */
static void set_auto(game *game, const char *word)
{
    bool on = game_is_on_auto(game);
    if (!read_switch(game, word, &on))
        return;
    if (on && game->full_screen && game->seat >= 0 && !game_in_battle(game))
        game_notice(game, "Auto lasts for one battle, and none is going on.");
    else
        game_set_auto(game, on, game->full_screen);
}

static void set_public(game *game, const char *word)
{
    send_switch(game, "room.public", word, json_get_bool(game_room(game), "public"));
}

static void set_language(game *game, const char *tag)
{
    if (*tag) {
        game_send_text(game, "room.language", "language", tag);
        return;
    }
    buffer offered = {0};
    FOR_EACH_IN (each, game->hello, "languages")
        buffer_add_format(&offered, " %s", dump_string(each));
    game_notice(game, PLAIN "The room's language is %s. This game has:%s.",
                json_get_text(game_room(game), "language"), buffer_text(&offered));
    buffer_free(&offered);
}

static void show_invitation(game *game, const char *unused)
{
    (void)unused;
    if (invite_is_possible(game))
        invite_add_page(game, game_open_note(game, "Invite a friend"));
    else if (game_is_match(game))
        game_notice(game, "A match has its players already.");
    else
        game_notice(game, "This game is yours alone. To play with friends, run oncemore serve.");
}

static void set_lock(game *game, const char *word)
{
    send_switch(game, "room.lock", word, json_get_bool(game_room(game), "locked"));
}

static void set_pause(game *game, const char *word)
{
    send_switch(game, "room.pause", word, json_get_bool(game_room(game), "paused"));
}

static void show_people(game *game, const char *unused)
{
    (void)unused;
    game->menu = MENU_PEOPLE;
    game_send(game, "room.spectators", NULL);
}

/* With no name it opens the list of people. */
static void send_about(game *game, const char *type, const char *who, bool bans)
{
    const cJSON *person = operand_person(game, who);
    if (!*who) {
        show_people(game, who);
    } else if (!person) {
        game_notice(game, "Nobody here is called \"%s\".", who);
    } else if (json_get(person, "id") && strcmp(type, "room.kick") != 0) {
        game_notice(game, "%s has no seat.", json_get_text(person, "name"));
    } else {
        buffer fields = {0};
        if (json_get(person, "id"))
            json_int(&fields, "spectator", json_get_int(person, "id", 0));
        else
            json_int(&fields, "seat", dump_int(person, "seat", -1));
        guard_occupant(game, &fields, person);
        if (bans)
            json_bool(&fields, "ban", true);
        game->menu = MENU_MAIN;
        game_send(game, type, &fields);
    }
}

static void warn_of_kick(const game *game, const char *who, note *question)
{
    const cJSON *person = operand_person(game, who);
    if (!person || !game_is_host(game))
        return;
    const char *name = json_get_text(person, "name");
    buffer_add_format(&question->title, "Remove %s", name);
    if (json_get(person, "id"))
        buffer_add_format(&question->text, "%s stops watching.", name);
    else
        buffer_add_format(
            &question->text,
            "%s loses their seat and their level %d %s, whose starting gear goes too.", name,
            dump_int(person, "level", 1), term_at(person, "hero"));
}

static void warn_of_ban(const game *game, const char *who, note *question)
{
    warn_of_kick(game, who, question);
    if (question->title.length)
        buffer_add_text(&question->text,
                        " Nobody at their address can join until you lift the bans.");
}

static void kick(game *game, const char *who)
{
    if (*who)
        send_about(game, "room.kick", who, false);
    else
        game->menu = MENU_KICK;
}

static void ban(game *game, const char *who)
{
    send_about(game, "room.kick", who, true);
}

static void unban(game *game, const char *unused)
{
    (void)unused;
    game->menu = MENU_MAIN;
    game_send(game, "room.unban", NULL);
}

static void make_host(game *game, const char *who)
{
    if (*who || game->seat < 0) {
        send_about(game, "room.host", who, false);
        return;
    }
    game->menu = MENU_MAIN;
    game_send_int(game, "room.host", "seat", game->seat);
}

static void warn_of_reseating(const game *game, const char *who, note *question)
{
    const cJSON *seat = operand_seat(game, who);
    if (!seat || !game_is_host(game))
        return;
    buffer_add_format(&question->title, "Make a link for %s", json_get_text(seat, "name"));
    buffer_add_text(&question->text,
                    "Their devices lose the seat. Whoever opens the link gets it.");
}

static void reseat(game *game, const char *who)
{
    send_about(game, "room.reseat", who, false);
}

static void show_link(game *game, const char *unused)
{
    (void)unused;
    if (game->seat < 0 || game->session.private) {
        game_notice(game, "Only a seat on a server has a link.");
        return;
    }
    buffer *text = game_open_note(game, "Your seat's link");
    buffer_add_text(text,
                    "Open it in a browser, or give it to oncemore play, to go on from another "
                    "device. Whoever has it can take your seat.\n\n" CYAN);
    invite_add_link(game, text);
    buffer_add_format(text, "#seat=%s", text_of(&game->session.token));
}

static void sit(game *game, const char *hero)
{
    game->menu = MENU_MAIN;
    game_send_text(game, "room.sit", "hero", *hero ? hero : text_of(&game->hero));
}

static void show_battles(game *game, const char *unused)
{
    (void)unused;
    game->menu = MENU_BATTLES;
    game_send(game, "room.history", NULL);
}

static void save_replay(game *game, const char *number)
{
    const cJSON *battle =
        *number ? dump_at(game->history, "battles", text_number(number) - 1) : game_battle(game);
    documents_save_replay(game, json_get_text(battle, "replay"));
}

static bool is_last_player(const game *game)
{
    bool is_last = true;
    FOR_EACH_IN (seat, game_room(game), "seats")
        is_last &= seat == game_own_seat(game) || dump_is_bot(seat);
    return is_last;
}

static void warn_of_leaving(const game *game, const char *unused, note *question)
{
    (void)unused;
    const cJSON *own = game_own_seat(game);
    if (!own)
        return;
    buffer_add_text(&question->title, "Leave for good");
    buffer_add_format(
        &question->text, "You give up your level %d %s. %s", dump_int(own, "level", 1),
        term_at(own, "hero"),
        game_is_match(game) ? "A bot finishes the match for you."
        : is_last_player(game)
            ? "You are the last player, so the room is deleted with its party and its bag."
            : "The others go on without you.");
}

static void leave(game *game, const char *unused)
{
    (void)unused;
    buffer fields = {0};
    if (game->note.is_confirmed && !game_is_match(game))
        json_bool(&fields, "last", is_last_player(game));
    game_send(game, "room.leave", &fields);
}

const command people_commands[] = {
    {"say", "TEXT", "Chat", IN_ROOM, say, NULL},
    {"auto", "[on|off]", "Let the bot play your seat", IN_ROOM, set_auto, NULL},
    {"people", "", "List the players and spectators", IN_ROOM, show_people, NULL},
    {"history", "", "List the last battles and their replays", IN_ROOM, show_battles, NULL},
    {"replay", "[NUMBER]", "Save the last replay, or one from that list", IN_ROOM, save_replay,
     NULL},
    {"invite", "", "Show the room's link and its QR code", IN_ROOM, show_invitation, NULL},
    {"link", "", "Show the link to your own seat", IN_ROOM, show_link, NULL},
    {"sit", "[HERO]", "Stop watching and take a free seat", IN_ROOM, sit, NULL},
    {"host", "[NAME]", "Take over as host, or hand the role on", IN_ROOM, make_host, NULL},
    {"pause", "[on|off]", "Stop the clock (host; anyone while they are away)", IN_ROOM, set_pause,
     NULL},
    {"lock", "[on|off]", "Keep newcomers out (host)", IN_ROOM, set_lock, NULL},
    {"public", "[on|off]", "List the room for anyone to join (host)", IN_ROOM, set_public, NULL},
    {"language", "[TAG]", "Change the room's language (host)", IN_ROOM, set_language, NULL},
    {"kick", "NAME|SEAT", "Remove a player, a bot or a spectator (host)", IN_ROOM, kick,
     warn_of_kick},
    {"ban", "NAME|SEAT", "Remove them and keep them out (host)", IN_ROOM, ban, warn_of_ban},
    {"unban", "", "Lift every ban (host)", IN_ROOM, unban, NULL},
    {"reseat", "NAME|SEAT", "Make a link to an absent player's seat (host)", IN_ROOM, reseat,
     warn_of_reseating},
    {"leave", "", "Give up your seat for good", IN_ROOM, leave, warn_of_leaving},
    {0},
};
