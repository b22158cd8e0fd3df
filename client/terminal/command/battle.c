/* Choosing among the server's options, and Dice. */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "client/terminal/command/table.h"
#include "client/terminal/text/describe.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "protocol/limits.h"

enum { MAX_ROLLS = 100 };

static bool may_act(game *game)
{
    if (!game_in_battle(game))
        game_notice(game, "There is no battle going on.");
    else if (!game_is_own_turn(game))
        game_notice(game, "It is not your turn.");
    return game_is_own_turn(game) && !game_awaits(game, "battle.act");
}

static void send_act(game *game, const cJSON *option, int target)
{
    buffer fields = {0};
    json_string(&fields, "action", json_get_text(option, "action"));
    if (dump_is(option, "action", "spell"))
        json_int(&fields, "spellindex", dump_int(option, "spellindex", -1));
    if (dump_is(option, "action", "item"))
        json_string(&fields, "item", json_get_text(option, "item"));
    if (target >= 0)
        json_int(&fields, "targetindex", target);
    game->menu = MENU_MAIN;
    game_act(game, &fields);
}

/* `who` is a place in the option's list, from 1, or a name. */
static int find_target(const game *game, const cJSON *option, const char *who)
{
    int numbered = dump_value(dump_at(option, "targets", text_number(who) - 1), -1);
    if (numbered >= 0)
        return numbered;
    FOR_EACH_IN (target, option, "targets") {
        const cJSON *participant = dump_participant(game_battle(game), dump_value(target, -1));
        if (name_equals(json_get_text(participant, "name"), who) ||
            name_equals(term_fighter(participant), who))
            return dump_value(target, -1);
    }
    return -1;
}

static void take_option(game *game, int index, const char *who)
{
    const cJSON *option = game_option(game, index);
    const char *name = term_at(option, "name");
    int targets = dump_count(option, "targets");
    if (!option) {
        game_notice(game, "There is no such option.");
    } else if (*json_get_text(option, "blocked")) {
        game_notice(game, "%s: %s", name, describe_why_blocked(option));
    } else if (!targets || (targets == 1 && !*who)) {
        send_act(game, option, dump_value(dump_first(option, "targets"), -1));
    } else if (!*who) {
        game_open(game, MENU_TARGETS, index);
    } else if (find_target(game, option, who) < 0) {
        game_notice(game, "%s cannot be aimed at \"%s\".", name, who);
    } else {
        send_act(game, option, find_target(game, option, who));
    }
}

static const char *skip_preposition(const char *text)
{
    text += strspn(text, " ");
    return strncasecmp(text, "at ", 3) == 0 || strncasecmp(text, "on ", 3) == 0 ? text + 3 : text;
}

/* Names have spaces, so the longest start of the text that names an option is its name. */
static void take_named(game *game, const char *action, const char *text)
{
    if (!may_act(game))
        return;
    char *name = alloc_copy(text, strlen(text));
    int index = game_find_option(game, action, name);
    for (char *space; index < 0 && (space = strrchr(name, ' '));) {
        *space = '\0';
        index = game_find_option(game, action, name);
    }
    if (index < 0)
        game_notice(game, "You have no %s \"%s\".", action, text);
    else
        take_option(game, index, skip_preposition(text + strlen(name)));
    free(name);
}

static void choose(game *game, const char *text)
{
    char *who;
    long number = strtol(text, &who, 10);
    if (may_act(game))
        take_option(game, number > 0 && number < INT32_MAX ? (int)number - 1 : -1,
                    skip_preposition(who));
}

static void take_action(game *game, const char *action, const char *who)
{
    if (may_act(game))
        take_option(game, game_find_option(game, action, NULL), skip_preposition(who));
}

static void attack(game *game, const char *who)
{
    take_action(game, "attack", who);
}

static void cast(game *game, const char *text)
{
    take_named(game, "spell", text);
}

static void use(game *game, const char *text)
{
    take_named(game, "item", text);
}

static void pass(game *game, const char *who)
{
    take_action(game, "pass", who);
}

static void guard(game *game, const char *who)
{
    take_action(game, "guard", who);
}

