/* The lobby, chat and the host's controls. */
#include <stdlib.h>
#include <strings.h>

#include "client/terminal/command.h"
#include "client/terminal/menu.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"

static void send_text(game *game, const char *type, const char *key, const char *text)
{
    buffer fields = {0};
    if (*text)
        json_string(&fields, key, text);
    game_send(game, type, &fields);
}

static void pick_hero(game *game, const char *hero)
{
    game->menu = *hero || !game->seated ? MENU_MAIN : MENU_HEROES;
    if (!game->seated)
        text_set(&game->hero, hero);
    else if (*hero)
        send_text(game, "hero.pick", "hero", hero);
}

static void add_bot(game *game, const char *hero)
{
    game->menu = MENU_MAIN;
    send_text(game, "room.addbot", "hero", hero);
}

static void fill_with_bots(game *game, const char *unused)
{
    (void)unused;
    if (session_awaits(&game->session, "room.addbot"))
        return;
    for (int seat = dump_count(game_room(game), "seats"); seat < MAX_SEATS; seat++)
        add_bot(game, "");
}

static void start(game *game, const char *level)
{
    int powerlevel = *level ? command_number(level) : dump_int(game_room(game), "suggested", -1);
    if (powerlevel < 0) {
        game_notice(game, *level ? "A powerlevel is a number."
                                 : "This pack has no encounters; name the foes with fight.");
        return;
    }
    game->menu = MENU_MAIN;
    if (session_awaits(&game->session, "battle.start"))
        return;
    buffer fields = {0};
    json_int(&fields, "powerlevel", powerlevel);
    game_send(game, "battle.start", &fields);
}

static void fight(game *game, const char *foes)
{
    if (!*foes) {
        game_ask(game, "Foes, with commas between", "fight", "");
        return;
    }
    buffer fields = {0};
    json_list(&fields, "enemies");
    char *copy = alloc_copy(foes, strlen(foes)), *rest;
    for (char *foe = strtok_r(copy, ",", &rest); foe; foe = strtok_r(NULL, ",", &rest))
        json_string(&fields, NULL, foe + strspn(foe, " "));
    free(copy);
    json_end_list(&fields);
    game->menu = MENU_MAIN;
    game_send(game, "battle.start", &fields);
}

static void open_bag(game *game, const char *unused)
{
    (void)unused;
    game->menu = MENU_BAG;
}

static void equip(game *game, const char *item)
{
    if (*item)
        send_text(game, "hero.equip", "item", item);
    else
        game->menu = MENU_BAG;
}

static void unequip(game *game, const char *slot)
{
    if (*slot)
        send_text(game, "hero.unequip", "slot", slot);
    else
        game->menu = MENU_BAG;
}

static void say(game *game, const char *text)
{
    if (*text)
        send_text(game, "room.chat", "text", text);
    else
        game_ask(game, "Say", "say", "");
}

/* With neither on nor off, it is the opposite of `now`. */
static void send_switch(game *game, const char *type, const char *word, bool now)
{
    if (*word && strcasecmp(word, "on") != 0 && strcasecmp(word, "off") != 0) {
        game_notice(game, "That takes on or off.");
        return;
    }
    buffer fields = {0};
    json_bool(&fields, "on", *word ? strcasecmp(word, "on") == 0 : !now);
    game->menu = MENU_MAIN;
    game_send(game, type, &fields);
}

static void set_auto(game *game, const char *word)
{
    send_switch(game, "hero.auto", word, json_get_bool(game_own_seat(game), "auto"));
}

static void set_lock(game *game, const char *word)
{
    send_switch(game, "room.lock", word, json_get_bool(game_room(game), "locked"));
}

static void set_pause(game *game, const char *word)
{
    send_switch(game, "room.pause", word, json_get_bool(game_room(game), "paused"));
}

static void kick(game *game, const char *who)
{
    const cJSON *seat = command_find_seat(game, who);
    game->menu = *who ? MENU_MAIN : MENU_KICK;
    if (seat) {
        buffer fields = {0};
        json_int(&fields, "seat", dump_int(seat, "seat", -1));
        game_send(game, "room.kick", &fields);
    } else if (*who) {
        game_notice(game, "Nobody here is called \"%s\".", who);
    }
}

static void leave(game *game, const char *unused)
{
    (void)unused;
    game_send(game, "room.leave", NULL);
}

const command room_commands[] = {
    {"hero", "[NAME]", "Pick your hero", ANYWHERE, pick_hero},
    {"bot", "[HERO]", "Add a bot (host)", IN_ROOM, add_bot},
    {"bots", "", "Fill the free seats with bots (host)", IN_ROOM, fill_with_bots},
    {"start", "[POWERLEVEL]", "Start a battle (host)", IN_ROOM, start},
    {"fight", "FOE, FOE", "Start a battle against these foes (host)", IN_ROOM, fight},
    {"bag", "", "Show your equipment and the bag", IN_ROOM, open_bag},
    {"equip", "ITEM", "Put on an item from the bag", IN_ROOM, equip},
    {"unequip", "SLOT", "Put an item back in the bag", IN_ROOM, unequip},
    {"say", "TEXT", "Chat", IN_ROOM, say},
    {"auto", "[on|off]", "Let the bot play your seat", IN_ROOM, set_auto},
    {"pause", "[on|off]", "Stop the game and its clock (host)", IN_ROOM, set_pause},
    {"lock", "[on|off]", "Keep newcomers out (host)", IN_ROOM, set_lock},
    {"kick", "NAME|SEAT", "Remove a player or a bot (host)", IN_ROOM, kick},
    {"leave", "", "Give up your seat for good", IN_ROOM, leave},
    {0},
};
