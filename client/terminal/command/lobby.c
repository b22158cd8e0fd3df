/* Between battles: heroes, gear, and what to play next. */
#include <stdlib.h>
#include <strings.h>

#include "client/terminal/command/table.h"
#include "client/terminal/text/describe.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"

/* The text may end in "for" and a seat. */
static void send_for_seat(game *game, const char *type, const char *key, const char *text)
{
    char *value = alloc_copy(text, strlen(text));
    buffer fields = {0};
    for (char *at = value; (at = strstr(at, " for ")); at++) {
        const cJSON *seat = operand_seat(game, at + strlen(" for "));
        if (seat) {
            json_int(&fields, "seat", dump_int(seat, "seat", -1));
            *at = '\0';
            break;
        }
    }
    json_string(&fields, key, value);
    free(value);
    game_send(game, type, &fields);
}

static void pick_hero(game *game, const char *hero)
{
    game_open(game, *hero || !game->seated ? MENU_MAIN : MENU_HEROES, game->seat);
    if (!game->seated)
        text_set(&game->hero, hero);
    else if (*hero)
        send_for_seat(game, "hero.pick", "hero", hero);
}

static void add_bot(game *game, const char *hero)
{
    game->menu = MENU_MAIN;
    game_send_text(game, "room.addbot", "hero", hero);
}

static void fill_with_bots(game *game, const char *unused)
{
    (void)unused;
    if (!game_awaits(game, "room.addbot"))
        game_fill_with_bots(game);
}

static void send_powerlevel(game *game, const char *type, const char *level)
{
    int powerlevel = *level ? text_number(level) : game_powerlevel(game);
    if (powerlevel < 0) {
        game_notice(game, *level ? "A powerlevel is a number."
                                 : "This pack has no encounters; name the foes with fight.");
        return;
    }
    game->menu = MENU_MAIN;
    if (!game_awaits(game, type))
        game_send_int(game, type, "powerlevel", powerlevel);
}

static void plan(game *game, const char *level)
{
    if (*level)
        send_powerlevel(game, "room.plan", level);
    else
        game->menu = MENU_POWERLEVELS;
}

static void start(game *game, const char *level)
{
    send_powerlevel(game, "battle.start", level);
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

static void start_journey(game *game, const char *text)
{
    game->menu = *text ? MENU_MAIN : MENU_JOURNEYS;
    if (!*text || game_awaits(game, "journey.start"))
        return;
    buffer fields = {0};
    char *name = alloc_copy(text, strlen(text)), *last = strrchr(name, ' ');
    if (last && IS_ONE_OF(last + 1, "story", "normal", "hard")) {
        json_string(&fields, "difficulty", last + 1);
        *last = '\0';
    }
    const cJSON *numbered = dump_at(game_offer(game), "journeys", text_number(name) - 1);
    json_string(&fields, "journey", numbered ? json_get_text(numbered, "name") : name);
    free(name);
    game_send(game, "journey.start", &fields);
}

static void vote(game *game, const char *number)
{
    int choices = dump_count(game_journey(game), "choices"), choice = text_number(number);
    if (!choices) {
        game_notice(game, "There is nothing to vote on now.");
    } else if (choice < 1 || choice > choices) {
        game_notice(game, "vote takes a number from 1 to %d.", choices);
    } else {
        buffer fields = {0};
        json_int(&fields, "choice", choice - 1);
        json_int(&fields, "stop", dump_int(game_journey(game), "stop", 0));
        game_send(game, "journey.vote", &fields);
    }
}

static void warn_of_abandoning(const game *game, const char *unused, note *question)
{
    (void)unused;
    if (!game_on_journey(game) || !game_is_host(game))
        return;
    buffer_add_text(&question->title, "Give up the journey");
    buffer_add_text(&question->text, "Its route and its boons are lost. Levels and gear are kept.");
}

static void abandon(game *game, const char *unused)
{
    (void)unused;
    game->menu = MENU_MAIN;
    game_send(game, "journey.abandon", NULL);
}

static void show_tally(game *game, const char *unused)
{
    (void)unused;
    const cJSON *journey = game_journey(game);
    if (!journey) {
        game_notice(game, "This room has been on no journey.");
        return;
    }
    buffer *text = game_open_note(game, "The journey so far");
    describe_progress(text, journey);
    buffer_add_text(text, "\n");
    describe_route(text, journey);
    buffer_add_text(text, "\n\n");
    describe_tallies(text, game_room(game), journey);
    buffer_add_text(text, "\n");
    FOR_EACH_IN (boon, journey, "boons")
        buffer_add_format(text, "\n" CYAN "%s " PLAIN "%s", json_get_text(boon, "name"),
                          json_get_text(boon, "description"));
}

/* The named seat, or the player's own; -1, with a notice, if there is none. */
static int find_wearer(game *game, const char *who)
{
    int seat = *who ? dump_int(operand_seat(game, who), "seat", -1) : game->seat;
    if (seat < 0)
        game_notice(game, "Name a hero by their player or their seat.");
    return seat;
}

static void open_bag(game *game, const char *who)
{
    int seat = find_wearer(game, who);
    if (seat >= 0)
        game_open(game, MENU_BAG, seat);
}

static void equip(game *game, const char *item)
{
    if (*item)
        send_for_seat(game, "hero.equip", "item", item);
    else
        open_bag(game, "");
}

static void unequip(game *game, const char *slot)
{
    if (*slot)
        send_for_seat(game, "hero.unequip", "slot", slot);
    else
        open_bag(game, "");
}

static void outfit(game *game, const char *who)
{
    bool means_bots = strcasecmp(who, "bots") == 0;
    int named = means_bots ? -1 : find_wearer(game, who);
    FOR_EACH_IN (seat, game_room(game), "seats") {
        if (means_bots ? dump_is_bot(seat) : dump_int(seat, "seat", -2) == named)
            game_send_int(game, "hero.outfit", "seat", dump_int(seat, "seat", -1));
    }
}

const command lobby_commands[] = {
    {"hero", "[NAME [for BOT]]", "Pick a hero", ANYWHERE, pick_hero, NULL},
    {"bot", "[HERO]", "Add a bot (host)", IN_ROOM, add_bot, NULL},
    {"bots", "", "Fill the free seats with bots (host)", IN_ROOM, fill_with_bots, NULL},
    {"plan", "POWERLEVEL", "Show everyone the coming battle (host)", IN_ROOM, plan, NULL},
    {"start", "[POWERLEVEL]", "Start a battle (host)", IN_ROOM, start, NULL},
    {"fight", "FOE, FOE", "Start a battle against these foes (host)", IN_ROOM, fight, NULL},
    {"journey", "[NAME [MODE]]", "Set out, on story, normal or hard (host)", IN_ROOM, start_journey,
     NULL},
    {"vote", "NUMBER", "Vote on the journey's next stop", IN_ROOM, vote, NULL},
    {"tally", "", "Show the route, the boons and who did what", IN_ROOM, show_tally, NULL},
    {"abandon", "", "Give up the journey (host)", IN_ROOM, abandon, warn_of_abandoning},
    {"bag", "[NAME]", "Show a hero's sheet, gear and the bag", IN_ROOM, open_bag, NULL},
    {"equip", "ITEM [for BOT]", "Put on an item from the bag", IN_ROOM, equip, NULL},
    {"unequip", "SLOT [for BOT]", "Put an item back in the bag", IN_ROOM, unequip, NULL},
    {"outfit", "[BOT|bots]", "Put on the best gear in the bag", IN_ROOM, outfit, NULL},
    {0},
};