static void baton(game *game, const char *who)
{
    take_action(game, "baton", who);
}

static void all_out(game *game, const char *who)
{
    take_action(game, "allout", who);
}

static void warn_of_retreat(const game *game, const char *unused, note *question)
{
    (void)unused;
    if (!game_in_battle(game) || !game_is_host(game))
        return;
    buffer_add_text(&question->title, "Retreat");
    buffer_add_format(&question->text, "Every hero flees, which is a defeat with no XP or loot.%s",
                      game_on_journey(game) ? " It ends the journey." : "");
}

static void retreat(game *game, const char *unused)
{
    (void)unused;
    game->menu = MENU_MAIN;
    game_send_text(game, "battle.retreat", "seedhash",
                   game_in_battle(game) ? json_get_text(game_battle(game), "seedhash") : "");
}

static void restart(game *game, const char *unused)
{
    (void)unused;
    game->menu = MENU_MAIN;
    if (json_get_bool(game->hello, "watch"))
        game_send(game, "battle.restart", NULL);
    else
        game_notice(game, "That needs a server that runs with --watch.");
}

static void roll(game *game, const char *times)
{
    int count = *times ? text_number(times) : 1;
    if (count < 1 || count > MAX_ROLLS)
        game_notice(game, "roll takes a number from 1 to %d.", MAX_ROLLS);
    else
        game->rolls_wanted = count;
}

static void ask_for_stacks(game *game, const cJSON *seat)
{
    int stacks = dump_int(game_own_dice(game), "stacks", 0);
    char command[32], most[16];
    snprintf(command, sizeof command, "share %d", dump_int(seat, "seat", 0) + 1);
    snprintf(most, sizeof most, "%d",
             stacks < 1                   ? 1
             : stacks < MAX_SHARED_STACKS ? stacks
                                          : MAX_SHARED_STACKS);
    game_ask(game, "Stacks to give", command, most);
}

static void share(game *game, const char *text)
{
    game->menu = *text ? MENU_MAIN : MENU_SHARE;
    if (!*text)
        return;
    if (operand_seat(game, text)) {
        ask_for_stacks(game, operand_seat(game, text));
        return;
    }
    const char *space = strrchr(text, ' ');
    char *who = alloc_copy(text, space ? (size_t)(space - text) : 0);
    int seat = dump_int(operand_seat(game, who), "seat", -1);
    free(who);
    if (!space || seat < 0 || text_number(space + 1) < 1) {
        game_notice(game, "share takes an ally and a number, as in: share 2 10");
        return;
    }
    game->gift.seat = seat;
    game->gift.stacks = text_number(space + 1);
}

static void inspect(game *game, const char *unused)
{
    (void)unused;
    if (game_in_battle(game))
        game->menu = MENU_INSPECT;
    else
        game_notice(game, "There is no battle going on.");
}

const command battle_commands[] = {
    {"attack", "[TARGET]", "Make the plain attack", IN_ROOM, attack, NULL},
    {"cast", "SPELL [TARGET]", "Cast a spell", IN_ROOM, cast, NULL},
    {"use", "ITEM [TARGET]", "Use an item", IN_ROOM, use, NULL},
    {"pass", "", "Do nothing this turn", IN_ROOM, pass, NULL},
    {"guard", "", "Take less damage until your next turn", IN_ROOM, guard, NULL},
    {"baton", "[ALLY]", "Hand your once more to an ally", IN_ROOM, baton, NULL},
    {"allout", "", "Strike together when every foe is down", IN_ROOM, all_out, NULL},
    {"retreat", "", "Call the battle off (host)", IN_ROOM, retreat, warn_of_retreat},
    {"restart", "", "Fight again on the saved pack (host; --watch)", IN_ROOM, restart, NULL},
    {"roll", "[TIMES]", "Roll Dice, on anyone's turn", IN_ROOM, roll, NULL},
    {"share", "ALLY STACKS", "Give Dice stacks to an ally", IN_ROOM, share, NULL},
    {"inspect", "", "Show everyone's stats and resistances", IN_ROOM, inspect, NULL},
    {"choose", "OPTION [TARGET]", NULL, IN_ROOM, choose, NULL},
    {0},
};
