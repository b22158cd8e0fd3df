/* Between battles: heroes, gear, and what to play next. */
#include <stdlib.h>
#include <strings.h>

#include "client/terminal/command/table.h"
#include "client/terminal/text/describe.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"

/* Writes `key`, which names one of the list at `first`. The text may end in "for" and a seat, which
 * is written too. Gives the seat that is meant. */
static int write_for_seat(game *game, buffer *fields, const char *key, const cJSON *first,
                          const char *text)
{
    char *value = alloc_copy(text, strlen(text));
    const cJSON *seat = NULL;
    for (char *at = value; !seat && (at = strstr(at, " for ")); at++) {
        seat = operand_seat(game, at + strlen(" for "));
        if (seat) {
            json_int(fields, "seat", dump_int(seat, "seat", -1));
            guard_occupant(game, fields, seat);
            *at = '\0';
        }
    }
    json_string(fields, key, operand_name(first, json_get(first, key) ? key : "name", value));
    free(value);
    return dump_int(seat, "seat", game->seat);
}

static void send_for_seat(game *game, const char *type, const char *key, const cJSON *first,
                          const char *text)
{
    buffer fields = {0};
    write_for_seat(game, &fields, key, first, text);
    game_send(game, type, &fields);
}

/* The server refuses the first try if others wear this hero's gear, and this question opens. */
static void prepare_reclaim_question(game *game, const char *operands)
{
    note *question = &game->note;
    text_set(&question->title, "Change hero");
    text_set(&question->text, "Its starting gear goes with it.");
    question->command.length = 0;
    buffer_add_format(&question->command, "hero %s", operands);
    question->shows_reclaims = true;
}

static void pick_hero(game *game, const char *hero)
{
    const cJSON *heroes = dump_first(game_offer(game), "heroes");
    game_open(game, *hero || !game->seated ? MENU_MAIN : MENU_HEROES, game->seat);
    if (!game->seated)
        text_set(&game->hero, operand_name(heroes, "name", hero));
    if (!game->seated || !*hero)
        return;
    buffer fields = {0};
    game->subject = write_for_seat(game, &fields, "hero", heroes, hero);
    game->note.shows_reclaims = false;
    if (!game->is_scripted && !game->note.is_confirmed) {
        json_bool(&fields, "reclaim", false);
        prepare_reclaim_question(game, hero);
    }
    game_send(game, "hero.pick", &fields);
}

static void add_bot(game *game, const char *hero)
{
    game->menu = MENU_MAIN;
    game_send_text(game, "room.addbot", "hero",
                   operand_name(dump_first(game_offer(game), "heroes"), "name", hero));
}

static void fill_with_bots(game *game, const char *unused)
{
    (void)unused;
    if (!game_awaits(game, "room.addbot"))
        game_fill_with_bots(game);
}

static void send_encounter(game *game, const char *type, const char *name)
{
    game->menu = MENU_MAIN;
    if (!game_awaits(game, type))
        game_send_text(game, type, "encounter",
                       operand_name(terms_first_encounter(), "name", name));
}

/* `fight` is a powerlevel, an encounter's name, or "" for what is planned or suggested. */
static void send_fight(game *game, const char *type, const char *fight)
{
    const char *planned = json_get_text(game_room(game), "plannedencounter");
    int powerlevel = *fight ? text_number(fight) : game_powerlevel(game);
    if (*fight ? powerlevel < 0 : *planned) {
        send_encounter(game, type, *fight ? fight : planned);
    } else if (powerlevel < 0) {
        game_notice(game, "This pack has no encounters; name the foes with fight.");
    } else if (!game_awaits(game, type)) {
        game->menu = MENU_MAIN;
        game_send_int(game, type, "powerlevel", powerlevel);
    }
}

static void plan(game *game, const char *fight)
{
    if (*fight)
        send_fight(game, "room.plan", fight);
    else
        game->menu = MENU_POWERLEVELS;
}

static void plan_encounter(game *game, const char *name)
{
    if (*name)
        send_encounter(game, "room.plan", name);
    else
        game->menu = MENU_ENCOUNTERS;
}

static void start(game *game, const char *fight)
{
    send_fight(game, "battle.start", fight);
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
    const char *difficulty = "";
    char *name = alloc_copy(text, strlen(text)), *last = strrchr(name, ' ');
    if (last && IS_ONE_OF(last + 1, "story", "normal", "hard")) {
        difficulty = last + 1;
        *last = '\0';
    }
    const cJSON *numbered = dump_at(game_offer(game), "journeys", text_number(name) - 1);
    game_start_journey(game,
                       numbered
                           ? json_get_text(numbered, "name")
                           : operand_name(dump_first(game_offer(game), "journeys"), "name", name),
                       difficulty);
    free(name);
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
    if (game_on_journey(game))
        game_send_int(game, "journey.abandon", "stop", dump_int(game_journey(game), "stop", 0));
    else
        game_notice(game, "The party is on no journey.");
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
        buffer_add_format(text, "\n" CYAN "%s " PLAIN "%s", term_at(boon, "name"),
                          term_at(boon, "description"));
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
        send_for_seat(game, "hero.equip", "item", dump_first(game_room(game), "bag"), item);
    else
        open_bag(game, "");
}

static void unequip(game *game, const char *slot)
{
    if (*slot)
        send_for_seat(game, "hero.unequip", "slot", NULL, slot);
    else
        open_bag(game, "");
}

static void outfit(game *game, const char *who)
{
    bool means_bots = strcasecmp(who, "bots") == 0;
    if (means_bots && !game_is_host(game) && !game_commands_any(game))
        game_notice(game, "Only the host dresses the bots.");
    int named = means_bots ? -1 : find_wearer(game, who);
    FOR_EACH_IN (seat, game_room(game), "seats") {
        if (means_bots ? dump_is_bot(seat) && game_may_dress(game, seat)
                       : dump_int(seat, "seat", -2) == named)
            game_send_int(game, "hero.outfit", "seat", dump_int(seat, "seat", -1));
    }
}

const command lobby_commands[] = {
    {"hero", "[NAME [for BOT]]", "Pick a hero", ANYWHERE, pick_hero, NULL},
    {"bot", "[HERO]", "Add a bot (host)", IN_ROOM, add_bot, NULL},
    {"bots", "", "Fill the free seats with bots (host)", IN_ROOM, fill_with_bots, NULL},
    {"plan", "POWERLEVEL", "Show everyone the coming battle (host)", IN_ROOM, plan, NULL},
    {"encounter", "[NAME]", "The same, for an encounter of your choice (host)", IN_ROOM,
     plan_encounter, NULL},
    {"start", "[POWERLEVEL|NAME]", "Start a battle (host)", IN_ROOM, start, NULL},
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
